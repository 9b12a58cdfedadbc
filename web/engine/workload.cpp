#include "web/engine/workload.h"

namespace impetus::web {

namespace {

/// A step that takes longer is left to the other engine.
constexpr std::chrono::milliseconds longestStall(250);

} // namespace

void Workload::setScene(Scene shown) {
    if (studiedPart(shown) != studiedPart(m_scene)) {
        m_study = nullptr;
    }
    m_scene = std::move(shown);
    if (std::exchange(m_charts, chartsOf(m_scene)) != m_charts) {
        m_surveys.assign(m_charts.size(), {});
    }
    for (std::size_t i = 0; i < m_charts.size(); ++i) {
        ChartRuns& runs = m_surveys[i];
        if (needsSurvey(m_charts[i]) &&
            std::exchange(runs.subject, surveyedPart(m_scene, m_charts[i])) != runs.subject) {
            runs.found = {runs.found.points, true};
            runs.isDone = false;
        }
    }
    m_canAdvance = true;
    m_isFinished = false;
}

void Workload::advance(std::chrono::microseconds slice, bool lanesOnly) {
    const StopSource stall({}, longestStall);
    const auto results =
        computeResults(m_scene, {.previous = m_results, .stop = stall.token(), .answers = !lanesOnly, .slice = slice});
    if (results) {
        m_results = results;
    }
    m_canAdvance = results && results->isUnderWay();
    m_isFinished = results && results->complete && !lanesOnly && runForCharts(StopSource({}, slice).token());
}

void Workload::finish() {
    m_results = computeResults(m_scene, {.previous = m_results});
    m_isFinished = runForCharts({});
    m_canAdvance = false;
}

void Workload::supply(ChartSource& source, std::size_t chart) const {
    source.study = m_study;
    source.survey = m_surveys[chart].found;
}

bool Workload::runForCharts(const StopToken& stop) {
    if (!m_study && std::ranges::count(m_charts, ChartNeed::Study, needOf) > 0) {
        if (std::optional<ConvergenceStudy> study = studyConvergence(m_scene, stop)) {
            m_study = std::make_shared<const ConvergenceStudy>(std::move(*study));
        } else {
            return false;
        }
    }
    const ChartRuns* patch = nullptr;
    for (std::size_t i = 0; i < m_charts.size(); ++i) {
        ChartRuns& runs = m_surveys[i];
        if (runs.isDone || !needsSurvey(m_charts[i])) {
            continue;
        }
        try {
            // The charts of a patch share their runs.
            if (isOfPatch(m_charts[i]) && patch != nullptr) {
                runs.found = patch->found;
            } else if (std::optional<Survey> survey = surveyOf(runs.subject, runs.subject.view.charts.front(), stop)) {
                runs.found = {std::make_shared<const Survey>(std::move(*survey))};
            } else {
                return false;
            }
        } catch (const InputError& error) {
            runs.found = {.failure = error.what()};
        }
        runs.isDone = true;
        patch = isOfPatch(m_charts[i]) ? &runs : patch;
    }
    return true;
}

} // namespace impetus::web
