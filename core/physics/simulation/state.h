#pragma once

#include "core/base/numerics/outcome.h"
#include "core/physics/constraints/contact.h"
#include "core/physics/forces/switch_state.h"
#include "core/physics/joints/joint_law.h"
#include "core/scene/methods/method.h"

#include <impetus/body_state.h>
#include <impetus/ledger.h>

namespace impetus::physics {

inline constexpr std::array ledgerEntries{&Ledger::dragLoss, &Ledger::frictionLoss, &Ledger::impactLoss,
                                          &Ledger::workIn};
inline constexpr std::array effortCounts{&Effort::evaluations, &Effort::jacobians, &Effort::newtonIterations};

/// What the scene's inputs have set so far.
struct Controls {
    std::size_t inputsApplied = 0;
    /// How many of those were `set` inputs or cuts.
    std::size_t revision = 0;
    /// One a force of the model.
    std::vector<bool> enabled;
    /// One a joint. A joint with no motor has no torque.
    std::vector<Motor> motors;
    /// The grab that now holds a body, as an index into Model::inputs(), or -1.
    int grab = -1;

    bool operator==(const Controls&) const = default;
};

/// What one force has given one body so far.
struct Tally {
    Vec2 impulse;
    double work = 0;

    void add(double share, const Tally& more) {
        impulse += share * more.impulse;
        work += share * more.work;
    }
    bool operator==(const Tally&) const = default;
};

/// A lane at one instant: all that is drawn or charted.
struct Frame {
    double time = 0;
    /// Every body of the scene, fixed ones too, in the scene's order.
    std::vector<BodyState> bodies;
    Ledger ledger;
    /// Sorted by a, b and feature.
    std::vector<Contact> contacts;
    /// By joint of the lane's World.
    std::vector<JointLoad> joints;
    std::vector<Bond> bonds;
    Controls controls;
    /// By switch of the model. If there are none, each is as its formula has it.
    std::vector<SwitchState> switches;

    /// By Model::tallied().
    std::vector<Tally> tallies;
    /// Those of an equation, in the scene's order, and how fast each changes.
    std::vector<double> unknowns;
    std::vector<double> rates;
    bool operator==(const Frame&) const = default;
};

/// What the choice of a body's steps rests on.
struct Pace {
    /// The step to try next, or 0 for as long a one as there is room for.
    double step = 0;
    /// The most that it has yet had of each, which set its absolute tolerances.
    double travel = 0;
    double speed = 0;
    /// While the automatic lane uses its method for stiff scenes: the step that its usual one had come down to.
    double usualStep = 0;
    long long stepsSinceSwitch = 0;
    /// The sum of the sizes of the accelerations that its forces give it, as last looked at. Their round-off follows
    /// it.
    double grossPull = 0;
    /// How many very short steps have passed a jump in an equation's rates, since the last long one.
    int chatter = 0;

    bool operator==(const Pace&) const = default;
};

/// How a step fell short of what was asked. The later are the worse.
enum class Shortfall {
    None,
    /// The method's equations for the joints had no solution, so it had to take shorter steps.
    SplitForJoints,
    /// Contacts or joints were left above their residual, at the shortest step there is.
    Unsolved
};

/// The signs so far that a lane is not to be trusted. health.h reads them.
struct Health {
    /// Whether it has had a contact, or has moved through a switch of a typed force, which may stand for one.
    bool touched = false;
    /// The energies are reckoned from the start, or from an impact that took nearly all that was at play.
    struct Origin {
        double potential = 0;
        double error = 0;
        Ledger ledger;
        bool operator==(const Origin&) const = default;
    };
    std::optional<Origin> afterImpact;
    /// At the last step.
    double impactLoss = 0;
    /// In joules: the most energy that has truly been in motion, or changed its form, at any one time.
    double energyAtPlay = 0;
    double worstEnergyError = 0;
    /// Since when that has been too large a share of the energy at play.
    std::optional<double> offSince;
    /// The largest error that was no mere start-up, and the energy then at play. What comes later does not excuse it.
    double lastingError = 0;
    double lastingAtPlay = 0;
    /// The worst, and when it first came.
    Shortfall shortfall = Shortfall::None;
    double shortfallTime = 0;
    /// The force that ended the lane by not being finite, or -1.
    int brokenForce = -1;
    /// The same for a joint that stopped making sense.
    int brokenJoint = -1;
    /// And for an unknown whose rate was not finite.
    int brokenUnknown = -1;
    /// When the end of a rope first struck one of its own pulleys.
    std::optional<double> pulleyStruck;
    /// When a taut rope first passed through a solid body: its joint in the scene, and that body.
    struct RopeCut {
        double time = 0;
        int joint = 0;
        int body = 0;
        bool operator==(const RopeCut&) const = default;
    };
    std::optional<RopeCut> ropeCut;

    bool operator==(const Health&) const = default;
};

/// What the search for the rises of a gauge carries from one step to the next.
struct RiseMemory {
    /// The gauge's Swings.
    std::vector<double> swings;
    /// While it rests on zero: how far from that it still counts as zero.
    double band = 0;

    bool operator==(const RiseMemory&) const = default;
};

/// A frame at the end of a step, with all else that the next step depends on. A run resumes from any copy, bit for bit.
struct State : Frame {
    long long step = 0;
    Effort effort;
    Health health;
    /// By body or by unknown, in an adaptive lane.
    std::vector<Pace> paces;
    /// For each island that has one, under its first body, and in their order.
    std::vector<std::pair<int, IntegratorMemory>> memories;
    /// Whether the scene's `until` has turned true.
    bool hasEnded = false;
    RiseMemory until;
    /// Why it could get only this far into its last step, if it could not finish it.
    Outcome stoppedBy = Outcome::Stepped;
    /// The true values of what a student's results have replaced.
    std::vector<double> replaced;

    bool operator==(const State&) const = default;
};

} // namespace impetus::physics
