#include "core/view/working/step_figure.h"

#include "core/scene/schema/phrases.h"
#include "core/view/working/impulse_text.h"
#include "core/view/working/update_rule.h"

namespace impetus::view {
namespace {

std::string plainName(const SlopeName& name, Coordinate coordinate) {
    std::string text = withLetters({name.letter}, coordinate).front();
    constexpr std::string_view plain = "0123456789n+-";
    constexpr std::string_view lowered = "₀₁₂₃₄₅₆₇₈₉ₙ₊₋";
    for (const char character : name.subscript) {
        text += lowered.substr(3 * plain.find(character), 3);
    }
    return text;
}

Figure coneFigure(const ImpulseTrace& impulse, int lane) {
    const auto placeOf = [](Vec2 p) { return Vec2{p.y, p.x}; };
    const double top = 1.15 * std::max({impulse.applied.x, impulse.noSlip.x, 0.5 * std::abs(impulse.noSlip.y)});
    const double side = std::min(impulse.friction * top,
                                 1.15 * std::max({top, std::abs(impulse.noSlip.y), std::abs(impulse.applied.y)}));
    const double rim = impulse.friction > 0 ? side / impulse.friction : top;
    Figure figure{.title = say("Friction cone"),
                  .x = {.name = say("Tangential impulse"), .unit = "N s", .includesZero = true},
                  .y = {.name = say("Normal impulse"), .unit = "N s", .includesZero = true},
                  .equalScales = true};
    const std::vector<Vec2> edge{{-side, rim}, {0, 0}, {side, rim}};
    figure.layers.push_back(
        {.label = say("friction allows"), .shade = 2, .lower = edge, .upper = {{-side, top}, {0, top}, {side, top}}});
    figure.curves.push_back({.role = CurveRole::Guide, .points = edge});
    const bool isClamped = length(impulse.clamped - impulse.noSlip) > 1e-6 * length(impulse.noSlip);
    const bool rebounds = impulse.applied != impulse.clamped;
    if (isClamped) {
        // Every impulse on the line from here to the clamped one ends the approach.
        figure.curves.push_back({.role = CurveRole::Guide,
                                 .stroke = Stroke::Dotted,
                                 .points = {placeOf(impulse.clamped), placeOf(impulse.noSlip)}});
        figure.curves.push_back({.role = CurveRole::Guide,
                                 .stroke = Stroke::Dashed,
                                 .points = {{0, 0}, placeOf(impulse.noSlip)},
                                 .ending = say("no slip")});
        figure.dots.push_back({noLane, 0, placeOf(impulse.noSlip)});
    }
    const std::string whole = say("applied");
    figure.curves.push_back({.lane = lane,
                             .points = {{0, 0}, placeOf(impulse.clamped)},
                             .steps = {1},
                             .ending = !rebounds   ? whole
                                       : isClamped ? say("clamped")
                                                   : say("no slip")});
    figure.dots.push_back({lane, 0, placeOf(impulse.applied)});
    if (rebounds) {
        figure.curves.push_back({.label = say("rebound"),
                                 .lane = lane,
                                 .stroke = Stroke::Dashed,
                                 .points = {placeOf(impulse.clamped), placeOf(impulse.applied)},
                                 .steps = {1},
                                 .ending = whole});
    }
    return figure;
}

/// One number across a step.
struct StepCourse {
    struct Slope {
        Vec2 place;
        double rate = 0;
        std::string name;
    };

    Axis axis;
    double before = 0;
    double after = 0;
    std::vector<Slope> slopes;
    /// Reads it from the answer. Null if that cannot be done.
    std::function<double(const Frame&)> in;
};

StepCourse courseOfBody(const Model& model, const StepTrace& trace, Coordinate coordinate) {
    const bool turns = coordinate.which == Coordinate::Angle;
    StepCourse course{{turns ? say("Spin") : say("Velocity"), turns ? "rad/s" : "m/s"},
                      coordinate.velocity(trace.before),
                      coordinate.velocity(trace.after)};
    const std::vector<SlopeName> names = slopeNamesOf(methodOfStep(model, trace));
    for (const Stage& stage : trace.stages) {
        const std::size_t i = course.slopes.size();
        course.slopes.push_back({{stage.time, coordinate.velocity(stage.state)},
                                 coordinate.acceleration(stage),
                                 i < names.size() ? plainName(names[i], coordinate) : ""});
    }
    if (!trace.isInJointCoordinates) {
        course.in = [coordinate, body = trace.body](const Frame& frame) {
            return coordinate.velocity(frame.bodies[body]);
        };
    }
    return course;
}

StepCourse courseOfUnknown(const Model& model, const StepTrace& trace, int unknown) {
    const SceneUnknown& own = model.scene().unknowns[unknown];
    if (trace.equation.after.empty()) {
        return {};
    }
    StepCourse course{{shownName(own), own.unit},
                      trace.equation.before[unknown],
                      trace.equation.after[unknown],
                      {},
                      [unknown](const Frame& frame) { return frame.unknowns[unknown]; }};
    const Method method = methodOfStep(model, trace);
    // A splitting's slopes are those of its kicks and its drifts by turns, and each moves only its own part.
    std::vector<bool> movesIt;
    for (std::size_t i = 0; method.splitting() != nullptr && i < 2 * method.splitting()->kick.size(); ++i) {
        if ((i % 2 == 0 ? method.splitting()->kick : method.splitting()->drift)[i / 2] != 0) {
            movesIt.push_back((i % 2 == 0) == (own.part == SceneUnknown::Role::Velocity));
        }
    }
    const std::vector<SlopeName> names = movesIt.empty() ? slopeNamesOf(method, true) : std::vector<SlopeName>();
    for (std::size_t i = 0; i < trace.equation.slopes.size(); ++i) {
        if (const auto& [time, values, rates] = trace.equation.slopes[i]; i >= movesIt.size() || movesIt[i]) {
            course.slopes.push_back(
                {{time, values[unknown]}, rates[unknown], i < names.size() ? plainName(names[i], {}) : ""});
        }
    }
    return course;
}

Figure slopeFigure(const Results& results, std::size_t lane, const StepTrace& trace, const StepCourse& course) {
    Figure figure{.title = say("Slopes"),
                  .x = {say("Time"), "s"},
                  .y = course.axis,
                  .unitNames = results.scene.view.figure.units};
    if (course.slopes.empty()) {
        figure.message = say("This step has no slopes to draw.");
        return figure;
    }
    const double end = trace.start + trace.length;
    const double reach = 0.16 * trace.length;
    Interval times{trace.start - reach, end + reach};
    for (const StepCourse::Slope& slope : course.slopes) {
        times = {std::min(times.low, slope.place.x - reach), std::max(times.high, slope.place.x + reach)};
    }

    constexpr int pieces = 80;
    const Answer& answer = *results.lanes[lane].answer;
    Curve truth{.label = answer.kind == AnswerKind::Exact ? say("exact") : say("reference"),
                .role = CurveRole::Answer,
                .stroke = Stroke::Dashed};
    for (int i = 0; i <= pieces && course.in; ++i) {
        if (const double time = times.low + times.span() * i / pieces; time >= 0 && answer.covers(time)) {
            truth.points.push_back({time, course.in(answer.frameAt(time))});
        }
    }
    figure.curves.insert(figure.curves.end(), truth.points.empty() ? 0 : 1, truth);
    figure.curves.push_back({.label = say("the step"),
                             .lane = static_cast<int>(lane),
                             .points = {{trace.start, course.before}, {end, course.after}},
                             .steps = {0, 1}});
    for (const auto& [place, rate, name] : course.slopes) {
        const Vec2 half{reach, reach * rate};
        figure.curves.push_back({.role = CurveRole::Guide, .points = {place - half, place + half}, .ending = name});
        figure.dots.push_back({noLane, 0, place});
    }
    return figure;
}

} // namespace

Figure stepFigure(const Results& results, std::size_t lane, const StepWorking& working, Coordinate coordinate) {
    const ImpulseTrace* impact = hardestImpact(working.trace);
    Figure figure = impact != nullptr && !impact->impact->welds
                        ? coneFigure(*impact, static_cast<int>(lane))
                        : slopeFigure(results, lane, working.trace,
                                      courseOfBody(*results.lanes[lane].model, working.trace, coordinate));
    figure.unitNames = results.scene.view.figure.units;
    return figure;
}

Figure stepFigure(const Results& results, std::size_t lane, const StepWorking& working, int unknown) {
    return slopeFigure(results, lane, working.trace,
                       courseOfUnknown(*results.lanes[lane].model, working.trace, unknown));
}

} // namespace impetus::view
