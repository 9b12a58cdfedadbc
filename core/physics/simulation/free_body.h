#pragma once

#include "core/physics/simulation/model.h"
#include "core/scene/schema/parameters.h"

namespace impetus::physics {

/// One arrow of a free-body diagram.
struct AppliedForce {
    ForceKind kind = ForceKind::Push;
    /// Of the force, the joint, or the other body in a contact. May be empty.
    std::string name;
    Vec2 point;
    Vec2 force;
    /// A couple, beside the moment of the force.
    double torque = 0;
    /// The force, the joint or the other body. Left as it is for a hand, or a force from outside the scene.
    Item source;
    /// As for a Contact.
    bool isIndeterminate = false;

    double powerOn(const BodyState& body) const {
        return dot(force, body.velocity) + (torque + cross(point - body.position, force)) * body.spin;
    }
};

/// Goes with any force that is shown, if it is indeterminate.
inline constexpr auto indeterminateNote =
    Phrase("Statics alone leaves these forces open: they assume equally stiff supports, and the least friction.");

/// Everything that acts on a body. The points of one flat contact are merged at their centre of pressure.
std::vector<AppliedForce> forcesOn(const Model& model, const Frame& frame, int body);

} // namespace impetus::physics
