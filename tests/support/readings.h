#pragma once

#include "core/analysis/runs/physics_view.h"
#include "core/analysis/runs/samples.h"

namespace impetus::test {

/// Any formula along one lane of a scene, as a chart in the window would read it.
class Readings {
public:
    explicit Readings(const Scene& scene, std::size_t lane = 0)
        : m_results(computeResults(shownScene(scene), {.answers = false})), m_lane(lane) {}

    Samples of(std::string_view formula) const { return laneSamples(lane(), formula); }
    double first(std::string_view formula) const { return of(formula).front().y; }
    double last(std::string_view formula) const { return of(formula).back().y; }
    /// At the first row that is not before a time.
    double at(double time, std::string_view formula) const {
        const Samples all = of(formula);
        return std::ranges::lower_bound(all.begin(), all.end() - 1, time - 1e-9, {}, &Sample::x)->y;
    }
    Sample peak(std::string_view formula) const { return std::ranges::max(of(formula), {}, &Sample::y); }
    double most(std::string_view formula) const { return peak(formula).y; }
    /// The farthest that it gets from zero.
    double worst(const std::string& formula) const { return most("abs(" + formula + ")"); }
    const LaneResult& lane() const { return m_results->lanes[m_lane]; }

private:
    std::shared_ptr<const Results> m_results;
    std::size_t m_lane;
};

} // namespace impetus::test
