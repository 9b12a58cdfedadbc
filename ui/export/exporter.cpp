#include "ui/export/exporter.h"

#include "ui/document/document.h"
#include "ui/export/export_choices.h"
#include "ui/export/web_page.h"
#include "ui/files/safe_write.h"
#include "ui/files/save_dialog.h"
#include "ui/theme/plain_text.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>

namespace impetus::ui {
namespace {

/// A page holds the scene as it stands, so it could disagree with the lesson's questions and with the paper.
bool playChangesAnswers(const Document& document) {
    const std::shared_ptr<const Scene> meant = document.sceneOfHomework();
    const auto agree = [](const TaskAnswer& one, const TaskAnswer& other) {
        return std::abs(one.value - other.value) <= one.allowance / 20;
    };
    return !meant->tasks.empty() && *meant != document.scene() &&
           !std::ranges::equal(drawnHomeworkOf(*meant, 1).answers, drawnHomeworkOf(document.scene(), 1).answers, agree);
}

QString wordFor(const ExportRequest& request) {
    // Translators: these end a suggested file name.
    const QStringList products{qSay("charts"),  qSay("stage"),     qSay("strobe"),   qSay("motion"),
                               qSay("handout"), qSay("worksheet"), qSay("homework"), {}};
    const QStringList tables{qSay("data"), qSay("events"), qSay("steps"), qSay("data")};
    return request.product == Product::Table ? tables[static_cast<int>(request.table)]
                                             : products[static_cast<int>(request.product)];
}

QStringList filtersFor(const ExportRequest& request) {
    const QString pdf = qSay("PDF document") + " (*.pdf)";
    if (request.isPicture()) {
        return {qSay("PNG picture") + " (*.png)", qSay("JPEG picture") + " (*.jpg *.jpeg)",
                qSay("SVG drawing") + " (*.svg)", pdf};
    }
    if (request.product == Product::Animation) {
        return {request.asFrames ? qSay("Numbered PNG pictures") + " (*.png)" : qSay("Animated GIF") + " (*.gif)"};
    }
    if (request.product == Product::WebPage) {
        return {qSay("Web page") + " (*.html *.htm)"};
    }
    return {request.product == Product::Table ? csvFilter() : pdf};
}

} // namespace

Exporter::Exporter(const Document& document, const ChartPanel& charts, std::function<StageOptions()> stageOptions,
                   QWidget* window)
    : QObject(window), m_document(document), m_charts(charts), m_stageOptions(std::move(stageOptions)),
      m_window(window) {}

bool Exporter::isBusy() const {
    return findChild<ExportTask*>() != nullptr;
}

void Exporter::save(const ExportRequest& request, QWidget* asker) {
    attempt([&] {
        const QString word = request.chart && request.product == Product::Charts
                                 ? m_charts.nameOf(*request.chart).left(40)
                                 : wordFor(request);
        const std::string title = request.isOfAllLessons                 ? say("Lessons")
                                  : request.product == Product::ClassSet ? m_document.scene().title
                                                                         : motion().results->scene.title;
        const QString name = suggestedName(title, word);
        const SaveRequest question{qSay("Export"), ExportChoices::load().folder, name.isEmpty() ? qSay("scene") : name,
                                   filtersFor(request)};
        askWhereToSave(asker, question, [this, request](const QString& path) {
            ExportChoices choices = ExportChoices::load();
            choices.folder = QFileInfo(path).absolutePath();
            choices.save();
            emit begun();
            attempt([&] { write(request, path); });
        });
    });
}

void Exporter::copy(const ExportRequest& request) {
    emit begun();
    attempt([&] {
        QGuiApplication::clipboard()->setImage(sheetImage(sheetFor(request)));
        emit succeeded(qSay("Copied the picture to the clipboard."));
    });
}

Sheet Exporter::sheetFor(const ExportRequest& request) const {
    if (request.product == Product::Strobe) {
        return strobeSheet(motion());
    }
    const StageSource source = motion();
    const double time = request.product == Product::Animation ? source.results->until / 2 : m_charts.source().time;
    Sheet sheet = request.product == Product::Charts ? sheetOf(*source.results, {}) : stageSheet(source, time);
    sheet.figures = readyFigures(request);
    return sheet;
}

Handout Exporter::handoutFor(const ExportRequest& request) const {
    return {motion().results, readyFigures(request),       {},
            m_stageOptions(), ExportChoices::load().paper, request.product == Product::Worksheet};
}

std::function<ClassSet(const StopToken&, const BackgroundJob::Progress&)>
Exporter::classSetFor(const ExportRequest& request) const {
    return [request, scene = m_document.sceneOfHomework(),
            paper = ExportChoices::load().paper](const StopToken& stop, const BackgroundJob::Progress& progress) {
        ClassSet set = classSetOf(*scene, request.first, request.count, stop, progress);
        set.paper = paper;
        return set;
    };
}

DataFormat Exporter::formatFor(const ExportRequest& request) const {
    DataFormat format{request.table, ExportChoices::load().forSpreadsheet ? std::optional(QLocale()) : std::nullopt};
    const std::vector<Figure> figures = request.table == DataKind::Charted ? readyFigures({}) : std::vector<Figure>();
    for (std::size_t i = 0; i < figures.size(); ++i) {
        Chart chart = figures[i].formulas;
        chart.y.insert(chart.y.begin(), chart.x.empty() ? 0 : 1, chart.x);
        // A sweep or a chart of instants has rows of its own, so the first of those is written alone.
        if (needsSurvey(chart)) {
            format.charted = {chart.y, chart.when, chart.when.empty() ? m_charts.survey(i).points : nullptr};
            break;
        }
        std::ranges::copy_if(chart.y, std::back_inserter(format.charted.formulas), [&](const std::string& formula) {
            return std::ranges::count(format.charted.formulas, formula) == 0;
        });
    }
    return format;
}

void Exporter::attempt(const std::function<void()>& work) {
    try {
        work();
    } catch (const std::exception& error) {
        emit failed(reasonFor(error));
    }
}

void Exporter::write(const ExportRequest& request, const QString& path) {
    if (request.isPicture()) {
        begin(path, {}, std::bind_front(drawSheetFor, path, sheetFor(request)));
    } else if (request.product == Product::Animation) {
        const Film film = filmOf(motion(), readyFigures(request), request.asFrames ? HUGE_VAL : longestSideOfGif);
        begin(path, std::bind_front(request.asFrames ? saveFrames : saveGif, path, film));
    } else if (request.isOfAllLessons) {
        const QFileInfo index(path);
        saveWebSite(path, index.dir().filePath(index.completeBaseName() + "_files"));
        emit succeeded(qSay("Saved {file}, and the lessons in a folder beside it.", QDir::toNativeSeparators(path)));
    } else if (request.product == Product::WebPage) {
        const auto remarks = std::make_shared<Words>();
        Scene scene = m_document.scene();
        if (playChangesAnswers(m_document)) {
            scene.tasks.clear();
            remarks->push_back(say("The page has no homework, since what was changed would make its questions untrue. "
                                   "Open the lesson again to include it."));
        }
        const auto check = [path, remarks, scene, page = webPage(scene)](const StopToken& stop, const auto&) {
            std::ranges::copy(remarksOnPage(scene, stop), std::back_inserter(*remarks));
            if (!stop.isRequested()) {
                safeWrite(path, page);
            }
        };
        begin(path, check, {}, remarks);
    } else if (request.product == Product::ClassSet) {
        const auto set = std::make_shared<ClassSet>();
        begin(
            path,
            [set, make = classSetFor(request)](const auto& stop, const auto& progress) { *set = make(stop, progress); },
            [set, path] { return [path, pdf = classSetPdf(*set)] { safeWrite(path, pdf); }; }, {set, &set->remarks});
    } else if (request.product == Product::Table) {
        begin(path, [path, results = motion().results, format = formatFor(request)](
                        const auto& stop, const auto& progress) { saveData(path, *results, format, stop, progress); });
    } else {
        const auto handout = std::make_shared<Handout>(handoutFor(request));
        const auto analyse = [handout](const StopToken& stop, const BackgroundJob::Progress& progress) {
            handout->fit = handout->worksheet ? std::nullopt : reportText(handout->results->scene, stop, progress);
            handout->comparison = comparisonTable(compareLanes(*handout->results));
        };
        begin(path, analyse, [handout, path] { return [path, pdf = handoutPdf(*handout)] { safeWrite(path, pdf); }; });
    }
}

void Exporter::begin(const QString& path, const ExportTask::Step& first,
                     const std::function<std::function<void()>()>& draw, const std::shared_ptr<const Words>& remarks) {
    auto* task = new ExportTask(qSay("Writing {file}…", QFileInfo(path).fileName()), first, draw, m_window, this);
    connect(task, &ExportTask::failed, this, &Exporter::failed);
    connect(task, &ExportTask::succeeded, this, [this, path, remarks] {
        // Numbered frames leave no file under the name itself.
        const QString shown = QDir::toNativeSeparators(QFile::exists(path) ? path : framePath(path, 0));
        if (remarks && !remarks->empty()) {
            emit cautioned(qSay("Saved {file}.", shown) + u' ' + fromUtf8(joined(*remarks)));
            return;
        }
        emit succeeded(QFile::exists(path) ? qSay("Saved {file}.", shown)
                                           : qSay("Saved {file} and the frames after it.", shown));
    });
}

StageSource Exporter::motion() const {
    const std::shared_ptr<const Results>& results = m_charts.source().results;
    if (!results) {
        throw std::runtime_error(say("There is nothing to export yet."));
    }
    // A style that has only just been changed is not in them yet.
    const auto styled = std::make_shared<Results>(*results);
    styled->scene.view.figure = m_document.scene().view.figure;
    return {styled, m_stageOptions()};
}

std::vector<Figure> Exporter::readyFigures(const ExportRequest& request) const {
    std::vector<Figure> all = m_charts.figures();
    std::vector<Figure> figures;
    for (std::size_t i = 0; i < all.size(); ++i) {
        // A chart of one instant would stand still while the stage moved on.
        const bool moves = ExportChoices::load().chartsInFilms && needOf(m_charts.charts()[i]) != ChartNeed::Cursor;
        if (request.chart.value_or(i) != i || (request.product == Product::Animation && !moves)) {
            continue;
        }
        if (m_charts.isAwaited(i) && request.product != Product::WebPage) {
            throw std::runtime_error(say("The {name} chart has not been measured yet.", m_charts.nameOf(i)));
        }
        figures.push_back(std::move(all[i]));
    }
    return figures;
}

} // namespace impetus::ui
