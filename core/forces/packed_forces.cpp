#include "core/forces/packed_forces.h"

#include <Eigen/Core>

namespace impetus {
namespace {

constexpr std::size_t fewestBodiesToPack = 32;
constexpr std::size_t springBatch = 64;

/// Adds nothing, and returns false, if the ends of some spring meet: that needs the spring's own law.
bool addSpringBatch(std::span<const PlainSpring> springs, const double* x, double* sums) {
    const Eigen::Index count = std::ssize(springs);
    const auto at = [](auto* values, int place) { return Eigen::Array2d::Map(values + place); };
    Eigen::Array<double, 2, springBatch> d;
    for (Eigen::Index i = 0; i < count; ++i) {
        d.col(i) = at(x, springs[i].b) - at(x, springs[i].a);
    }
    // Roots and quotients are most of the cost, and a loop of their own can be vectorised.
    std::array<double, springBatch> pulls;
    for (Eigen::Index i = 0; i < count; ++i) {
        const double l = std::sqrt(d(0, i) * d(0, i) + d(1, i) * d(1, i));
        pulls[i] = springs[i].stiffness * (l - springs[i].length) / l;
    }
    if (!std::isfinite(Eigen::ArrayXd::Map(pulls.data(), count).sum())) {
        return false;
    }
    for (Eigen::Index i = 0; i < count; ++i) {
        const Eigen::Array2d force = pulls[i] * d.col(i);
        at(sums, springs[i].a) += force;
        at(sums, springs[i].b) -= force;
    }
    return true;
}

} // namespace

void PackedForces::select(std::span<const int> bodies, std::span<const detail::Slot> places, int coordinates,
                          std::vector<const Force*>& forces) {
    m_springs.clear();
    m_springForces.clear();
    m_betaMass.clear();
    if (bodies.size() < fewestBodiesToPack) {
        return;
    }
    std::vector<const Force*> others;
    for (const Force* force : forces) {
        if (const auto spring = asPlainSpring(*force);
            spring && places[spring->a].linear >= 0 && places[spring->b].linear >= 0) {
            m_springs.push_back(
                {places[spring->a].linear, places[spring->b].linear, spring->stiffness, spring->length});
            m_springForces.push_back(force);
        } else if (const auto drag = asPlainDrag(*force); drag && drag->wind == Vec2{} && m_betaMass.empty()) {
            m_betaMass.resize(coordinates);
            for (const int body : bodies) {
                std::fill_n(m_betaMass.begin() + places[body].linear, 2, drag->betaMass[body]);
            }
        } else {
            others.push_back(force);
        }
    }
    forces = std::move(others);
}

void PackedForces::addLoads(const Motion& motion, const double* x, const double* v, double* sums, Loads& loads) const {
    if (!m_betaMass.empty()) {
        addDrag(v, sums, loads);
    }
    for (std::size_t first = 0; first < m_springs.size(); first += springBatch) {
        const std::size_t count = std::min(springBatch, m_springs.size() - first);
        if (!addSpringBatch(std::span(m_springs).subspan(first, count), x, sums)) {
            for (const Force* spring : std::span(m_springForces).subspan(first, count)) {
                spring->addLoads(motion, loads);
            }
        }
    }
}

void PackedForces::addDrag(const double* v, double* sums, Loads& loads) const {
    // One pass over memory, four coordinates at a time.
    const std::size_t whole = m_betaMass.size() / 4 * 4;
    Eigen::Array4d power = Eigen::Array4d::Zero();
    for (std::size_t i = 0; i < whole; i += 4) {
        const Eigen::Array4d speeds = Eigen::Array4d::Map(v + i);
        const Eigen::Array4d resistance = Eigen::Array4d::Map(&m_betaMass[i]) * speeds;
        Eigen::Array4d::Map(sums + i) -= resistance;
        power += resistance * speeds;
    }
    for (std::size_t i = whole; i < m_betaMass.size(); ++i) {
        sums[i] -= m_betaMass[i] * v[i];
        power[0] += m_betaMass[i] * v[i] * v[i];
    }
    loads.dissipated += power.sum();
}

} // namespace impetus
