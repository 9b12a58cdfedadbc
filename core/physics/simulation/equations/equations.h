#pragma once

#include "core/base/formula/tape.h"
#include "core/base/numerics/linear_solver.h"
#include "core/scene/types/scene.h"

namespace impetus::physics {

/// The system y' = f(t, y) of a scene's unknowns, ready to be evaluated. Safe to share between threads.
class Equations {
public:
    explicit Equations(const Scene& scene);

    using Values = std::span<const double>;

    void findRates(double t, Values y, std::vector<double>& rates) const;
    /// The entries of df/dy that are not always zero. One that is not finite, as that of sqrt(y) at 0, is given as 0.
    std::vector<Entry> jacobian(double t, Values y) const;
    /// Zero if the scene has none.
    double invariant(double t, Values y) const { return m_invariant.value(Input{t, y}); }
    /// Whether a rate of one part depends on that same part, or for the positions, on the time.
    bool dependsOnItself(SceneUnknown::Role part) const { return m_dependsOnItself.at(static_cast<std::size_t>(part)); }

    bool hasConstantJacobian() const { return m_slopes.inputs().empty(); }
    bool hasSwitches() const { return m_hasSwitches; }
    /// A number that changes wherever a rate jumps.
    std::size_t sidesAt(double t, Values y) const;
    /// Whether a narrow pulse lies wholly between the two ends of a step, where its stages might all miss it.
    bool hidesPulse(double t, double h, Values from, Values to) const;

private:
    struct Input {
        double t;
        Values y;

        double operator()(int input) const { return input == 0 ? t : y[input - 1]; }
    };

    Tape m_rates;
    Tape m_slopes;
    Tape m_invariant;
    /// Each comparison and sign in the rates.
    Tape m_sides;
    std::vector<Entry> m_pattern;
    std::array<bool, 3> m_dependsOnItself{};
    bool m_canBeNarrow = false;
    bool m_hasSwitches = false;
};

} // namespace impetus::physics
