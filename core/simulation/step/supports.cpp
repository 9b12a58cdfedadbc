#include "core/simulation/step/supports.h"

namespace impetus {

Supports::Supports(const Island& island, const Snapshot& start)
    : m_island(island), m_fixedSlot(static_cast<int>(start.bodies.size())), m_linked(start.bodies.size() + 1),
      m_isHeld(start.bodies.size() + 1) {
    for (const JointSet::Member& member : island.joints.members()) {
        link(member.a, member.b);
    }
    for (const ContactPoint& point : start.points) {
        const bool touches = point.force.x > 0 || point.geometry.gap <= tolerance::slop * point.size;
        if (touches && point.material.restitution == 0) {
            link(point.a, point.b);
            m_points.push_back(&point);
        }
    }
    m_isHeld[m_fixedSlot] = false;
}

/// A fixed body passes nothing on.
void Supports::link(BodyRef a, BodyRef b) {
    m_isHeld[a.slot] = true;
    m_isHeld[b.slot] = true;
    if (a.slot != m_fixedSlot && b.slot != m_fixedSlot) {
        m_linked.join(a.slot, b.slot);
    }
}

bool Supports::reaches(const ContactPoint& struck, BodyRef body) {
    const int group = m_linked.groupOf(body.slot);
    return body.slot != m_fixedSlot &&
           (group == m_linked.groupOf(struck.a.slot) || group == m_linked.groupOf(struck.b.slot));
}

bool Supports::reachJoint(const ContactPoint& struck) {
    return std::ranges::any_of(m_island.joints.members(), [&](const JointSet::Member& member) {
        return reaches(struck, member.a) || reaches(struck, member.b);
    });
}

void Supports::addReached(const ContactPoint& struck, const Bodies& bodies, std::vector<ContactPoint>& points) {
    for (const ContactPoint* support : m_points) {
        if (reaches(struck, support->a) || reaches(struck, support->b)) {
            ContactPoint& point = points.emplace_back(*support);
            point.geometry.gap = 0;
            point.sticky = false;
            measureMotion(bodies, point);
        }
    }
}

} // namespace impetus
