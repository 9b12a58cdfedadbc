#include "core/view/figures/chart_catalogue.h"

#include "core/analysis/recording/watched_body.h"
#include "core/physics/simulation/readers.h"
#include "core/scene/checks/validation.h"
#include "core/scene/schema/moving_frame.h"
#include "core/scene/schema/wording.h"
#include "core/scene/types/traits.h"
#include "core/view/drawing/typeset.h"
#include "core/view/figures/axis_scale.h"
#include "core/view/figures/chart_builders.h"
#include "core/view/figures/chart_settings.h"
#include "core/view/figures/colouring.h"
#include "core/view/figures/figure_extent.h"
#include "core/view/figures/formula_chart.h"
#include "core/view/figures/lane_curves.h"
#include "core/view/figures/series.h"

#include <impetus/input_error.h>

namespace impetus::view {
namespace {

bool turns(const Model& model, int body) {
    return isSolid(model.scene().bodies[body]);
}

bool touches(const Model& model, int /*body*/) {
    return model.canCollide();
}

bool rolls(const Model& model, int body) {
    return model.canCollide() && turns(model, body) && traitsOf(model.scene().bodies[body].shape.type).isRound;
}

bool hasCompany(const Model& model, int /*body*/) {
    return model.bodies().moving.size() > 1;
}

bool hasLinks(const Model& model, int /*body*/) {
    const Scene& scene = model.scene();
    return std::ranges::any_of(itemsOf(scene, std::array{Part::Joint, Part::Force}),
                               [&](Item item) { return twoEndsOf(scene, item) != nullptr; });
}

bool hasInvariant(const Model& model, int /*body*/) {
    return !model.scene().invariant.empty();
}

ChartKind ofEither(ChartKind kind) {
    kind.isOfEquations = true;
    return kind;
}

ChartKind ofEquations(ChartKind kind) {
    kind.isOfBodies = false;
    return ofEither(kind);
}

// clang-format off
std::vector<ChartKind> describeCharts() {
    using enum ChartNeed;
    using enum ChartSubject;
    using enum ChartTopic;
    return {
        {"speed", Phrase("Speed"), Phrase("A body's speed"), OfMotion, Body, {"speed"}},
        {"log-speed", Phrase("Log speed"), Phrase("Speed on a log scale, where linear drag is a straight line"), OfMotion, Body, {"speed"}, finishLogSpeed},
        {"vx", Phrase("Velocity x"), Phrase("A body's horizontal velocity"), OfMotion, Body, {"vx"}},
        {"vy", Phrase("Velocity y"), Phrase("A body's vertical velocity"), OfMotion, Body, {"vy"}},
        {"x", Phrase("Position x"), Phrase("A body's horizontal position"), OfMotion, Body, {"x"}},
        {"y", Phrase("Position y"), Phrase("A body's height"), OfMotion, Body, {"y"}},
        {"acceleration", Phrase("Acceleration"), Phrase("The parts of a body's acceleration"), OfMotion, Body, {"ax", "ay"}},
        {"angle", Phrase("Angle"), Phrase("How far a body has turned"), OfMotion, Body, {"angle"}, nullptr, Nothing, turns},
        {"swing", Phrase("Pendulum angle"), Phrase("A pendulum's angle from straight down"), OfMotion, Body, {"swing"}, requirePendulum, Nothing, isPendulum},
        {"spin", Phrase("Spin"), Phrase("A body's angular velocity"), OfMotion, Body, {"spin"}, nullptr, Nothing, turns},
        ofEquations({"unknowns", Phrase("Unknowns"), Phrase("An equation's unknowns against time"), OfMotion, Scene, {}, drawUnknowns}),
        ofEither({"phase", Phrase("Phase portrait"), Phrase("Velocity against position, or one unknown against another"), OfMotion, Body, {}, drawPhasePortrait}),
        {"trajectory", Phrase("Trajectory"), Phrase("A body's path, with equal scales"), OfMotion, Body, {}, drawTrajectory},
        {"net-force", Phrase("Net force"), Phrase("The parts of the net force on a body"), OfForces, Body, {"fx", "fy"}},
        {"forces", Phrase("Each force"), Phrase("Each force on a body: with its sign if all lie along one axis, and else its size"), OfForces, EachForce, {"fx", "fy"}},
        {"normal-force", Phrase("Normal force"), Phrase("How hard a body's contacts press on it"), OfForces, Body, {"normal_force"}, requireContacts, Nothing, touches},
        {"tension", Phrase("Tension"), Phrase("The pull of each rod, rope and spring"), OfForces, EachLink, {"tension"}, nullptr, Nothing, hasLinks},
        {"energy", Phrase("Energy"), Phrase("Kinetic plus potential energy"), OfConservation, Scene, {"total_energy"}, finishEnergy},
        {"energies", Phrase("Each energy"), Phrase("Each body's kinetic energy and energy of height, together"), OfConservation, EachBody, {"energy"}, nullptr, Nothing, hasCompany},
        {"ledger", Phrase("Energy ledger"), Phrase("Where the energy is and where it went, as a stack for each lane"), OfConservation, Scene, {}, drawLedger},
        {"momentum", Phrase("Momentum"), Phrase("Total momentum"), OfConservation, Scene, {"total_px", "total_py"}},
        {"momenta", Phrase("Each momentum"), Phrase("Each body's momentum, and the total"), OfConservation, EachBody, {"px", "py"}, nullptr, Nothing, hasCompany},
        {"angular-momentum", Phrase("Angular momentum"), Phrase("Total angular momentum about the origin"), OfConservation, Scene, {"total_angular_momentum"}},
        {"friction", Phrase("Friction force"), Phrase("Friction on a body, with its static and kinetic limits"), OfContacts, Body, {"friction_force"}, finishFriction, Nothing, touches},
        {"slip", Phrase("Slip speed"), Phrase("How fast a body slides on what it touches"), OfContacts, Body, {"slip_speed"}, requireContacts, Nothing, touches},
        {"rolling", Phrase("Speed and spin"), Phrase("A disc's speed beside its spin × radius"), OfContacts, Body, {"speed"}, finishRolling, Nothing, rolls},
        ofEither({"measured", Phrase("Measured data"), Phrase("The measurements that are fitted, under the lanes' curves"), OfData, Scene, {}, drawMeasured}),
        ofEither({"residuals", Phrase("Residuals"), Phrase("Each measured value less the computed one"), OfData, Scene, {}, drawResiduals}),
        ofEither({"error", Phrase("Error"), Phrase("The distance from the exact or reference answer"), OfMethods, Body, {}, drawError}),
        ofEither({"local-error", Phrase("Local error"), Phrase("What each step adds when it starts from the true solution"), OfMethods, Body, {}, drawLocalError}),
        ofEquations({"invariant-error", Phrase("Change in the invariant"), Phrase("An equation's invariant, less its first value"), OfMethods, Scene, {}, drawInvariantError, Nothing, hasInvariant}),
        {"energy-error", Phrase("Energy error"), Phrase("Energy that the method made up or lost"), OfMethods, Scene, {"energy_error"}},
        ofEither({"step-size", Phrase("Step size"), Phrase("The steps that an adaptive method chose, and the attempts that it rejected"), OfMethods, Scene, {}, drawStepSize}),
        ofEither({"patch", Phrase("Patch of starts"), Phrase("A ring of nearby starts, carried through the phase plane"), OfMethods, Body, {}, drawPatch, Cursor}),
        ofEither({"area", Phrase("Area of the patch"), Phrase("The area inside that ring, which a symplectic method keeps"), OfMethods, Body, {}, drawArea}),
        ofEither({"stability", Phrase("Stability"), Phrase("Each method's stability region, with the scene's hλ"), OfMethods, Scene, {}, drawStability, Cursor}),
        ofEither({"convergence", Phrase("Convergence"), Phrase("Error against step, with the measured orders"), OfMethods, Scene, {}, drawConvergence, Study}),
        ofEither({"cost", Phrase("Cost"), Phrase("Error against evaluations of the forces or the rates"), OfMethods, Scene, {}, drawCost, Study}),
    };
}
// clang-format on

Figure figureOfKind(const ChartKind& kind, const ChartSource& source) {
    Figure figure{.title = say(kind.name)};
    if (!kind.y.empty()) {
        const std::vector<std::string> formulas = formulasOf(kind, source);
        if (formulas.empty()) {
            return {.title = say(kind.name),
                    .message = kind.subject == ChartSubject::EachLink
                                   ? say("This scene has no rod, rope or spring.")
                                   : say("No force acts on {body}.", bodyName(source))};
        }
        figure = formulaChart({.y = {formulas.begin(), formulas.begin() + std::min(std::ssize(formulas),
                                                                                   std::ptrdiff_t{limits::series})}},
                              source);
        if (kind.subject == ChartSubject::EachForce && formulas.size() > 1) {
            figure.title = say("Forces on {body}", bodyName(source));
        }
        if (formulas.size() > limits::series) {
            addToNote(figure, say("Only the first {most} are shown.", limits::series));
        }
    }
    if (kind.finish != nullptr) {
        kind.finish(figure, source);
    }
    return figure;
}

/// Why there is nothing to draw yet. Empty if there is.
std::string whatIsAwaited(const Chart& chart, const ChartSource& source) {
    if (needOf(chart) == ChartNeed::Study) {
        return source.study ? std::string() : say("This chart runs each method over a range of steps.");
    }
    if (!source.results) {
        return say("Computing…");
    }
    if (const Scene& scene = source.results->scene; chart.y.empty() && !chartNamed(chart.id).suits(scene)) {
        return scene.isEquation() ? say("This chart is of bodies, and this scene is an equation.")
                                  : say("This chart is of an equation, and this scene has none.");
    }
    if (source.results->scene.isEquation()) {
        return {};
    }
    const bool hasBody = source.body >= 0 && source.body < std::ssize(source.results->scene.bodies);
    return !hasBody && (followsBody(chart) || (chart.y.empty() && watchedBody(source.results->scene) < 0))
               ? say("Add a body that moves, and its chart appears here.")
               : std::string();
}

Figure figureOf(const Chart& chart, const ChartSource& source) {
    if (!chart.y.empty()) {
        return (needsSurvey(chart) ? surveyChart : formulaChart)(chart, source);
    }
    const ChartKind& kind = chartNamed(chart.id);
    const auto ofOne = [&](const ChartSource& one) {
        Figure figure = figureOfKind(kind, one);
        for (Curve& curve : figure.curves) {
            curve.body = followsBody(chart) ? one.body : curve.body;
        }
        return figure;
    };
    return kind.subject == ChartSubject::Body && !isOfPatch(chart) ? figureOfAllBodies(say(kind.name), source, ofOne)
                                                                   : ofOne(source);
}

/// Where several bodies move, a chart of one must say which.
bool isOfOneAmongSeveral(const Figure& figure, const Results& results) {
    return figure.title != figure.y.name && hasCompany(*results.lanes.front().model, -1) &&
           std::ranges::any_of(figure.curves,
                               [](const Curve& curve) { return curve.body >= 0 && curve.owner.empty(); });
}

/// Sweeps, the ledger and the work of a force stay in the frame of the ground.
void noteFrame(Figure& figure, const Chart& chart, const Scene& scene) {
    const auto frameOfLane = [&](const Lane& lane) { return frameOf(scene, lane); };
    if (std::ranges::count(scene.lanes, "", frameOfLane) == std::ssize(scene.lanes)) {
        return;
    }
    const auto isOfLedger = [&](const std::string& formula) {
        const Quantity* quantity = readingIn(scene, formula).quantity;
        return quantity != nullptr && quantity->is(Quantity::OfLedger);
    };
    const std::string frame = frameOfLane(scene.lanes.front());
    if (needsSurvey(chart) || figure.formulas.y.empty() || std::ranges::all_of(figure.formulas.y, isOfLedger)) {
        addToNote(figure, say("{chart} is in {frame}.", figure.title, frameWords(scene, {})));
    } else if (std::ranges::count(scene.lanes, frame, frameOfLane) == std::ssize(scene.lanes)) {
        addToNote(figure, say("The motion is seen from {frame}.", frameWords(scene, frame)));
    }
}

void noteRunaways(Figure& figure) {
    if (std::ranges::none_of(figure.curves, &Curve::runaway)) {
        return;
    }
    const Zoom extent = extentOf(figure);
    const auto isOff = [&](Vec2 point) {
        const double x = coordinateOf(point.x, figure.x.logarithmic);
        const double y = coordinateOf(point.y, figure.y.logarithmic);
        const auto isBeyond = [](double value, Interval range) {
            return std::isfinite(value) && std::abs(value - range.low - range.span() / 2) > 0.7 * range.span();
        };
        return isBeyond(y, extent.y) || (!figure.x.range && isBeyond(x, extent.x));
    };
    for (Curve& curve : figure.curves) {
        if (curve.role == CurveRole::Result && curve.runaway && curve.finding.empty() &&
            std::ranges::any_of(curve.points, isOff)) {
            curve.finding = say("grows off the chart");
        }
    }
}

} // namespace

std::string topicName(ChartTopic topic) {
    constexpr std::array names{Phrase("Motion"),   Phrase("Forces"),       Phrase("Energy and momentum"),
                               Phrase("Contacts"), Phrase("Measurements"), Phrase("Methods")};
    return say(names.at(static_cast<std::size_t>(topic)));
}

bool ChartKind::isNumerical() const {
    return topic == ChartTopic::OfMethods;
}

std::vector<const ChartKind*> chartsFor(const Results& results, int body) {
    std::vector<const ChartKind*> offered;
    for (const ChartKind& kind : charts()) {
        const auto applies = [&](const LaneResult& lane) {
            return (body >= 0 || results.scene.isEquation()) && kind.applies(*lane.model, body);
        };
        const bool isHidden = !kind.suits(results.scene) || (kind.isNumerical() && results.scene.view.physics) ||
                              (kind.topic == ChartTopic::OfData && results.scene.data.runs.empty());
        if (!isHidden && (kind.applies == nullptr || std::ranges::any_of(results.lanes, applies))) {
            offered.push_back(&kind);
        }
    }
    return offered;
}

std::span<const ChartKind> charts() {
    static const std::vector<ChartKind> kinds = describeCharts();
    return kinds;
}

const ChartKind* findChart(std::string_view id) {
    const auto found = std::ranges::find(charts(), lowerCase(id), &ChartKind::id);
    return found == charts().end() ? nullptr : &*found;
}

const ChartKind& chartNamed(std::string_view id) {
    if (const ChartKind* kind = findChart(id)) {
        return *kind;
    }
    std::vector<std::string_view> ids;
    std::ranges::transform(charts(), std::back_inserter(ids), &ChartKind::id);
    throw InputError(say("There is no chart {name}.", inQuotes(id)) + suggestion(id, ids) + ' ' +
                     say("It must be {charts}.", alternatives(ids)));
}

std::vector<Chart> chartsOf(const Scene& scene) {
    const View& view = scene.view;
    std::vector<Chart> shown = view.charts;
    std::erase_if(shown, [&](const Chart& chart) {
        const ChartKind* kind = findChart(chart.id);
        return chart.y.empty() && (kind == nullptr || (view.physics && kind->isNumerical()));
    });
    if (shown.empty() && scene.isEquation()) {
        return view.physics ? std::vector<Chart>{{"unknowns"}} : std::vector<Chart>{{"unknowns"}, {"error"}};
    }
    return shown.empty() ? std::vector<Chart>{{"speed"}, {"energy"}} : shown;
}

ChartNeed needOf(const Chart& chart) {
    return chart.y.empty() ? chartNamed(chart.id).need : ChartNeed::Nothing;
}

bool followsBody(const Chart& chart) {
    const ChartSubject subject = chart.y.empty() ? chartNamed(chart.id).subject : ChartSubject::Scene;
    return subject == ChartSubject::Body || subject == ChartSubject::EachForce;
}

std::string chartName(const Scene& scene, const Chart& chart) {
    if (chart.y.empty()) {
        const ChartKind* kind = findChart(chart.id);
        return kind != nullptr ? say(kind->name) : chart.id;
    }
    if (!chart.title.empty()) {
        return spelledOut(onOneLine(chart.title));
    }
    const std::vector<Series> series = drawnSeriesOf(scene, chart);
    const SeriesWords words(series);
    const bool isNamed = series.size() == 1 && !series.front().ownName.empty();
    const std::string name =
        spelledOut(!isNamed && (series.size() == 1 || words.unit.empty()) ? words.title : words.axisName);
    return chart.sweep.path.empty() ? name : say("Sweep of {path}", chart.sweep.path);
}

Figure buildFigure(const Chart& chart, const ChartSource& source) {
    Figure figure{.title = chart.y.empty() ? say(chartNamed(chart.id).name) : std::string(),
                  .message = whatIsAwaited(chart, source)};
    if (!figure.message.empty()) {
        return figure;
    }
    try {
        figure = figureOf(chart, source);
        figure.palette = source.results ? Palette(source.results->scene, chart) : Palette();
    } catch (const InputError& error) {
        // The results may be from before the edit that gave the chart its names.
        const bool isCurrent = std::ranges::count(source.results->scene.view.charts, chart) > 0;
        figure.message = isCurrent || chart.y.empty() ? error.what() : say("Computing…");
        return figure;
    }
    figure.unitNames = source.results ? source.results->scene.view.figure.units
                       : source.study ? source.study->units
                                      : "";
    applySettings(figure, chart, source.results && source.results->scene.view.physics);
    noteRunaways(figure);
    if (needOf(chart) == ChartNeed::Study) {
        tellMethodsApart(figure);
    } else {
        figure.isTitled = figure.isTitled || isOfOneAmongSeveral(figure, *source.results);
        noteFrame(figure, chart, source.results->scene);
        tellApart(figure, *source.results);
    }
    return figure;
}

} // namespace impetus::view
