#pragma once

#include "core/base/numerics/linear_solver.h"

#include <Eigen/Core>

namespace impetus::physics {

using Vector = Eigen::VectorXd;
struct StepReport;

/// A small change in the system, with n coordinates and the joints' forces held by multipliers l:
///     da = byX dx + byV dv + byMultiplier dl        in rows below n
///      0 = byX dx + byV dv + byAcceleration da      in rows from n on, one for each multiplier
/// The multipliers' columns are numbered from n too.
struct SystemJacobians {
    /// Set by the caller. Under gravitation byX is by far the largest, and a kick has no use for it.
    bool wantsByX = true;
    std::vector<Entry> byX;
    std::vector<Entry> byV;
    std::vector<Entry> byMultiplier;
    std::vector<Entry> byAcceleration;

    void clear() {
        for (std::vector<Entry>* entries : {&byX, &byV, &byMultiplier, &byAcceleration}) {
            entries->clear();
        }
    }
};

/// What an integrator advances: y = (x, v, q), with x' = v, v' = a(t, x, v) and q' = p(t, x, v).
/// A first-order system is all v, unless a splitting steps it: then x is its positions, which have rates of their own.
/// The tallies q are the energy lost and the work done. They ride along, and nothing depends on them.
class System {
public:
    static constexpr int tallyCount = 2;

    virtual ~System() = default;

    auto x(auto& y) const { return y.head(positions()); }
    auto v(auto& y) const { return y.segment(positions(), coordinates()); }
    static auto q(auto& y) { return y.tail(tallyCount); }

    /// The length of v, and that of x.
    virtual int coordinates() const = 0;
    virtual int positions() const { return coordinates(); }
    /// Whether x' = v.
    virtual bool isSecondOrder() const { return true; }
    virtual int multipliers() const = 0;
    /// f = y' at (t, y). This is one evaluation.
    virtual void slope(double t, const Vector& y, Vector& f) = 0;
    /// Only the tallies' part of f. That is bookkeeping, which does not count towards a method's cost.
    virtual void powers(double t, const Vector& y, Vector& f) = 0;
    /// Appends their entries.
    virtual void jacobians(double t, const Vector& y, SystemJacobians& jacobians) = 0;
    virtual bool dependsOnVelocity() const = 0;
    /// Moves x on by a time h, while v is held.
    virtual void drift(double /*t*/, double h, Vector& y, StepReport& /*report*/) { x(y) += h * v(y); }
};

} // namespace impetus::physics
