#include "app/chart_options.h"
#include "core/scene/checks/validation.h"
#include "core/scene/schema/paths.h"
#include "ui/export/picture_file.h"

namespace impetus::app {
namespace {

void applyAxisOptions(const QCommandLineParser& parser, const QString& name, ChartAxis& axis) {
    if (parser.isSet(name + "-label")) {
        axis.label = parser.value(name + "-label").toStdString();
    }
    if (const QString option = name + "-scale"; parser.isSet(option)) {
        axis.scale = choiceFrom(parser, option, {"linear", "log"}) == 0 ? "linear" : "log";
    }
    if (const QString option = name + "-range"; parser.isSet(option)) {
        const QStringList ends = parser.value(option).split(':');
        if (ends.size() != 2) {
            refuse(say("--{option} is \"{value}\", but must be FROM:TO, as in 0:10. Either may be left out.", option,
                       parser.value(option)));
        }
        axis.min = ends[0].trimmed().isEmpty() ? std::nullopt : std::optional(numberIn(option, ends[0]));
        axis.max = ends[1].trimmed().isEmpty() ? std::nullopt : std::optional(numberIn(option, ends[1]));
    }
}

/// Takes the value of an option that has the name and the choices of one of the scene's keys.
void applyChoice(const QCommandLineParser& parser, const QString& option, const std::vector<std::string_view>& words,
                 std::string& choice) {
    if (parser.isSet(option)) {
        choice = words[choiceFrom(parser, option, words)];
    }
}

void applyStyleOptions(const QCommandLineParser& parser, FigureStyle& style) {
    for (const auto& [option, text] :
         {std::pair{"title", &style.title}, {"units", &style.units}, {"typeface", &style.typeface}}) {
        if (parser.isSet(option)) {
            *text = parser.value(option).toStdString();
        }
    }
    for (const auto& [option, number] : {std::pair{"font-size", &style.fontSize}, {"line-width", &style.lineWidth}}) {
        if (parser.isSet(option)) {
            *number = numberFrom(parser, option);
        }
    }
    if (parser.optionNames().contains("size")) {
        style.size = parser.value("size").toStdString();
    }
    if (parser.isSet("title")) {
        style.showsTitle = !trimmed(style.title).empty();
    }
    style.parameterLine = style.parameterLine && !parser.isSet("no-parameters");
    style.notes = style.notes && !parser.isSet("no-notes");
    applyChoice(parser, "legend", {"auto", "top", "bottom", "right", "inside", "none"}, style.legend);
    if (std::string theme; parser.isSet("theme")) {
        applyChoice(parser, "theme", {"light", "dark", "high-contrast", "black-and-white"}, theme);
        style.blackAndWhite = theme == "black-and-white";
        style.theme = style.blackAndWhite ? style.theme : theme;
    }
}

} // namespace

void addPictureOptions(QCommandLineParser& parser) {
    parser.addOption({"size", qSay("In pixels, as in 1600x900, or on paper, as in 86x65mm or 3.4x2.5in."), "WxH"});
    addStyleOptions(parser);
}

void addStyleOptions(QCommandLineParser& parser) {
    parser.addOptions({
        {"theme", qSay("light, dark, high-contrast or black-and-white."), "NAME"},
        {"title", qSay("Replaces the scene's title. An empty one leaves it out."), "TEXT"},
        {"no-parameters", qSay("Leaves out the line of parameters.")},
        {"no-notes", qSay("Leaves out the footnotes.")},
        {"legend", qSay("auto, top, bottom, right, inside or none."), "PLACE"},
        {"typeface", qSay("serif, sans-serif, or the name of one that is installed."), "NAME"},
        {"font-size", qSay("Of the numbers on the axes, at 96 pixels to the inch."), "POINTS"},
        {"line-width", qSay("Of the curves."), "POINTS"},
        {"units", qSay("Renames the units of length, time and mass, as in AU,yr,M☉. Or none."), "NAMES"},
        {"end-values", qSay("y, x or none: what is written in the margin of each curve's last point."), "WHICH"},
    });
    for (const QString& axis : QStringList{"x", "y"}) {
        parser.addOptions({
            {axis + "-label", qSay("Replaces that axis's name and unit."), "TEXT"},
            {axis + "-scale", qSay("linear or log."), "NAME"},
            {axis + "-range", qSay("That axis's limits. Either may be left out."), "FROM:TO"},
        });
    }
}

void applyPictureOptions(const QCommandLineParser& parser, Scene& scene) {
    applyStyleOptions(parser, scene.view.figure);
    scene.view.charts = chartsOf(scene);
    for (Chart& chart : scene.view.charts) {
        applyAxisOptions(parser, "x", chart.xAxis);
        applyAxisOptions(parser, "y", chart.yAxis);
        applyChoice(parser, "end-values", {"none", "y", "x"}, chart.endValues);
    }
    for (const std::string axis : {"x", "y"}) {
        const Item first{Part::Chart, 0};
        const QString option = QString::fromStdString(axis + "-range");
        if (parser.isSet(option) && unitOf(scene, {first, findParameter(scene, first, axis + "_max")}) == "rad") {
            doubtRadians(option, parser.value(option).section(':', 1));
        }
    }
    // A valid scene holds fewer charts than --chart may name, and they all have the same settings.
    Scene checked = scene;
    checked.view.charts.resize(std::min(checked.view.charts.size(), limits::charts));
    if (const std::optional<Problem> problem = validate(checked)) {
        refuse(problem->reason);
    }
    tell(typefaceCaution(scene.view.figure).toStdString());
}

} // namespace impetus::app
