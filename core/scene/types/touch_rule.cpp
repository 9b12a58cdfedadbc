#include "core/scene/types/touch_rule.h"

#include "core/base/numerics/disjoint_sets.h"

#include <algorithm>
#include <map>
#include <set>

namespace impetus::scene {

TouchRule::TouchRule(const Scene& scene) : m_bodies(scene.bodies), m_mounted(scene.bodies.size()) {
    std::map<std::string_view, int> numbers;
    for (const Body& body : m_bodies) {
        numbers.emplace(body.name, &body - m_bodies.data());
    }
    std::set<std::string_view> pulleys;
    for (const Joint& joint : scene.joints) {
        std::ranges::transform(joint.over, std::inserter(pulleys, pulleys.end()), &Guide::disc);
    }
    DisjointSets welded(m_bodies.size());
    for (const Joint& joint : scene.joints) {
        if (traitsOf(joint.type).isFlexible || joint.isCut) {
            continue;
        }
        const int a = numbers.at(joint.ends.a);
        const int b = joint.ends.b.empty() ? -1 : numbers.at(joint.ends.b);
        const bool isGrounded = b < 0 || m_bodies[b].fixed;
        m_joined.emplace_back(std::minmax(a, b));
        if (joint.type == JointType::Weld && !m_bodies[a].fixed && !isGrounded) {
            welded.join(a, b);
        } else if (joint.type == JointType::Pin && joint.ends.anchorA == Vec2() && isGrounded) {
            m_mounted[a] = pulleys.contains(joint.ends.a);
        }
    }
    std::ranges::sort(m_joined);
    for (int body = 0; body < std::ssize(m_bodies); ++body) {
        m_wholes.push_back(welded.groupOf(body));
    }
}

bool TouchRule::allows(int a, int b) const {
    return m_wholes[a] != m_wholes[b] && canMeet(m_bodies[a], m_bodies[b]) && !(m_mounted[a] && m_bodies[b].fixed) &&
           !(m_mounted[b] && m_bodies[a].fixed) &&
           !std::ranges::binary_search(m_joined, std::pair<int, int>(std::minmax(a, b)));
}

} // namespace impetus::scene
