#pragma once

#include "core/analysis/answers/answer.h"
#include "core/analysis/runs/convergence.h"

#include <algorithm>
#include <atomic>
#include <cmath>

namespace impetus::analysis {

/// What errors are measured against.
struct Yardstick {
    Scene physical;
    std::shared_ptr<const Answer> answer;
    double span = 0;
    /// The farthest that a body gets from its start, and from the origin.
    double travel = 0;
    double reach = 0;
    bool touches = false;

    Yardstick(Scene scene, std::shared_ptr<const Answer> found)
        : physical(std::move(scene)), answer(std::move(found)), span(answer->horizon) {
        touches = std::ranges::any_of(answer->frames, [](const Frame& frame) { return !frame.contacts.empty(); });
        // In chaos the reference's own error soon hides a good method's, so stop before it has grown much.
        if (answer->kind == AnswerKind::Reference && !touches) {
            const double limit = std::max(1e3 * answer->uncertaintyAt(span / 10), 1e-10);
            span = (std::ranges::upper_bound(answer->spread, limit, {}, &Vec2::y) - 1)->x;
        }
        for (const Frame& frame : answer->frames) {
            const Frame origin{.bodies = std::vector<BodyState>(frame.bodies.size()),
                               .unknowns = std::vector<double>(frame.unknowns.size())};
            travel = std::max(travel, distanceBetween(*answer->model, frame, answer->frames.front()));
            reach = std::max(reach, distanceBetween(*answer->model, frame, origin));
        }
    }

    double roundOffAfter(double steps) const { return reach * 4e-15 * std::sqrt(steps); }

    /// Errors below this are mostly rounding, the tolerance of the contacts, or the reference's own.
    double floorFor(double steps) const {
        // The uncertainty is the rough run's error, and on a smooth motion the fine one is tens of times better.
        return touches ? std::max(1e-7 * reach, answer->uncertaintyAt(span))
                       : std::max(roundOffAfter(steps), answer->uncertaintyAt(span) / 10);
    }

    std::string whyOnFloor() const {
        // Translators: "it" is a method. Such reasons follow a colon, as in "RK4 shows no order: …".
        return answer->kind == AnswerKind::Reference ? say("it is as accurate as the reference")
               : touches                             ? say("it is exact here, to the tolerance of the contacts")
                                                     : say("it is exact here, to round-off");
    }
};

/// Runs a curve's method at ever smaller steps, until its error reaches the floor or its order is plain. A student's
/// results are measured at the steps that they have. Progress runs from 0 to 1.
void descend(const Scene& scene, const Yardstick& yardstick, ConvergenceCurve& curve, std::atomic<double>& progress,
             const StopToken& stop);

} // namespace impetus::analysis
