#include "ui/measured/data_panel.h"

#include "core/analysis/recording/watched_body.h"
#include "core/edit/measurements.h"
#include "core/edit/result_lanes.h"
#include "core/measured/tables/stretch.h"
#include "ui/forms/buttons.h"
#include "ui/insight/insight_view.h"
#include "ui/measured/alignment_page.h"
#include "ui/measured/data_preview.h"
#include "ui/measured/fit_page.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMimeData>
#include <QScrollArea>
#include <QTabWidget>

namespace impetus::ui {

DataPanel::DataPanel(Document& document)
    : openAction(qSay("Open measured &data…")), pasteAction(qSay("&Paste measured data")), m_document(document),
      m_hint(makeNoteLabel({}, "muted")), m_run(makeChoice(qSay("Run"))), m_pages(new QTabWidget),
      m_fit(new FitPage(document)) {
    setProperty("role", "card");
    setAccessibleName(qSay("Measured data"));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    openAction.setShortcut(Qt::CTRL | Qt::Key_I);
    openAction.setIconText(qSay("Open a file…"));
    pasteAction.setIconText(qSay("Paste a table"));
    m_invitation = buildInvitation();

    auto* alignment = new AlignmentPage(document);
    auto* scroller = new QScrollArea;
    scroller->setWidget(alignment);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    m_pages->setAccessibleName(accessibleName());
    m_pages->setDocumentMode(true);
    m_pages->addTab(m_fit, qSay("Fit"));
    m_pages->addTab(scroller, qSay("Line up"));
    m_pages->setCornerWidget(m_run);
    m_hint->setText(qSay("Drag across the chart to choose the time that counts. Tick what the fit may change."));
    m_hint->setContentsMargins(4, 2, 4, 0);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(3, 3, 3, 3);
    column->setSpacing(2);
    column->addWidget(m_invitation);
    column->addWidget(m_hint);
    column->addWidget(m_pages, 1);

    connect(&openAction, &QAction::triggered, this, &DataPanel::chooseFile);
    connect(&pasteAction, &QAction::triggered, this, &DataPanel::paste);
    connect(&document, &Document::sceneChanged, this, &DataPanel::follow);
    connect(&document, &Document::opened, &m_reading, &BackgroundJob::cancel);
    connect(&m_reading, &BackgroundJob::failed, this, &DataPanel::refused);
    connect(m_fit, &FitPage::message, this, &DataPanel::message);
    connect(m_fit, &FitPage::refused, this, &DataPanel::refused);
    connect(alignment, &AlignmentPage::refused, this, &DataPanel::refused);
    connect(m_run, &QComboBox::activated, this, [this](int run) {
        change(qSay("Show another run"), [run](Scene& scene) {
            showRun(scene.data, run);
            lastAsLongAsData(scene);
        });
    });
    follow();
}

QWidget* DataPanel::buildInvitation() {
    auto* invitation = new QWidget;
    auto* column = new QVBoxLayout(invitation);
    column->addWidget(plainLabel(qSay("Your own measurements"), "question"));
    column->addWidget(
        makeNoteLabel(qSay("Drop a file on the window to lay it over this scene and fit the scene to it.\n\nIt may "
                           "come from Tracker, phyphox, Vernier, PASCO, a logger or a spreadsheet.")));
    column->addWidget(actionButton(&openAction));
    column->addWidget(actionButton(&pasteAction));
    column->addStretch(1);
    return invitation;
}

void DataPanel::setTheme(const Theme& theme) {
    setFixedWidth(qRound(350 * theme.scale));
    m_fit->setTheme(theme);
}

bool DataPanel::isBusy() const {
    return m_reading.isBusy() || m_fit->isBusy();
}

void DataPanel::chooseFile() {
    auto* dialog =
        new QFileDialog(window(), qSay("Open measured data"), m_folder,
                        qSay("Measured data") + " (" + dataFilePatterns() + ");;" + qSay("All files") + " (*)");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, &DataPanel::openFile, Qt::QueuedConnection);
    dialog->open();
}

void DataPanel::openFile(const QString& path) {
    previewFile(path, false);
}

void DataPanel::openAnyTable(const QString& path) {
    previewFile(path, !m_document.scene().view.physics);
}

void DataPanel::previewFile(const QString& path, bool mayBeResults) {
    m_folder = QFileInfo(path).absolutePath();
    if (QFileInfo(path).size() > 2'000'000) {
        emit message(qSay("Reading {file}…", QFileInfo(path).fileName()));
    }
    preview(
        QFileInfo(path).fileName(), [path] { return loadSheets(path); }, mayBeResults ? path : QString());
}

void DataPanel::paste() {
    const QMimeData* clipboard = QGuiApplication::clipboard()->mimeData();
    if (const QString path = clipboard != nullptr ? clipboard->urls().value(0).toLocalFile() : QString();
        !path.isEmpty()) {
        openFile(path);
    } else {
        preview(qSay("The pasted table"),
                [text = QGuiApplication::clipboard()->text().toUtf8()] { return sheetsIn(text); });
    }
}

void DataPanel::preview(const QString& name, const std::function<DataSheets()>& read, const QString& resultsPath) {
    if (watchedBody(m_document.scene()) < 0 && !m_document.scene().isEquation()) {
        emit refused(qSay("Measured data is compared with a body that moves. Open a lesson or add a body first."));
        return;
    }
    m_reading.cancel();
    m_reading.start([this, name, read, resultsPath, scene = m_document.snapshot()](
                        const StopToken&, const BackgroundJob::Progress&) -> BackgroundJob::Delivery {
        QString failure;
        try {
            const auto sheets = std::make_shared<const DataSheets>(read());
            if (!resultsPath.isEmpty() && holdsResults(*scene, sheets->front().grid)) {
                return [this, resultsPath] { emit resultsFound(resultsPath); };
            }
            const std::vector<std::size_t> usable =
                sheets->size() > 1 ? sheetsWithData(*sheets) : std::vector<std::size_t>();
            const SheetReading reading = readSheet(*scene, *sheets, usable.empty() ? 0 : usable.front());
            failure = reading.failure;
            if (failure.isEmpty() || sheets->size() > 1) {
                return [this, name, sheets, reading] {
                    auto* dialog = new DataPreview(m_document, name, sheets, reading, window());
                    connect(dialog, &QDialog::accepted, this, &DataPanel::attached);
                    connect(&m_document, &Document::opened, dialog, &QDialog::reject);
                    dialog->open();
                };
            }
        } catch (const InputError& error) {
            failure = QString::fromUtf8(error.what());
        }
        return [this, name, failure] { emit refused(qSay("{place}: {reason}", name, failure)); };
    });
}

void DataPanel::chooseStretch(double from, double to) {
    if (!m_document.scene().data.runs.empty()) {
        change(qSay("Choose the stretch"), [&](Scene& scene) { edit::chooseStretch(scene, from, to); });
    }
}

void DataPanel::change(const QString& undoText, const std::function<void(Scene&)>& edit) {
    if (const Refusal refusal = m_document.edit(undoText, edit)) {
        follow();
        emit refused(*refusal);
    }
}

void DataPanel::follow() {
    const Measurements& measured = m_document.scene().data;
    Words runs;
    for (const DataRun& run : measured.runs) {
        runs.push_back(run.name.empty() ? say("Run {number}", runs.size() + 1) : onOneLine(run.name));
    }
    setChoices(*m_run, runs);
    m_run->setCurrentIndex(static_cast<int>(measured.run));
    m_run->setVisible(runs.size() > 1);
    m_invitation->setVisible(runs.empty());
    m_hint->setVisible(!runs.empty());
    m_pages->setVisible(!runs.empty());
}

} // namespace impetus::ui
