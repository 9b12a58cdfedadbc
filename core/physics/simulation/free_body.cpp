#include "core/physics/simulation/free_body.h"

#include "core/scene/types/submerged.h"

#include <algorithm>

namespace impetus::physics {
namespace {

void addLaws(const Model& model, const Frame& frame, int body, std::vector<AppliedForce>& arrows) {
    std::vector<double> y;
    const Motion motion = model.motionIn(frame, y);

    // Only this body has a place for loads, so all others are dropped.
    std::vector<detail::Slot> places(model.bodies().starts.size());
    places[body] = {0, model.bodies().turns(body) ? 2 : -1};
    const BodyState& state = frame.bodies[body];
    const auto arrowOf = [&](const Force& force) {
        std::array<double, 3> sums{};
        Loads loads(places.data(), sums.data());
        force.addLoads(motion, loads);
        return AppliedForce{ForceKind::Push, {}, state.position, {sums[0], sums[1]}, sums[2]};
    };

    const Scene& scene = model.scene();
    for (std::size_t i = 0; i < model.forces().size(); ++i) {
        AppliedForce arrow = frame.controls.enabled[i] ? arrowOf(*model.forces()[i]) : AppliedForce{};
        if (i < scene.forces.size()) {
            arrow.kind = traitsOf(scene.forces[i].law).kind;
            arrow.name = scene.forces[i].name;
            arrow.source = {Part::Force, i};
            if (const Ends* ends = twoEndsOf(scene, arrow.source)) {
                arrow.point = pointOf(state, ends->a == scene.bodies[body].name ? ends->anchorA : ends->anchorB);
                arrow.torque = 0;
            }
        }
        arrows.push_back(std::move(arrow));
    }
    for (const Model::Upthrust* upthrust :
         model.bodies().moves(body) ? model.activeUpthrusts(frame.controls) : std::vector<const Model::Upthrust*>()) {
        const double level = std::get<Fluid>(scene.forces[upthrust->fluid].law).level;
        if (const Submerged part = Hull(scene.bodies[body].shape).under(level - state.position.y, state.angle);
            part.area > 0) {
            arrows.push_back({ForceKind::Upthrust,
                              {},
                              state.position + part.moment / part.area,
                              arrowOf(*upthrust->force).force,
                              0,
                              {Part::Force, upthrust->fluid}});
        }
    }
    if (const Force* hand = model.hand(frame.controls)) {
        arrows.push_back(arrowOf(*hand));
    }
}

void addContacts(const Model& model, const Frame& frame, int body, std::vector<AppliedForce>& arrows) {
    for (auto first = frame.contacts.begin(); first != frame.contacts.end();) {
        const auto last = std::find_if(first, frame.contacts.end(), [&](const Contact& next) {
            return next.pair() != first->pair() || dot(next.normal, first->normal) < tolerance::sameArrow;
        });
        if (first->a == body || first->b == body) {
            const double sign = first->b == body ? 1 : -1;
            Vec2 normal;
            Vec2 friction;
            Vec2 moment;
            double pressure = 0;
            double torque = 0;
            const bool isOpen = std::any_of(first, last, [](const Contact& one) { return one.isIndeterminate; });
            for (const Contact& contact : std::span(first, last)) {
                normal += sign * contact.normalForce * contact.normal;
                friction += sign * contact.frictionForce * perp(contact.normal);
                moment += contact.normalForce * contact.point;
                pressure += contact.normalForce;
                torque += sign * contact.torque;
            }
            if (pressure > 0) {
                const Item source{Part::Body, static_cast<std::size_t>(first->a + first->b - body)};
                const std::string& other = model.scene().bodies[source.index].name;
                arrows.push_back({ForceKind::Normal, other, moment / pressure, normal, 0, source, isOpen});
                // Round-off in the solver is no force to show to a class.
                if (!(length(friction) > tolerance::negligible * pressure)) {
                    friction = {};
                }
                arrows.push_back({ForceKind::Friction, other, moment / pressure, friction, torque, source, isOpen});
            }
        }
        first = last;
    }
}

JointEnds endsIn(const Model& model, const Frame& frame, const JointLaw& joint, const JointLoad& load) {
    const auto stateOf = [&](int end) { return end == model.bodies().world() ? BodyState{} : frame.bodies[end]; };
    return {stateOf(joint.a), stateOf(joint.b), load.along, load.way.get()};
}

AppliedForce pullOf(const JointLaw& joint, const JointEnds& ends, const JointLoad& load, int body) {
    std::vector<JointEquation> equations;
    joint.addEquations(ends, equations);
    JacobianBlock sum;
    for (std::size_t i = 0; i < equations.size(); ++i) {
        sum = sum.plus(load.multipliers[i], joint.a == body ? equations[i].a : equations[i].b);
    }
    const Vec2 point = joint.pointOn(body, ends);
    const Vec2 arm = point - (joint.a == body ? ends.a : ends.b).position;
    const double couple = sum.angular - cross(arm, sum.linear);
    // Between steps a joint is a little off, which is no couple to show.
    const bool isCouple = equations.size() > 2 ||
                          std::abs(couple) > tolerance::tornJoint * length(sum.linear) * (length(arm) + joint.span);
    return {ForceKind::Joint, {}, point, sum.linear, isCouple ? couple : 0, {}, load.isIndeterminate};
}

void addJoints(const Model& model, const Frame& frame, int body, std::vector<AppliedForce>& arrows) {
    for (std::size_t i = 0; i < model.joints().size(); ++i) {
        const JointLaw& joint = *model.joints()[i];
        if (joint.a == body || joint.b == body) {
            AppliedForce arrow = pullOf(joint, endsIn(model, frame, joint, frame.joints[i]), frame.joints[i], body);
            arrow.name = model.scene().joints[joint.source].name;
            arrow.source = {Part::Joint, static_cast<std::size_t>(joint.source)};
            arrows.push_back(arrow);
            const double drive = (joint.a == body ? 1 : -1) * frame.joints[i].drive;
            if (joint.friction > 0) {
                const Vec2 along = joint.driveAt(endsIn(model, frame, joint, frame.joints[i])).a.linear;
                arrows.push_back({ForceKind::Friction, arrow.name, arrow.point, drive * along, 0, arrow.source,
                                  arrow.isIndeterminate});
            } else {
                arrows.push_back(
                    {ForceKind::Motor, arrow.name, arrow.point, {}, drive, arrow.source, arrow.isIndeterminate});
            }
        }
    }
    for (const Bond& bond : frame.bonds) {
        if (bond.a == body || bond.b == body) {
            const std::shared_ptr<const JointLaw> weld = makeWeld(bond, model.bodies());
            arrows.push_back(pullOf(*weld, endsIn(model, frame, *weld, bond.load), bond.load, body));
            arrows.back().source = {Part::Body, static_cast<std::size_t>(bond.a + bond.b - body)};
        }
    }
}

} // namespace

std::vector<AppliedForce> forcesOn(const Model& model, const Frame& frame, int body) {
    std::vector<AppliedForce> arrows;
    addLaws(model.under(frame.controls), frame, body, arrows);
    addContacts(model, frame, body, arrows);
    addJoints(model, frame, body, arrows);
    std::erase_if(arrows, [](const AppliedForce& arrow) { return arrow.force == Vec2{} && arrow.torque == 0; });
    return arrows;
}

} // namespace impetus::physics
