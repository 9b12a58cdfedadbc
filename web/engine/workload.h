#pragma once

#include "core/view/figures/chart_catalogue.h"

namespace impetus::web {

/// All that must be computed for a scene: its lanes, their answers, and the runs that some charts need.
/// A browser's worker has no threads, and hears nothing while it works. So the engine on show works only in slices,
/// and what cannot be sliced is left to a second engine, which takes its place when it has finished.
class Workload {
public:
    void setScene(Scene shown);

    /// Works for about so long on the lanes, and once they have ended tries the rest for as long, unless `lanesOnly`.
    void advance(std::chrono::microseconds slice, bool lanesOnly);
    /// Whether more slices would get further.
    bool canAdvance() const { return m_canAdvance; }
    void finish();
    bool isFinished() const { return m_isFinished; }

    /// Null at first, and then perhaps partial, or of an earlier scene.
    const std::shared_ptr<const Results>& results() const { return m_results; }
    const std::vector<Chart>& charts() const { return m_charts; }
    /// The study and the survey of a chart.
    void supply(ChartSource& source, std::size_t chart) const;

private:
    struct ChartRuns {
        Scene subject;
        Surveyed found;
        bool isDone = false;
    };

    /// False if it was stopped.
    bool runForCharts(const StopToken& stop);

    Scene m_scene;
    std::vector<Chart> m_charts;
    std::shared_ptr<const Results> m_results;
    std::shared_ptr<const ConvergenceStudy> m_study;
    std::vector<ChartRuns> m_surveys;
    bool m_canAdvance = false;
    bool m_isFinished = false;
};

} // namespace impetus::web
