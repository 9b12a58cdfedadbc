#include "core/analysis/runs/caveats.h"

#include "core/analysis/stability/method_properties.h"
#include "core/base/text/words.h"
#include "core/physics/constraints/world.h"
#include "core/physics/joints/joint_tree.h"
#include "core/physics/simulation/equations/equations.h"
#include "core/scene/checks/method_checks.h"
#include "core/scene/methods/catalogue.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/result_columns.h"

#include <utility>

namespace impetus::analysis {
namespace {

/// The scene must have joint coordinates.
bool hasConstantMass(const Scene& scene) {
    const World world(scene, FrictionModel::Coulomb);
    std::vector<const JointLaw*> laws(world.joints.size());
    std::ranges::transform(world.joints, laws.begin(), &std::shared_ptr<const JointLaw>::get);
    std::vector<BodyState> states(world.table.moving.size());
    std::ranges::transform(world.table.moving, states.begin(), [&](int body) { return world.table.starts[body]; });
    return JointTree(world.table, scene.joints, laws, world.table.moving, states).hasConstantMass();
}

/// Empty if it stays symplectic.
std::string onSymplecticity(Scene scene, std::size_t lane, const Method& method) {
    const bool inJointCoordinates =
        std::exchange(scene.lanes[lane].coordinates, Coordinates::Joint) == Coordinates::Joint;
    const bool wouldKeepIt = !checkCoordinates(scene, lane) && hasConstantMass(scene);
    if (inJointCoordinates ? wouldKeepIt : method.meetsJointsByImpulses) {
        return {};
    }
    return inJointCoordinates ? say("It is not symplectic in these joints' angles and their rates, as the inertia "
                                    "changes with the angles.")
                              : joined({say("It is put back on the joints after each step, so it is not symplectic "
                                            "here, and its energy may drift."),
                                        wouldKeepIt ? say("In joint coordinates it is.") : ""});
}

} // namespace

std::vector<std::string> caveatsOf(const Scene& whole, std::size_t lane) {
    const Scene scene = applyLaneSettings(whole, lane);
    const Method method = methodOf(scene.lanes[lane]);
    if (method.isReplay() && scene.until.empty() && endsBefore(shownRunOf(scene.lanes[lane]), scene.duration)) {
        return {say("Its results end before the scene does.")};
    }
    if (method.isAutomatic() || method.isReplay()) {
        return {};
    }
    if (method.isGameEngine()) {
        return {say("As in a game, nothing is located within a step: a fast body can pass through a wall.")};
    }
    const MethodProperties properties = propertiesOf(method.coefficients);
    const bool mayTouch = pairThatMayTouch(scene).has_value();
    const bool hasMotor = std::ranges::any_of(scene.joints, [](const Joint& joint) { return joint.motor.has_value(); });
    std::vector<std::string> caveats;
    if (properties.isSymplectic && !scene.joints.empty()) {
        caveats.push_back(onSymplecticity(scene, lane, method));
    }
    if (method.multistep() != nullptr && method.multistep()->alpha.size() > 2 && (mayTouch || hasMotor)) {
        caveats.push_back(say("While bodies press on each other or a motor runs, it has no earlier steps to use, and "
                              "{method} takes each step in its place.",
                              std::string_view(starterOf(method).name)));
    }
    if (mayTouch && method.order > 2 && !method.isAdaptive()) {
        caveats.push_back(say("While bodies press on each other, its order may fall to 2."));
    }
    if (scene.isEquation() && !method.isAdaptive() && Equations(scene).hasSwitches()) {
        caveats.push_back(say("It steps straight across each jump or corner in the rates, which may lower its order."));
    }
    if (properties.orderUnderDrag < method.order) {
        caveats.push_back(say("Under drag or joints its order is {order}.", properties.orderUnderDrag));
    }
    if (properties.order.digits > 0) {
        caveats.push_back(say("Its coefficients are rounded, so its order holds only to {digits} digits: at short "
                              "steps the error falls more slowly, or not at all.",
                              properties.order.digits));
    }
    if (!properties.meetsRootCondition) {
        caveats.push_back(say("It fails the root condition, so a shorter step makes it no better."));
    }
    std::erase(caveats, "");
    return caveats;
}

} // namespace impetus::analysis
