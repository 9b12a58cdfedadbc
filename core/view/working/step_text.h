#pragma once

#include "core/analysis/runs/step_working.h"
#include "core/base/text/words.h"

namespace impetus::view {

/// One of a body's coordinates, with its rate of change and that rate's own.
struct Coordinate {
    enum Which { X, Y, Angle };
    Which which = X;

    double position(const BodyState& state) const { return pick(state.position, state.angle); }
    double velocity(const BodyState& state) const { return pick(state.velocity, state.spin); }
    double acceleration(const Stage& stage) const { return pick(stage.acceleration, stage.angularAcceleration); }
    double pick(Vec2 linear, double angular) const { return which == X ? linear.x : which == Y ? linear.y : angular; }
};

/// The coordinate whose velocity a step changes most, or else in which the body moves most.
Coordinate liveliestCoordinate(const StepWorking& working);

/// The update rule, the same with this step's numbers, and whatever Newton's iteration and the contacts did: as
/// Markdown with formulas.
std::string stepText(const Model& model, const StepWorking& working, Coordinate coordinate);
/// The same for an equation, with the numbers of one unknown. It is defined in equation_text.cpp.
std::string stepText(const Model& model, const StepWorking& working, int unknown);
int liveliestUnknown(const StepWorking& working);

// The parts that bodies and equations share.
std::string stepHeading(const Model& model, const StepWorking& working);
/// Why the step failed, or which part of it is shown.
Words circumstancesOf(const Model& model, const StepWorking& working);
/// What an adaptive method decided at each try. There must be one.
Words attemptLines(const Method& method, const StepTrace& trace);
Words residualLines(const Scene& scene, const StepTrace& trace);

} // namespace impetus::view
