#pragma once

#include "core/physics/simulation/state.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>

namespace impetus::physics {

enum class EventKind { Impact, Stick, Slip, LiftOff, Slack, Snap, Input };

struct Event {
    EventKind kind = EventKind::Impact;
    double time = 0;
    /// The two bodies in contact, or at the ends of a rope, where the world is -1. An input has a = -1, and b is its
    /// body or -1.
    int a = -1;
    int b = -1;
    Vec2 point;
    /// On b.
    Vec2 impulse;
    /// An input's place in Model::inputs.
    int input = -1;

    bool isOfContact() const { return kind < EventKind::Slack; }

    bool operator==(const Event&) const = default;
};

/// One evaluation of the forces inside a step.
struct Stage {
    double time = 0;
    BodyState state;
    Vec2 acceleration;
    double angularAcceleration = 0;
};

/// Which of the automatic lane's two methods takes a step. Other lanes have only their usual one.
enum class Gear { Usual, Stiff };

/// One try at a step by an adaptive method.
struct StepAttempt {
    double start = 0;
    /// As far as it was followed, if an event cut it short.
    double length = 0;
    /// The estimate over what is allowed. With contacts and joints, the worst of all that a step is held to.
    double error = 0;

    bool isAccepted() const { return error <= 1; }
};

/// The step that is nearest to the one wanted, and fills some room in equal parts, so that no sliver is left.
inline double fittedStep(double room, double wanted) {
    constexpr double sliver = 0.01;
    return wanted > 0 ? room / std::max(1.0, std::ceil(room / wanted - sliver)) : room;
}

/// How many times as long the next attempt is, if this one could have been `fit` times as long.
inline double growthOfStep(double fit) {
    return std::clamp(tolerance::stepSafety * fit, 1 / tolerance::mostGrowth, tolerance::mostGrowth);
}

/// The working of a step of an equation. Each list of numbers is by unknown.
struct EquationTrace {
    struct Slope {
        double time = 0;
        std::vector<double> values;
        std::vector<double> rates;
    };

    std::vector<double> before;
    std::vector<double> after;
    std::vector<double> error;
    /// A splitting's are the mean rates of its kicks and drifts, in turn.
    std::vector<Slope> slopes;
};

/// What a game engine's row stands for.
enum class RowKind { Joint, Limit, Motor, Normal, Friction, Rolling };

/// How things stand after one of a game engine's iterations, or with `number` 0 before the first.
struct IterationTrace {
    struct RowState {
        RowKind kind = RowKind::Joint;
        /// Its two bodies, and its joint in the scene or -1.
        int a = 0;
        int b = 0;
        int joint = -1;
        /// The impulses so far, added up.
        double sum = 0;
        /// How far it still is from its aim, as a rate or a distance. Zero where a bound holds it back.
        double miss = 0;
        bool isClamped = false;
    };

    int substep = 0;
    int number = 0;
    /// Those of the traced body, or all if they are few.
    std::vector<RowState> rows;
    /// The largest miss of all the rows.
    double residual = 0;
    BodyState body;
};

/// The working of a step, for one body. If an event split the step, or the method chose smaller ones: of one part.
struct StepTrace {
    /// Set by the caller.
    int body = 0;
    double start = 0;
    double length = 0;
    BodyState before;
    /// Where the method alone put the body, before contacts and joints corrected it.
    BodyState after;
    std::vector<Stage> stages;
    /// The largest residual in acceleration before each Newton iteration.
    std::vector<double> newtonResiduals;
    /// The body's own rows and columns of the matrix that Newton's iteration last factored: by coordinate, and within
    /// that by stage.
    std::vector<std::vector<double>> newtonMatrix;
    int newtonStages = 0;
    int factorings = 0;
    std::vector<ImpulseTrace> impulses;
    /// A multistep method's starter took it.
    bool isStart = false;
    /// The states then hold the coordinates that place the body: a rod's angle as `angle`, and a slot's distance as x.
    bool isInJointCoordinates = false;
    /// An adaptive method's estimate of its error, and its tries, of which this is the last.
    BodyState error;
    std::vector<StepAttempt> attempts;
    EquationTrace equation;
    /// Of very many, the first so many and the last.
    std::vector<IterationTrace> iterations;
};

/// Which of the frames inside a step are wanted.
/// Short steps are those of under a third of a row.
enum class InnerFrames { None, AtEvents, AtEventsAndShortSteps, AtEventsAndOwnSteps };

/// What happened inside one step. Stepper::step refills it.
struct StepLog {
    /// Set by the caller.
    InnerFrames wanted = InnerFrames::AtEventsAndOwnSteps;
    /// Set by the caller, and counted down: how many more own steps get a frame however close together they are.
    std::size_t spareFrames = 0;
    /// In order of time.
    std::vector<Event> events;
    /// In order of time: frames at the events, so that curves have sharp corners, and where shorter steps ended. Two
    /// share a time where a velocity jumps. Bodies that took no part are interpolated, so leave these out of error
    /// figures. Scenes of many bodies have none.
    std::vector<Frame> frames;
    /// By the time of a frame: a bit for each body that has just ended a step of its own, and so is not interpolated.
    std::map<double, std::uint64_t> results;
    /// Where an adaptive method ended its own steps, or the contact scheme split a named one's, and how long each was.
    struct Substep {
        double time = 0;
        double length = 0;
    };
    std::vector<Substep> substeps;
    /// In the order in which they were made.
    std::vector<StepAttempt> attempts;
    Shortfall shortfall = Shortfall::None;
    /// Filled in only if the caller has set it.
    std::optional<StepTrace> trace;
    /// Set by the caller: the trace is of the first part that reaches this time, or else of the last.
    double traceTime = INFINITY;

    bool wantsFramesOf(const Frame& frame) const {
        constexpr std::size_t mostBodies = 64;
        constexpr std::size_t mostFrames = 30'000;
        return wanted != InnerFrames::None && frame.bodies.size() <= mostBodies && frames.size() < mostFrames;
    }

    /// Keeps what the caller has asked for.
    void clear() {
        events.clear();
        frames.clear();
        results.clear();
        substeps.clear();
        attempts.clear();
        shortfall = Shortfall::None;
        if (trace) {
            trace = StepTrace{trace->body};
        }
    }
};

} // namespace impetus::physics
