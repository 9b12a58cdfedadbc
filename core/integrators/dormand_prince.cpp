#include "core/integrators/integrator.h"
#include "core/integrators/slopes.h"
#include "core/numerics/outcome.h"

#include <algorithm>

namespace impetus {
namespace {

/// Seven slopes give answers of order 5 and of order 4. Their difference estimates the error, which sets the next
/// step. The last slope is taken at the answer, so it is also the next step's first.
class DormandPrince final : public Integrator {
public:
    DormandPrince(const Tableau& tableau, double tolerance)
        : a(tableau.a), c(nodesOf(tableau)), k(c.size()), m_tolerance(tolerance) {}

    void step(System& system, double t, double interval, Vector& y, Notebook& notes) override {
        if (notes.carriedSlope.empty()) {
            system.slope(t, y, k[0]);
        } else {
            k[0] = Vector::Map(notes.carriedSlope.data(), y.size());
        }
        double wanted = notes.adaptiveStep > 0 ? notes.adaptiveStep : interval;
        double done = 0;
        for (int attempts = 0; done < interval; ++attempts) {
            if (attempts == mostAttempts || wanted < 1e-14 * interval) {
                throw StepFailure{Outcome::StepTooSmall};
            }
            const bool last = 1.01 * wanted >= interval - done;
            const double h = last ? interval - done : wanted;
            const double error = attempt(system, t + done, h, y, notes);
            const double fitting = h * (std::isnan(error) ? 0.2 : std::clamp(0.9 * std::pow(error, -0.2), 0.2, 5.0));
            if (!(error <= 1)) {
                wanted = fitting;
                continue;
            }
            // A step cut short to land on a sample says little about how long a step could be.
            wanted = h < wanted ? std::max(wanted, fitting) : fitting;
            done = last ? interval : done + h;
            y.swap(stage);
            k.front().swap(k.back());
            if (notes.substeps.size() < mostNoted) {
                notes.substeps.emplace_back(t + done, h);
            }
        }
        notes.adaptiveStep = wanted;
        notes.carriedSlope.assign(k[0].begin(), k[0].end());
    }

private:
    static constexpr int mostAttempts = 1'000'000;
    static constexpr std::size_t mostNoted = 10'000;
    /// The weights of order 5 less those of order 4 (Dormand and Prince, 1980).
    static constexpr std::array<double, 7> errorWeights{71.0 / 57600,      0,          -71.0 / 16695, 71.0 / 1920,
                                                        -17253.0 / 339200, 22.0 / 525, -1.0 / 40};

    /// Leaves the answer in stage, and returns its largest error as a share of what the tolerance allows.
    double attempt(System& system, double t, double h, const Vector& y, Notebook& notes) {
        if (notes.working) {
            notes.working = Working{t, h, y, {{t, y, k[0]}}};
        }
        for (std::size_t i = 1; i < k.size(); ++i) {
            followSlopes(y, h, a[i], k, stage);
            system.slope(t + c[i] * h, stage, k[i]);
            notes.noteSlope(t + c[i] * h, stage, k[i]);
        }
        m_error.setZero(y.size());
        followSlopes(m_error, h, errorWeights, k, m_error);
        const auto allowed = m_tolerance * (1 + y.array().abs().max(stage.array().abs()));
        return (m_error.array().abs() / allowed).head(2 * system.coordinates()).maxCoeff<Eigen::PropagateNaN>();
    }

    std::vector<std::vector<double>> a;
    std::vector<double> c;
    std::vector<Vector> k;
    Vector stage;
    Vector m_error;
    double m_tolerance;
};

} // namespace

std::unique_ptr<Integrator> makeDormandPrince(const Tableau& tableau, double tolerance) {
    return std::make_unique<DormandPrince>(tableau, tolerance);
}

} // namespace impetus
