#include "core/constraints/separation.h"

#include <algorithm>

namespace impetus {

bool Separation::separate(std::span<const int> bodies, JointSet& joints, std::span<const ContactPoint> points,
                          Effort effort) {
    const auto excess = [&](const ContactPoint& point) { return -point.touch.gap - effort.slop * point.size; };
    // It waits for twice the slop, or a resting pile would need it at every step.
    if (std::ranges::none_of(points, [&](const auto& point) {
            return excess(point) > effort.slop * point.size + point.gapTolerance / 4;
        })) {
        return false;
    }
    // Here the solver's twists are displacements.
    Rows& rows = m_solver.rows;
    const std::vector<JointEquation>& equations = joints.beginRows(rows);
    for (std::size_t i = 0; i < equations.size(); ++i) {
        rows[i].target = -equations[i].error;
    }
    double tolerance = INFINITY;
    for (const ContactPoint& point : points) {
        addRows(point, 0, m_solver.twists, rows);
        // Rows are straight lines, which hold only over a fraction of a body.
        rows[rows.size() - 2].target = std::min(excess(point), point.size / 2);
        tolerance = std::min(tolerance, point.gapTolerance / 100);
    }
    m_solver.twists.zero(bodies);
    // Sweeps, since a body wedged between two walls leaves no exact answer.
    m_solver.sweeps = effort.sweeps;
    m_solver.solve(tolerance);
    for (const int body : bodies) {
        m_world.bodies[body].position += m_solver.twists[body].linear;
        m_world.bodies[body].angle += m_solver.twists[body].angular;
    }
    m_world.place(bodies);
    return true;
}

} // namespace impetus
