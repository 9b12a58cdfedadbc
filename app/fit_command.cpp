#include "app/chart_options.h"
#include "app/data_options.h"
#include "core/analysis/runs/physics_view.h"
#include "core/edit/measurements.h"
#include "core/measured/fitting/report_words.h"
#include "core/measured/tables/stretch.h"
#include "core/measured/tables/unit_question.h"
#include "core/scene/checks/data_keys.h"
#include "core/scene/schema/scope.h"
#include "ui/export/picture_file.h"
#include "ui/files/scene_file.h"

#include <QFileInfo>

namespace impetus::app {
namespace {

void describeFit(QCommandLineParser& parser) {
    addSceneOptions(parser);
    addOutputOption(parser, qSay("A picture of the fit if it ends in .png, .jpg, .svg or .pdf; the fitted scene if in "
                                 ".json; and otherwise the CSV."));
    parser.addOptions({
        {"data", qSay("The file of measurements. Without it, the scene's own."), "FILE"},
        {"match", qSay("A column, by number or name, and what it measured, as in 2=ball.y. May be repeated."),
         "COLUMN=FORMULA"},
        {"free",
         qSay("A number to fit, as in air.beta; or data.origin, data.offset or data.direction. May be repeated."),
         "PATH"},
        {"from", qSay("Leaves out the values before this time, and starts the scene at it."), "SECONDS"},
        {"to", qSay("Leaves out the values after this time."), "SECONDS"},
        {"run", qSay("Which of several runs to fit, by its number from 1."), "NUMBER"},
        {"every-run", qSay("Adds each value's mean and spread over all the runs.")},
    });
    addDataOptions(parser);
    addPictureOptions(parser);
}

/// A wrong guess of a unit would give a fit that looks right.
void refuseOpenUnits(const MeasuredTable& table, const std::string& matched, const Reading& reading) {
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        const bool isMatched = table.columns[column].heading.name == matched;
        const std::optional<UnitQuestion> question =
            questionAbout(table, column, isMatched && reading.quantity != nullptr ? reading.quantity->unit : "");
        if (question && (isMatched || table.columns[column].role == ColumnRole::Time)) {
            throw InputError(question->textWithFlags());
        }
    }
}

/// Its run is that of the matched columns, if they are of only one.
Measurements matchedData(const QCommandLineParser& parser, const Scene& scene) {
    if (!parser.isSet("match")) {
        refuse(say("Say what a column measured, as in --match 2=ball.y."));
    }
    ReadData read = dataFrom(parser, parser.value("data"));
    std::vector<Match> matches;
    std::vector<std::string> runs;
    for (const QString& typed : parser.values("match")) {
        // A formula may hold <= or >=.
        const QString column = typed.section('=', 0, 0);
        if (!typed.contains('=')) {
            refuse(say("--match is \"{value}\", but must be a column and a formula, as in 2=ball.y.", typed));
        }
        const std::vector<std::size_t> columns = columnsCalled(read.table, column);
        for (const MeasuredSeries& series : read.file.series) {
            if (std::ranges::count(columns, series.index) > 0 && std::ranges::count(runs, series.run) == 0) {
                runs.push_back(series.run);
            }
        }
        if (read.table.columns[columns.front()].role != ColumnRole::Value) {
            refuse(
                say("--match: Column {column} holds no measured values. `impetus data` lists those that do.", column));
        }
        matches.push_back(
            {read.table.columns[columns.front()].heading.name, checkedFormula(scene, "match", typed.section('=', 1))});
        refuseOpenUnits(read.table, matches.back().column, readingIn(scene, matches.back().formula));
        if (std::ranges::count(matches, matches.back().column, &Match::column) > 1) {
            refuse(say("--match names {column} twice. To fit several runs, use --every-run.", matches.back().column));
        }
    }
    Measurements data = measurementsOf(read.file, matches, QFileInfo(parser.value("data")).fileName().toStdString());
    if (runs.size() > 1 && !parser.isSet("run")) {
        refuse(sayCount(runs.size(), "The matched columns are of one run. Choose it with --run, as in --run 1.",
                        "The matched columns are of {count} runs. Choose one with --run, as in --run 1."));
    }
    data.run = std::ranges::find(data.runs, runs.at(0), &DataRun::name) - data.runs.begin();
    return data;
}

Scene sceneToFit(const QCommandLineParser& parser) {
    Scene scene = sceneFrom(parser);
    Measurements& data = scene.data;
    if (parser.isSet("data")) {
        data = matchedData(parser, scene);
    } else if (data.runs.empty() || parser.isSet("match")) {
        refuse(say("Give the measurements, as in --data drop.csv."));
    }
    if (parser.isSet("run")) {
        const double number = numberFrom(parser, "run");
        if (number < 1 || number > static_cast<double>(data.runs.size()) || number != std::floor(number)) {
            refuse(say("--run is {value}, but must be from 1 to {most}.", parser.value("run"), data.runs.size()));
        }
        showRun(data, static_cast<std::size_t>(number) - 1);
    }
    DataRun& run = data.runs[data.run];
    run.from = parser.isSet("from") ? numberFrom(parser, "from") : run.from;
    run.to = parser.isSet("to") ? numberFrom(parser, "to") : run.to;
    run.origin = parser.isSet("from") ? std::nullopt : run.origin;
    data.everyRun = data.everyRun || parser.isSet("every-run");
    if (parser.isSet("every-run") && data.runs.size() == 1) {
        tell(say("--every-run is not used, as the data has only one run."));
    }
    data.free.resize(parser.isSet("free") ? 0 : data.free.size());
    for (const QString& path : parser.values("free")) {
        data.free.push_back(path.trimmed().toStdString());
    }
    if (data.free.empty()) {
        refuse(say("Say what the fit may change, as in --free air.beta."));
    }
    if (const std::optional<Problem> problem = checkData(scene)) {
        refuse(problem->location == "data.free" ? say("{place}: {reason}", "--free", problem->reason)
                                                : problem->reason);
    }
    if (const DataStretch stretch = stretchOf(data);
        !run.from && !run.origin && stretch.from > 0 && stretch.from < 5 * (stretch.end - stretch.from)) {
        tell(say("The scene starts at the first value, at {time} s. If the motion began at 0, add --from 0.",
                 numberText(stretch.from, 6)));
    }
    return scene;
}

Sheet sheetOfFit(Scene scene, const ReportText& report, const Words& cautions) {
    scene.view.physics = true;
    scene.until.clear();
    for (Lane& lane : scene.lanes) {
        lane.dt = scene.duration / 1000;
    }
    ChartedRun run = runForCharts(shownScene(scene));
    Sheet sheet = sheetOf(*run.results, std::move(run.figures));
    sheet.parameters.clear();
    for (const ReportSection& section : report.sections) {
        std::string heading = section.heading;
        for (const auto& [name, value] : section.rows) {
            sheet.parameters.push_back(
                joined({std::exchange(heading, {}), say("{name}: {value}", name, value)}, " — "));
        }
    }
    std::ranges::copy(cautions, std::back_inserter(sheet.warnings));
    return sheet;
}

void saveFitted(const Scene& given, Scene fitted, const QString& path, const QString& source) {
    fitted.view = given.view;
    chartData(fitted);
    widenSliders(fitted);
    if (const std::optional<Problem> problem = validate(fitted)) {
        refuse(say("The fitted scene cannot be saved: {reason}", problem->reason));
    }
    saveScene(fitted, path, source);
}

void writeFit(const QCommandLineParser& parser) {
    const QString path = parser.value("output");
    const bool isScene = path.endsWith(".json", Qt::CaseInsensitive);
    const Scene given = sceneToFit(parser);
    Scene scene = given;
    scene.view.charts = {{"measured"}, {"residuals"}};
    applyPictureOptions(parser, scene);
    ReportText report;
    Words cautions;
    {
        Progress progress;
        const double share = scene.data.everyRun ? 0.1 : 1;
        FitOutcome outcome = fitScene(std::move(scene), {}, [&](double done) { progress.show(share * done); });
        scene = std::move(outcome.scene);
        cautions = std::move(outcome.cautions);
        report = reportText(scene, reportOn(scene, ReportOf::FittedValues, {},
                                            [&](double done) { progress.show(std::lerp(share, 1, done)); }));
    }
    for (const ReportSection& section : report.sections) {
        for (const std::string& caution : section.cautions) {
            cautions.push_back(section.heading.empty() ? caution : say("{lanes}: {note}", section.heading, caution));
        }
    }
    std::ranges::for_each(cautions, tell);
    tell(report.verdict);
    lastAsLongAsData(scene);
    if (isScene) {
        saveFitted(given, scene, path, scenePath(parser.positionalArguments().front()));
    } else if (isPictureFile(path)) {
        saveSheet(path, sheetOfFit(scene, report, cautions));
    }
    writeOutput(isScene || isPictureFile(path) ? QString() : path, report.csv);
}

} // namespace

const Command fitCommand{"fit",
                         Phrase("Fits numbers of a scene to measured data, and writes each with its standard error."),
                         describeFit, writeFit};

} // namespace impetus::app
