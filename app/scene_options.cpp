#include "app/command.h"
#include "core/analysis/runs/physics_view.h"
#include "core/base/formula/typed_number.h"
#include "core/base/text/number_text.h"
#include "core/edit/items.h"
#include "core/edit/result_lanes.h"
#include "core/scene/checks/unused_values.h"
#include "core/scene/checks/validation.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/scope.h"
#include "core/scene/schema/setting_text.h"
#include "core/scene/schema/variants.h"
#include "ui/files/scene_file.h"
#include "ui/import/data_sheets.h"

#include <QFileInfo>

#include <algorithm>
#include <filesystem>

namespace impetus::app {
namespace {

/// Names the option in whatever `apply` refuses.
template <class Apply>
auto underOption(const QString& option, Apply apply) {
    try {
        return apply();
    } catch (const InputError& error) {
        refuse(say("{place}: {reason}", "--" + option.toStdString(), error.what()));
    }
}

/// The new lanes have the step, friction model and coordinates of the scene's first, and the tolerance or coefficients
/// of its lane with the same method.
void replaceLanes(Scene& scene, const QStringList& methods) {
    const Target integrator = resolvePath(scene, "integrator");
    std::vector<Lane> lanes;
    for (const QString& method : methods) {
        Lane lane{.integrator = std::get<std::string>(acceptedValue(scene, integrator, method.trimmed().toStdString())),
                  .dt = scene.lanes.front().dt,
                  .friction = scene.lanes.front().friction,
                  .coordinates = scene.lanes.front().coordinates};
        if (const auto same = std::ranges::find(scene.lanes, lane.integrator, &Lane::integrator);
            same != scene.lanes.end()) {
            lane.tolerance = same->tolerance;
            lane.coefficients = same->coefficients;
            lane.formulas = same->formulas;
            lane.engine = same->engine;
            lane.runs = same->runs;
        }
        lanes.push_back(lane);
    }
    scene.lanes = lanes;
}

/// The lanes are never run side by side, so there may be more than a scene holds.
std::optional<Problem> validateInTurn(const Scene& scene) {
    std::optional<Problem> problem;
    Scene some = scene;
    for (std::size_t first = 0; first < scene.lanes.size() && !problem; first += limits::lanes) {
        const auto lanes = std::span(scene.lanes).subspan(first, std::min(limits::lanes, scene.lanes.size() - first));
        some.lanes.assign(lanes.begin(), lanes.end());
        problem = validate(some);
    }
    return problem;
}

void addResults(const QCommandLineParser& parser, Scene& scene, const QStringList& paths) {
    Words notes;
    for (const QString& path : paths) {
        protectInput(parser, path,
                     Phrase("{file} is a file of results, and would be replaced. Give the output another name."));
    }
    needNumerics(parser, scene.view);
    addResultLanes(scene, loadResults(scene, paths, notes));
    std::ranges::for_each(notes, tell);
}

void chooseView(const QCommandLineParser& parser, Scene& scene) {
    View& view = scene.view;
    if (parser.isSet("view")) {
        view.physics = choiceFrom(parser, "view", {"physics", "numerics"}) == 0;
    }
    // The physics view would not use a method or a step that was asked for.
    const auto isOfMethod = [&](const QString& setting) {
        return isNumerical(scene, setting.section('=', 0, 0).trimmed().toStdString());
    };
    if (parser.isSet("integrator") || parser.isSet("dt") || std::ranges::any_of(parser.values("set"), isOfMethod)) {
        needNumerics(parser, view);
    }
}

/// Variants are drawn again for a class set, a page and the window. As the lanes' own, a value that was asked for
/// outlasts that.
void keepFixed(const QCommandLineParser& parser, Scene& scene, const std::string& path) {
    const bool hasVariants = parser.isSet("variant") || parser.optionNames().contains("variants");
    const bool isDrawn = std::ranges::count(drawnNumbersOf(scene), path, &DrawnNumber::path) > 0;
    for (std::size_t lane = 0; hasVariants && isDrawn && lane < scene.lanes.size(); ++lane) {
        addSetting(scene, lane, resolvePath(scene, path));
    }
}

void tellOfUnusedValues(const Scene& scene) {
    constexpr std::size_t mostLines = 20;
    std::vector<std::string> lines = unusedValuesIn(scene, mostLines + 1);
    if (lines.size() > mostLines) {
        lines.back() = say("There are more values that do not act.");
    }
    std::ranges::for_each(lines, tell);
}

} // namespace

void needNumerics(const QCommandLineParser& parser, View& view) {
    if (parser.value("view").toLower() == "physics") {
        refuse(say(
            "--view physics has no methods, so it goes with neither --integrator, --dt, a setting of a method nor a "
            "study of errors or steps."));
    }
    view.physics = false;
}

/// Another spelling of the path, or a link to the file, is the same file.
void protectInput(const QCommandLineParser& parser, const QString& input, Phrase refusal) {
    for (const QString& option : parser.optionNames()) {
        std::error_code missing;
        if ((option == "o" || option == "output" || option == "events" || option == "steps") &&
            std::filesystem::equivalent(QFileInfo(input).filesystemFilePath(),
                                        QFileInfo(parser.value(option)).filesystemFilePath(), missing)) {
            refuse(say(refusal, parser.value(option)));
        }
    }
}

void addSceneOptions(QCommandLineParser& parser) {
    parser.addPositionalArgument("SCENE", qSay("A scene file, or the id of a lesson."));
    parser.addOptions({
        {"integrator", qSay("Replaces the lanes with one for each method."), "a,b,c"},
        {"dt", qSay("The step of every lane."), "SECONDS"},
        {"duration", qSay("How long the scene runs."), "SECONDS"},
        {"variant", qSay("Draws the numbers of this variant of the homework, from 1."), "N"},
        {"set", qSay("Changes a parameter, as in air.beta=2. May be repeated."), "name.key=value"},
        {"results",
         qSay("A student's own run, as CSV with t and columns named as in `run`. Give a file for each step."), "FILE"},
        {"view",
         qSay("physics runs just the physics; numerics runs the lanes' own methods. Without it, the scene's choice."),
         "NAME"},
    });
}

void doubtRadians(const QString& option, const QString& text) {
    const std::optional<double> plain = decimalIn(text.trimmed().toStdString());
    if (plain && std::abs(*plain) >= 10) {
        tell(say("--{option}: {value} is taken as radians. For degrees, write {value}°.", option, text.trimmed()));
    }
}

double numberFrom(const QCommandLineParser& parser, const QString& option) {
    return numberIn(option, parser.value(option));
}

int variantFrom(const QCommandLineParser& parser, const QString& option) {
    return parser.isSet(option) ? underOption(option, [&] { return parseVariant(parser.value(option).toStdString()); })
                                : 0;
}

double numberIn(const QString& option, const QString& text) {
    return underOption(option, [&] { return typedNumber(text.toStdString()); });
}

std::size_t choiceFrom(const QCommandLineParser& parser, const QString& option,
                       const std::vector<std::string_view>& words) {
    const auto found = std::ranges::find(words, parser.value(option).toLower().toStdString());
    if (found == words.end()) {
        refuse(
            say("--{option} is \"{value}\", but must be {words}.", option, parser.value(option), alternatives(words)));
    }
    return found - words.begin();
}

std::string checkedFormula(const Scene& scene, const QString& option, const QString& text) {
    std::string formula = text.trimmed().toStdString();
    for (std::size_t lane = 0; lane < scene.lanes.size(); ++lane) {
        underOption(option, [&] { Scope(applyLaneSettings(scene, lane), Scope::OfReading).add(formula); });
    }
    return formula;
}

Scene sceneFrom(const QCommandLineParser& parser, LaneCount count) {
    const QStringList arguments = parser.positionalArguments();
    if (arguments.isEmpty()) {
        refuse(say("Give a scene file or the id of a lesson. `impetus list lessons` shows the ids."));
    }
    // A shell turns --results *.csv into one value and further arguments.
    if (arguments.size() > 1 && !parser.isSet("results")) {
        refuse(say("Give one scene, not both \"{first}\" and \"{second}\". A path with spaces needs quotes.",
                   arguments[0], arguments[1]));
    }
    return sceneFrom(parser, arguments.front(), count, arguments.mid(1));
}

Scene sceneFrom(const QCommandLineParser& parser, const QString& pathOrLesson, LaneCount count,
                const QStringList& moreResults) {
    Scene scene = loadScene(pathOrLesson);
    protectInput(parser, scenePath(pathOrLesson),
                 Phrase("{file} is the scene itself, and would be replaced. Give the output another name."));
    if (const int variant = variantFrom(parser); variant > 0) {
        tell(drawnNumbersOf(scene).empty() ? say("No number is drawn at random, so all the variants are alike.") : "");
        underOption("variant", [&] { scene = variantOf(scene, variant); });
    }
    if (parser.isSet("integrator")) {
        underOption("integrator", [&] { replaceLanes(scene, parser.values("integrator").join(',').split(',')); });
    }
    if (parser.isSet("dt")) {
        for (Lane& lane : scene.lanes) {
            lane.dt = numberFrom(parser, "dt");
        }
    }

    if (parser.isSet("duration")) {
        const double duration = numberFrom(parser, "duration");
        underOption("duration", [&] { setPath(scene, "duration", duration); });
    }
    for (const QString& setting : parser.values("set")) {
        underOption("set", [&] { keepFixed(parser, scene, applySetting(scene, setting.toStdString())); });
    }
    chooseView(parser, scene);
    if (parser.isSet("results")) {
        refuseIf(validateInTurn(scene));
        addResults(parser, scene, parser.values("results") + moreResults);
    }
    if (const std::optional<Problem> problem = count == LaneCount::Any ? validateInTurn(scene) : validate(scene)) {
        refuse(say("{scene} with these options: {place}: {reason}", pathOrLesson, problem->location, problem->reason));
    }
    tellOfUnusedValues(scene);
    return scene;
}

} // namespace impetus::app
