#pragma once

#include "core/constraints/contact.h"

#include <impetus/body_state.h>
#include <impetus/ledger.h>

namespace impetus {

/// What the scene's inputs have set so far.
struct Controls {
    std::size_t inputsApplied = 0;
    /// One a force of the model.
    std::vector<bool> enabled;
    /// One a joint. A joint with no motor has no torque.
    std::vector<Motor> motors;
    /// The grab that now holds a body, as an index into Model::inputs(), or -1.
    int grab = -1;

    bool operator==(const Controls&) const = default;
};

/// A lane at one instant: all that is drawn or charted.
struct Frame {
    double time = 0;
    /// Every body of the scene, fixed ones too, in the scene's order.
    std::vector<BodyState> bodies;
    Ledger ledger;
    /// Sorted by a, b and feature.
    std::vector<Contact> contacts;
    std::vector<JointLoad> joints;
    Controls controls;

    bool operator==(const Frame&) const = default;
};

/// A frame at the end of a step, with all else that the next step depends on. A run resumes from any copy, bit for bit.
struct State : Frame {
    long long step = 0;
    Effort effort;
    /// The step that an adaptive method will try next, or 0.
    double adaptiveStep = 0;
    /// The last slope of a step, for methods that begin the next step with it.
    std::vector<double> carriedSlope;

    bool operator==(const State&) const = default;
};

} // namespace impetus
