#pragma once

#include "core/analysis/stability/stability_function.h"
#include "core/physics/simulation/model.h"

namespace impetus::analysis {

/// Small disturbances of a scene near one frame, x'' = K x + C x', in the coordinates that take part in its motion.
/// Those of an equation obey y' = J y, and two of its unknowns count as a coordinate.
class Disturbances {
public:
    /// The scene must be small: the matrices are dense.
    Disturbances(const Model& model, const Frame& frame);
    ~Disturbances();

    std::size_t coordinateCount() const;
    /// Whether K and C are the same a little way off, and a little later.
    bool areLinear() const;
    /// The eigenvalues λ, with parts that are only rounding set to zero.
    std::vector<Complex> rates() const;
    /// The eigenvalues μ of one step of a splitting method, or of linearised Euler.
    std::vector<Complex> multipliers(const Method& method, double step, double jacobianScale) const;

private:
    struct Matrices;
    std::unique_ptr<Matrices> m_matrices;
};

} // namespace impetus::analysis
