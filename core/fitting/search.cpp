#include "core/fitting/search.h"

#include "core/analysis/workers.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <random>

namespace impetus {
namespace {

// Finding the right hollow takes neither every point nor every digit.
constexpr std::size_t searchedPoints = 120;
constexpr std::size_t pointsInStage = 40;
constexpr double searchTolerance = 1e-7;

/// What is left when the model is exact.
double noiseFloor(const Misfit& misfit, std::size_t count) {
    return static_cast<double>(count) * std::pow(1e-7 * misfit.spread(), 2);
}

/// A fall of the sum by s² is a move of one standard error.
bool isRealGain(const Misfit& misfit, double before, double after) {
    return before - after >
           0.05 * after / static_cast<double>(misfit.points().size()) + noiseFloor(misfit, misfit.points().size());
}

class Search {
public:
    explicit Search(const Misfit& misfit)
        : m_misfit(misfit), m_points(someOf(misfit.points(), searchedPoints)),
          m_function(misfit.over(m_points, searchTolerance)), m_best{misfit.start(), HUGE_VAL} {}

    /// From each, both straight downhill and by stages.
    void tryStarts(const std::vector<FreeValues>& starts) {
        std::vector<Minimum> found(2 * starts.size());
        const auto work = [&](std::size_t i) {
            FreeValues& unknowns = found[i].unknowns = starts[i / 2];
            if (i % 2 == 1) {
                followStages(unknowns);
            }
            found[i].sumOfSquares =
                descend(m_function, unknowns, {.mostSteps = 25, .leastGain = 1e-4, .difference = 1e-5});
        };
        shareOut(found.size(), work);
        for (Minimum& one : found) {
            // Of two that are as good, the earlier is the nearer to the user's own guess.
            if (one.sumOfSquares < 0.999 * m_best.sumOfSquares) {
                m_best = std::move(one);
            }
        }
    }

    /// Whether only small, patternless noise is left, which no other minimum could better.
    bool isConvincing() const {
        const std::optional<Residuals> residuals = m_function(m_best.unknowns);
        const double share = std::sqrt(m_best.sumOfSquares / static_cast<double>(m_points.size())) / m_misfit.spread();
        return residuals && (share < 1e-5 || (share < 0.1 && m_points.size() > 5 * m_best.unknowns.size() &&
                                              neighbourCorrelation(m_points, *residuals) < 0.25));
    }

    /// Half of the trials change one value of the best so far, and half change all of the user's, some within their
    /// sliders.
    std::vector<FreeValues> scatteredStarts() {
        const std::size_t count = m_best.unknowns.size();
        std::vector<Minimum> trials(16 * count + 8, {m_misfit.start(), HUGE_VAL});
        for (std::size_t i = 0; i < trials.size(); ++i) {
            FreeValues& unknowns = trials[i].unknowns;
            if (i < 8 * count) {
                unknowns = m_best.unknowns;
                scatter(unknowns[i / 8], (static_cast<double>(i % 8) + chance()) / 8);
            } else {
                std::ranges::for_each(unknowns, [&](FreeValue& unknown) {
                    const double share = chance();
                    if (unknown.usual && i % 2 == 0) {
                        unknown.value = std::clamp(std::lerp(unknown.usual->first, unknown.usual->second, share),
                                                   unknown.min, unknown.max);
                    } else {
                        scatter(unknown, share);
                    }
                });
            }
        }
        const auto work = [&](std::size_t i) {
            if (std::optional<Residuals> residuals = m_function(trials[i].unknowns)) {
                m_misfit.settleOffsets(trials[i].unknowns, m_points, *residuals);
                trials[i].sumOfSquares = sumOfSquares(*residuals);
            }
        };
        shareOut(trials.size(), work);
        // A trial that changed nothing would only find the same minimum again.
        std::erase_if(trials, [&](const Minimum& trial) {
            return std::abs(trial.sumOfSquares - m_best.sumOfSquares) < 1e-3 * m_best.sumOfSquares;
        });
        std::ranges::stable_sort(trials, {}, &Minimum::sumOfSquares);
        std::vector<FreeValues> starts;
        for (std::size_t i = 0; i < std::min<std::size_t>(3, trials.size()); ++i) {
            starts.push_back(trials[i].unknowns);
        }
        return starts;
    }

    const Minimum& best() const { return m_best; }

private:
    /// The restraint keeps what the early points cannot yet tell from wandering off.
    void followStages(FreeValues& unknowns) const {
        const std::span<const DataPoint> all = m_misfit.points();
        for (std::size_t count = std::max(2 * unknowns.size() + 2, all.size() / 1000); count < all.size(); count *= 2) {
            const std::vector<DataPoint> early = someOf(all.first(count), pointsInStage);
            descend(m_misfit.over(early, searchTolerance), unknowns,
                    {.mostSteps = 8, .leastGain = 1e-2, .restraint = 1, .difference = 1e-5});
        }
    }

    double chance() { return static_cast<double>(m_random()) / static_cast<double>(std::minstd_rand::max()); }

    /// Over the whole of a narrow range; or else by factors of up to 30 either way, or by scales about zero.
    static void scatter(FreeValue& unknown, double share) {
        const bool hasSize =
            std::abs(unknown.value) > 0.01 * unknown.scale && std::abs(unknown.value) < 100 * unknown.scale;
        const double value =
            unknown.max - unknown.min < 100 * unknown.scale ? std::lerp(unknown.min, unknown.max, share)
            : hasSize                                       ? unknown.value * std::pow(30, 2 * share - 1)
                      : unknown.value + unknown.scale * (unknown.value <= unknown.min ? std::pow(30, 2 * share - 1)
                                                                                      : 4 * share - 2);
        unknown.value = std::clamp(value, unknown.min, unknown.max);
    }

    const Misfit& m_misfit;
    std::vector<DataPoint> m_points;
    ResidualFunction m_function;
    Minimum m_best;
    std::minstd_rand m_random;
};

/// Among very many points, a sample leads nearly all the way for a fraction of the cost. False if they are few.
bool descendOnSample(const Misfit& misfit, FreeValues& unknowns) {
    constexpr std::size_t sampled = 3000;
    if (misfit.points().size() < 3 * sampled) {
        return false;
    }
    const std::vector<DataPoint> sample = someOf(misfit.points(), sampled);
    descend(misfit.over(sample, 1e-9), unknowns, {.mostSteps = 10, .leastGain = 1e-6});
    return true;
}

/// What the data says nothing of stays as the user had it.
void restoreIdleValues(const Misfit& misfit, FreeValues& unknowns) {
    for (std::size_t i = 0; i < unknowns.size(); ++i) {
        FreeValues restored = unknowns;
        restored[i] = misfit.start()[i];
        if (restored[i].value != unknowns[i].value && !misfit.tellsApart(unknowns, restored) &&
            !misfit.dependsOn(restored, i)) {
            unknowns = restored;
        }
    }
}

} // namespace

Minimum searchMinimum(const Misfit& misfit, const std::function<void(double)>& onProgress) {
    Search search(misfit);
    search.tryStarts({misfit.start()});
    for (int round = 0; round < 3 && !misfit.start().empty() && !search.isConvincing(); ++round) {
        onProgress(0.25 + 0.15 * round);
        const double before = search.best().sumOfSquares;
        search.tryStarts(search.scatteredStarts());
        if (search.best().sumOfSquares > 0.9 * before) {
            break;
        }
    }
    onProgress(0.7);
    Minimum best{search.best().unknowns, HUGE_VAL};
    restoreIdleValues(misfit, best.unknowns);
    descendOnSample(misfit, best.unknowns);
    // A descent may stall on a bound or at an impact, and get further when it is begun afresh.
    for (int round = 0; round < 5; ++round) {
        misfit.rescale(best.unknowns);
        const double before = std::exchange(best.sumOfSquares, descend(misfit.overAll(), best.unknowns, {}));
        if (!isRealGain(misfit, before, best.sumOfSquares)) {
            break;
        }
        onProgress(0.85 + 0.03 * round);
    }
    restoreIdleValues(misfit, best.unknowns);
    return best;
}

bool canImprove(const Misfit& misfit, double sumAtStart) {
    if (FreeValues sampled = misfit.start(); descendOnSample(misfit, sampled)) {
        const std::optional<Residuals> residuals = misfit.overAll()(sampled);
        if (residuals && isRealGain(misfit, sumAtStart, sumOfSquares(*residuals))) {
            return true;
        }
    }
    FreeValues unknowns = misfit.start();
    return isRealGain(misfit, sumAtStart, descend(misfit.overAll(), unknowns, {.mostSteps = 2, .leastGain = 1e-6}));
}

double neighbourCorrelation(std::span<const DataPoint> points, const Residuals& residuals) {
    std::map<std::size_t, double> last;
    double products = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        products += std::exchange(last[points[i].match], residuals[i]) * residuals[i];
    }
    return products == 0 ? 0 : products / sumOfSquares(residuals);
}

} // namespace impetus
