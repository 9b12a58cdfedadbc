#pragma once

#include "core/physics/collision/broad_phase.h"
#include "core/physics/joints/joint_law.h"
#include "core/scene/types/touch_rule.h"

namespace impetus::physics {

/// What a lane's friction model asks of the solvers. Nothing else tells the models apart.
struct FrictionLaw {
    explicit FrictionLaw(FrictionModel model)
        : grips(model == FrictionModel::NoSlip), isHeld(model == FrictionModel::Unclamped) {}

    /// An impulse ends any slip at once, and nothing bounces.
    bool grips;
    /// Friction is mu N against the slip at the start of a step, and nothing corrects it within the step.
    bool isHeld;

    /// Whether a slip runs down under a force, so that its end is an event.
    bool endsSlipInTime() const { return !grips && !isHeld; }

    /// The coefficient that bounds the friction of an impact.
    double ofImpact(const Material& material, bool sticking) const {
        // A cone so wide that nothing pressed shut can slip, yet a contact that lets go holds nothing back.
        constexpr double gripping = 1e3;
        return grips ? gripping : sticking ? material.staticFriction : material.kineticFriction;
    }
    /// The same for a lasting contact.
    double ofContact(const Material& material, bool sticking) const {
        return isHeld ? 0 : ofImpact(material, sticking);
    }
    double restitution(const Material& material) const { return grips ? 0 : material.restitution; }
};

/// What contacts and joints need to know of a lane, none of which changes while it runs.
class World {
public:
    /// The scene must outlive it.
    World(const Scene& scene, FrictionModel frictionModel);
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    bool mayTouch(int a, int b) const {
        return m_touchRule.allows(a, b) && std::ranges::count(m_overlapping, Pair{std::min(a, b), std::max(a, b)}) == 0;
    }
    double yieldOf(Pair pair) const { return table.inverseMasses[pair.a] + table.inverseMasses[pair.b]; }

    BodyTable table;
    FrictionLaw friction;
    /// In the order of the scene's joints. A rope or a bead may have several.
    std::vector<std::shared_ptr<const JointLaw>> joints;
    std::vector<JointLoad> startingLoads;
    /// By body, and then the world itself.
    std::vector<Collider> colliders;
    std::vector<Pose> startingPoses;
    /// Whether any two bodies are able to collide.
    bool canCollide = false;
    /// Whether a point is among those.
    bool hasPoints = false;
    bool hasSticky = false;
    bool hasBelt = false;
    /// The moving bodies that collide, and the fixed ones.
    std::vector<int> solids;
    BroadPhase scenery;

private:
    /// Gives a size to each point that may touch a solid. The others do not collide, and so cost nothing.
    void admitPoints(const Scene& scene);

    /// Two bodies that were drawn one over the other go on passing through each other once their joint is cut.
    void keepApartIfOverlapping(const Joint& joint);

    TouchRule m_touchRule;
    std::vector<Pair> m_overlapping;
};

} // namespace impetus::physics
