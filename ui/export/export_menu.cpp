#include "ui/export/export_menu.h"

#include "ui/export/data_file.h"
#include "ui/export/export_choices.h"
#include "ui/export/handout.h"
#include "ui/files/safe_write.h"
#include "ui/files/save_dialog.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QRegularExpression>

namespace impetus {
namespace {

QString suggestedName(const std::string& title, const QString& word) {
    static const QRegularExpression separators(R"([^\p{L}\p{N}]+)");
    return (QString::fromStdString(title).left(60) + ' ' + word)
        .toLower()
        .split(separators, Qt::SkipEmptyParts)
        .join('-');
}

} // namespace

ExportMenu::ExportMenu(const ChartPanel& charts, std::function<StageOptions()> stageOptions, QWidget* parent)
    : QMenu(tr("E&xport"), parent), m_charts(charts), m_stageOptions(std::move(stageOptions)) {
    setAccessibleName(tr("Export"));
    addPictureEntries(*this, false);
    addPictureEntries(*addMenu(tr("&Copy to the clipboard")), true);
    addSeparator();
    addHandoutEntries();
    addMotionEntries();
    addSeparator();
    addDataEntries();
    addSeparator();
    addExportChoices(*this);
}

bool ExportMenu::isBusy() const {
    return findChild<ExportTask*>() != nullptr;
}

void ExportMenu::addPictureEntries(QMenu& menu, bool toClipboard) {
    const QString more = toClipboard ? "" : "…";
    const auto add = [&](const QString& text, const std::function<QString()>& word, const SheetMaker& makeSheet) {
        QAction* action = menu.addAction(text + more);
        connect(action, &QAction::triggered, this, [this, toClipboard, word, makeSheet] {
            if (!toClipboard) {
                savePicture(word(), makeSheet);
                return;
            }
            attempt([&] {
                QGuiApplication::clipboard()->setImage(sheetImage(makeSheet(), ExportChoices::load().size));
                emit succeeded(tr("Copied the picture to the clipboard."));
            });
        });
        return action;
    };

    add(
        tr("&All charts"), [] { return tr("charts"); }, [this] { return chartSheet({}); })
        ->setShortcut(toClipboard ? tr("Ctrl+Shift+C") : tr("Ctrl+Shift+E"));
    for (std::size_t i = 0; i < ChartPanel::mostCharts; ++i) {
        QAction* action = add(
            {}, [action = menu.actions().size(), &menu] { return menu.actions()[action]->data().toString(); },
            [this, i] { return chartSheet(i); });
        const auto showName = [this, action, i, more] {
            const std::vector<const ChartKind*> kinds = chartsNamed(m_charts.chartIds());
            action->setVisible(i < kinds.size() && kinds.size() > 1);
            if (i < kinds.size()) {
                action->setText(tr("%1 chart").arg(kinds[i]->name) + more);
                action->setData(kinds[i]->name);
            }
        };
        showName();
        connect(&menu, &QMenu::aboutToShow, action, showName);
    }
    add(
        tr("&Stage and charts"), [] { return tr("stage"); },
        [this] {
            Sheet sheet = stageSheet(motion(), m_charts.source().time);
            sheet.figures = readyFigures();
            return sheet;
        });
}

void ExportMenu::addHandoutEntries() {
    for (const bool worksheet : {false, true}) {
        QAction* action = addAction(worksheet ? tr("&Worksheet…") : tr("&Hand-out…"));
        action->setShortcut(worksheet ? QKeySequence() : QKeySequence::Print);
        const auto save = [this, worksheet](const QString& path) {
            const auto handout = std::make_shared<Handout>(Handout{
                motion().results, readyFigures(), {}, m_stageOptions(), ExportChoices::load().paper, worksheet});
            begin(
                path,
                [handout](const auto&, const auto&) {
                    handout->comparison = comparisonTable(compareLanes(*handout->results));
                },
                [handout, path] { return [path, pdf = handoutPdf(*handout)] { safeWrite(path, pdf); }; });
        };
        connect(action, &QAction::triggered, this, [this, worksheet, save] {
            askForFile(worksheet ? tr("worksheet") : tr("handout"), {tr("PDF document (*.pdf)")}, save);
        });
    }
}

void ExportMenu::addMotionEntries() {
    QMenu* menu = addMenu(tr("&Motion"));
    const auto add = [&](const QString& text, const QString& filter, decltype(&saveGif) write) {
        connect(menu->addAction(text), &QAction::triggered, this, [this, filter, write] {
            askForFile(tr("motion"), {filter}, [this, write](const QString& path) {
                const QSize size = ExportChoices::load().size;
                begin(path, std::bind_front(write, path,
                                            filmOf(motion(), filmFigures(), write == saveGif ? gifSize(size) : size)));
            });
        });
    };
    add(tr("Animated &GIF…"), tr("Animated GIF (*.gif)"), saveGif);
    add(tr("Numbered &frames…"), tr("Numbered PNG pictures (*.png)"), saveFrames);
    connect(menu->addAction(tr("&Strobe picture…")), &QAction::triggered, this,
            [this] { savePicture(tr("strobe"), [this] { return strobeSheet(motion()); }); });
    menu->addSeparator();
    addFilmChoices(*menu);
}

void ExportMenu::addDataEntries() {
    const auto add = [this](QMenu& menu, const QString& text, const DataFormat& format) {
        connect(menu.addAction(text), &QAction::triggered, this, [this, format] {
            askForFile(format.kind == DataKind::Steps ? tr("data") : tr("events"), {tr("CSV table (*.csv)")},
                       [this, format](const QString& path) {
                           begin(path,
                                 [path, format, results = motion().results](const auto& stop, const auto& progress) {
                                     saveData(path, *results, format, stop, progress);
                                 });
                       });
        });
    };
    add(*this, tr("&Data as CSV…"), {DataKind::Steps});
    add(*this, tr("&Events as CSV…"), {DataKind::Events});
    QMenu* local = addMenu(tr("&For a spreadsheet"));
    add(*local, tr("&Data…"), {DataKind::Steps, QLocale()});
    add(*local, tr("&Events…"), {DataKind::Events, QLocale()});
}

void ExportMenu::attempt(const std::function<void()>& work) {
    if (!m_charts.source().results) {
        emit failed(tr("There is nothing to export yet."));
        return;
    }
    try {
        work();
    } catch (const std::exception& error) {
        emit failed(reasonFor(error));
    }
}

void ExportMenu::askForFile(const QString& word, const QStringList& filters,
                            const std::function<void(const QString&)>& save) {
    attempt([&] {
        const SaveRequest request{tr("Export"), ExportChoices::load().folder,
                                  suggestedName(m_charts.source().results->scene.title, word), filters};
        askWhereToSave(parentWidget(), request, [this, save](const QString& path) {
            ExportChoices choices = ExportChoices::load();
            choices.folder = QFileInfo(path).absolutePath();
            choices.save();
            attempt([&] { save(path); });
        });
    });
}

void ExportMenu::begin(const QString& path, const ExportTask::Step& first,
                       const std::function<std::function<void()>()>& draw) {
    auto* task = new ExportTask(tr("Writing %1…").arg(QFileInfo(path).fileName()), first, draw, parentWidget(), this);
    connect(task, &ExportTask::failed, this, &ExportMenu::failed);
    connect(task, &ExportTask::succeeded, this, [this, path] {
        // Numbered frames leave no file under the name itself.
        const QString shown = QDir::toNativeSeparators(QFile::exists(path) ? path : framePath(path, 0));
        emit succeeded(QFile::exists(path) ? tr("Saved %1.").arg(shown)
                                           : tr("Saved %1 and the frames after it.").arg(shown));
    });
}

void ExportMenu::savePicture(const QString& word, const SheetMaker& makeSheet) {
    const QStringList filters{tr("PNG picture (*.png)"), tr("JPEG picture (*.jpg *.jpeg)"), tr("SVG drawing (*.svg)"),
                              tr("PDF document (*.pdf)")};
    askForFile(word, filters, [this, makeSheet](const QString& path) {
        begin(path, {}, std::bind_front(drawSheetFor, path, makeSheet(), ExportChoices::load().size));
    });
}

StageSource ExportMenu::motion() const {
    return {m_charts.source().results, m_stageOptions(),
            ExportChoices::load().windowTheme ? m_theme : ThemeKind::Light};
}

std::vector<Figure> ExportMenu::readyFigures(std::optional<std::size_t> index) const {
    const std::vector<const ChartKind*> kinds = chartsNamed(m_charts.chartIds());
    std::vector<Figure> all = m_charts.figures();
    std::vector<Figure> figures;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (index.value_or(i) != i) {
            continue;
        }
        if (kinds[i]->need == ChartNeed::Study && !m_charts.source().study) {
            throw std::runtime_error(tr("The %1 chart has not been measured yet.").arg(kinds[i]->name).toStdString());
        }
        figures.push_back(std::move(all[i]));
    }
    return figures;
}

/// A chart of one instant would stand still while the stage moved on.
std::vector<Figure> ExportMenu::filmFigures() const {
    const std::vector<const ChartKind*> kinds = chartsNamed(m_charts.chartIds());
    std::vector<Figure> figures;
    for (std::size_t i = 0; i < kinds.size() && ExportChoices::load().chartsInFilms; ++i) {
        if (kinds[i]->need != ChartNeed::Cursor) {
            figures.push_back(std::move(readyFigures(i).front()));
        }
    }
    return figures;
}

Sheet ExportMenu::chartSheet(std::optional<std::size_t> index) const {
    Sheet sheet = sheetOf(*m_charts.source().results, readyFigures(index));
    sheet.theme = motion().theme;
    return sheet;
}

} // namespace impetus
