#include "ui/window/result_files.h"

#include "core/edit/result_lanes.h"
#include "core/view/figures/chart_catalogue.h"
#include "ui/import/data_sheets.h"
#include "ui/measured/data_panel.h"
#include "ui/panels/banner.h"
#include "ui/theme/plain_text.h"
#include "ui/window/workspace.h"

#include <QFileDialog>

namespace impetus::ui {

namespace {

/// Among the first few, so that it is seen. No other is dropped.
void ensureChart(Scene& scene, const std::string& id) {
    std::vector<Chart> shown = chartsOf(scene);
    if (std::ranges::count(shown, id, &Chart::id) == 0) {
        shown.insert(shown.begin() + std::min<std::ptrdiff_t>(std::ssize(shown), 2), {id});
        scene.view.charts = std::move(shown);
    }
}

} // namespace

ResultFiles::ResultFiles(Document& document, Workspace& workspace) : m_document(document), m_workspace(workspace) {
    connect(&document, &Document::opened, &m_reading, &BackgroundJob::cancel);
    connect(&m_reading, &BackgroundJob::failed, this, &ResultFiles::refuse);
    connect(workspace.measured, &DataPanel::resultsFound, this, [this](const QString& path) { open({path}); });
}

void ResultFiles::choose(const QString& folder) {
    auto* dialog = new QFileDialog(&m_workspace, qSay("Open a student's results, a file for each step"), folder,
                                   qSay("Tables") + " (" + dataFilePatterns() + ");;" + qSay("All files") + " (*)");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, this, &ResultFiles::open, Qt::QueuedConnection);
    dialog->open();
}

void ResultFiles::open(const QStringList& paths) {
    m_reading.start([this, paths, scene = m_document.snapshot()](
                        const StopToken&, const BackgroundJob::Progress&) -> BackgroundJob::Delivery {
        Words notes;
        const std::vector<DataRun> runs = loadResults(*scene, paths, notes);
        return [=, this] { add(runs, notes, paths); };
    });
}

void ResultFiles::add(const std::vector<DataRun>& runs, const Words& notes, const QStringList& paths) {
    const auto addLanes = [&](Scene& scene) {
        addResultLanes(scene, runs);
        ensureChart(scene, "error");
        if (scene.lanes.back().runs.size() > 1) {
            ensureChart(scene, "convergence");
        }
    };
    if (const Refusal refusal = m_document.edit(qSay("Add a student's results"), addLanes)) {
        refuse(*refusal);
        return;
    }
    m_workspace.browseAction.setChecked(false);
    m_workspace.insight.close();
    m_workspace.messages->hide();
    const QString remarks = fromUtf8(joined(notes));
    if (paths.size() == 1) {
        // Measurements can have the same columns.
        const auto measure = [this, added = m_document.snapshot(), path = paths.front()] {
            if (m_document.snapshot() == added) {
                m_document.undoStack()->undo();
            }
            m_workspace.measured->openFile(path);
        };
        m_workspace.messages->showOffer((qSay("{file} is now a lane.", runs.front().name) + ' ' + remarks).trimmed(),
                                        {{qSay("No, it is measured data"), measure}});
    } else if (!remarks.isEmpty()) {
        m_workspace.messages->showError(remarks);
    }
}

void ResultFiles::refuse(const QString& reason) {
    m_workspace.browseAction.setChecked(false);
    m_workspace.messages->showError(reason);
}

} // namespace impetus::ui
