#pragma once

#include "core/base/numerics/stop.h"
#include "core/physics/simulation/model.h"
#include "core/physics/simulation/step_log.h"

#include <functional>

namespace impetus::analysis {

enum class AnswerKind { None, Exact, Reference };

/// The true motion of a scene, as far as it is known: what its lanes are compared with. Safe to share between threads.
struct Answer {
    AnswerKind kind = AnswerKind::None;
    /// It may be drawn and used from t = 0 to here, and no further.
    double horizon = 0;
    /// How long a run it was found for.
    double span = 0;
    /// When the scene's `until` ends the true motion. The horizon is a little later, for lanes that end late.
    double end = INFINITY;
    /// A sentence on why the horizon falls short of the run, or why there is no answer. Otherwise empty.
    std::string note;
    /// The horizon is where two careful runs parted: the motion is too sensitive to predict beyond it.
    bool isSensitive = false;
    std::shared_ptr<const Model> model;
    /// The frame at any time up to the horizon. Its ledger is not filled in.
    std::function<Frame(double)> frameAt;
    /// Frames close enough together to draw as a curve, with corners at the events.
    std::vector<Frame> frames;
    /// For a reference, as (time, metres): the farthest that its two runs had come apart by then.
    std::vector<Vec2> spread;

    bool covers(double time) const;
    /// How far the answer's own positions may be out at a time, in metres. Zero if it is exact.
    double uncertaintyAt(double time) const;
};

/// Wheels that cannot skid are other physics; unclamped friction is only a bad way to compute Coulomb's.
inline FrictionModel physicalFriction(const Lane& lane) {
    return lane.friction == FrictionModel::NoSlip ? FrictionModel::NoSlip : FrictionModel::Coulomb;
}

/// A lane's physics without its numerics or its presentation. Lanes for which this is equal share one answer.
Scene physicalScene(const Model& model);

/// When a scene's `until` ends its first lane, if that is run accurately. Empty if it does not, or not soon.
std::optional<double> endOf(Scene physical, const StopToken& stop = {});

/// A closed form if the scene's structure has one, or else a reference run of bounded work. Null if it was stopped.
std::shared_ptr<const Answer> findAnswer(const Scene& physical, double until, const StopToken& stop = {});

constexpr int everyBody = -1;
/// How far a body is from where it should be, or the farthest of them: the shift of its centre, with that of its rim
/// from turning. For an equation it is the Euclidean distance over the unknowns.
double distanceBetween(const Model& model, const Frame& a, const Frame& b, int body = everyBody);

} // namespace impetus::analysis
