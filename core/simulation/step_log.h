#pragma once

#include "core/simulation/state.h"

namespace impetus {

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

/// The working of a step, for one body. If an event split the step, or the method chose smaller ones: of the last part.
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
    std::vector<ImpulseTrace> impulses;
};

/// Which of the frames inside a step are wanted.
enum class InnerFrames { None, AtEvents, AtEventsAndOwnSteps };

/// What happened inside one step. Stepper::step refills it.
struct StepLog {
    /// Set by the caller.
    InnerFrames wanted = InnerFrames::AtEventsAndOwnSteps;
    /// In order of time.
    std::vector<Event> events;
    /// In order of time: frames at the events, so that curves have sharp corners, and where shorter steps ended. Two
    /// share a time where a velocity jumps. Bodies that took no part are interpolated, so leave these out of error
    /// figures. Scenes of many bodies have none.
    std::vector<Frame> frames;
    /// Where an adaptive method ended its own steps, or the contact scheme split a named one's, and how long each was.
    struct Substep {
        double time = 0;
        double length = 0;
    };
    std::vector<Substep> substeps;
    Shortfall shortfall = Shortfall::None;
    /// Filled in only if the caller has set it.
    std::optional<StepTrace> trace;

    bool wantsFramesOf(const Frame& frame) const {
        constexpr std::size_t mostBodies = 64;
        constexpr std::size_t mostFrames = 30'000;
        return wanted != InnerFrames::None && frame.bodies.size() <= mostBodies && frames.size() < mostFrames;
    }

    /// Keeps what the caller has asked for.
    void clear() {
        events.clear();
        frames.clear();
        substeps.clear();
        shortfall = Shortfall::None;
        if (trace) {
            trace = StepTrace{trace->body};
        }
    }
};

} // namespace impetus
