#include "core/forces/plain_spring.h"

#include <Eigen/Core>

namespace impetus {

/// Roots and quotients are most of the cost, and in an array of their own they are taken two or more at a time.
bool addPlainSprings(std::span<const PlainSpring> springs, const double* x, double* sums) {
    using Batch = Eigen::Array<double, Eigen::Dynamic, 1, Eigen::ColMajor, springBatch>;
    const Eigen::Index count = std::ssize(springs);
    const auto at = [](auto* values, int place) { return Eigen::Array2d::Map(values + place); };
    Eigen::Array<double, 2, springBatch> d;
    Batch squared(count);
    Batch natural(count);
    double shortest = INFINITY;
    for (Eigen::Index i = 0; i < count; ++i) {
        d.col(i) = at(x, springs[i].b) - at(x, springs[i].a);
        squared[i] = d.col(i).square().sum();
        natural[i] = springs[i].length;
        shortest = std::min(shortest, squared[i]);
    }
    if (shortest < 1e-300) {
        return false;
    }
    const Batch l = squared.sqrt();
    const Batch strain = (l - natural) / l;
    for (Eigen::Index i = 0; i < count; ++i) {
        const Eigen::Array2d force = springs[i].stiffness * strain[i] * d.col(i);
        at(sums, springs[i].a) += force;
        at(sums, springs[i].b) -= force;
    }
    return true;
}

} // namespace impetus
