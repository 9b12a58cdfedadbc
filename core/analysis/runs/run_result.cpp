#include "core/analysis/runs/run_result.h"

#include "core/base/text/message.h"
#include "core/physics/simulation/lane_rows.h"
#include "core/physics/simulation/lane_walk.h"
#include "core/scene/schema/unit_names.h"

namespace impetus::analysis {
namespace {

/// Follows one formula through a run. With `sign` -1 its least value counts as the peak.
class PeakSearch {
public:
    PeakSearch(const std::shared_ptr<const Model>& model, const std::string& formula, const Sweep& sweep)
        : m_model(model), m_gauge(*model, formula), m_sign(sweep.result == "min" ? -1 : 1), m_after(sweep.after) {}

    /// `from` is a state from which the frame before this one can be reached again.
    void look(const Frame& frame, const std::shared_ptr<const State>& from) {
        const double earlier = std::exchange(m_last, m_gauge.read(frame, m_swings));
        if (m_lastTime >= m_after && m_last != earlier) {
            const bool wasRising = std::exchange(m_isRising, m_sign * m_last > m_sign * earlier);
            if (wasRising && !m_isRising) {
                m_crests.push_back(m_sign * earlier);
            }
            m_trough = std::min(m_trough, m_sign * m_last);
        }
        if (m_peak && m_peak->to <= m_peak->time) {
            m_peak->to = frame.time;
        }
        if (frame.time >= m_after && std::isfinite(m_last) && (!m_peak || m_sign * m_last > m_peak->value)) {
            m_peak = {m_sign * m_last, std::max(m_after, m_lastTime), frame.time, frame.time, from, m_swings};
        }
        m_lastTime = frame.time;
        m_size = std::fmax(m_size, std::abs(m_last));
    }

    double last() const { return m_last; }
    double size() const { return m_size; }

    /// A sentence on why the peak is not that of a settled motion. Empty if it is, or if none was asked for.
    std::string whyUnsettled(const std::string& after) const {
        const double swing = m_peak ? m_peak->value - m_trough : 0;
        if (m_after == 0 || !m_peak || !(swing > 1e-3 * std::abs(m_peak->value))) {
            return {};
        }
        if (m_crests.empty()) {
            return say("The run passes no peak after {time}, so it needs a longer duration.", after);
        }
        const auto middle = m_crests.begin() + std::ssize(m_crests) / 2;
        const double early = *std::max_element(m_crests.begin(), std::max(middle, m_crests.begin() + 1));
        const double late = *std::max_element(middle, m_crests.end());
        return m_peak->value - std::min(early, late) > 0.02 * swing ? say("The run has not settled by {time}.", after)
                                                                    : "";
    }

    /// A golden-section search between the peak's neighbours, on the method's own results. It gives (time, value).
    Vec2 locate(const StopToken& stop) const {
        if (!m_peak) {
            return {NAN, NAN};
        }
        Stepper stepper(m_model, stop);
        Vec2 best{NAN, -HUGE_VAL};
        const auto at = [&](double time) {
            const double value = valueAt(stepper, time);
            if (std::isfinite(value) && value > best.y) {
                best = {time, value};
            }
            return value;
        };
        constexpr double golden = std::numbers::phi - 1;
        Vec2 ends{m_peak->from, m_peak->to};
        std::ranges::for_each(std::array{ends.x, m_peak->time, ends.y}, at);
        double inner = std::lerp(ends.x, ends.y, golden);
        double innerValue = at(inner);
        // The inner point is always the nearer to ends.y.
        for (int round = 0; round < 32; ++round) {
            const double other = std::lerp(ends.y, ends.x, golden);
            if (const double value = at(other); value > innerValue) {
                ends.y = std::exchange(inner, other);
                innerValue = value;
            } else {
                ends = {ends.y, other};
            }
        }
        return {best.x, m_sign * best.y};
    }

private:
    double valueAt(Stepper& stepper, double time) const {
        std::optional<State> state = *m_peak->start;
        while (m_model->timeAt(state->step + 1) <= time && stepper.step(*state) == Outcome::Stepped) {
        }
        if (time - state->time > 1e-9 * m_model->lane().dt && !state->hasEnded) {
            state = stepper.stepUpTo(*state, time);
        }
        Swings swings = m_peak->swings;
        return state ? m_sign * m_gauge.read(*state, swings) : NAN;
    }

    struct Peak {
        double value;
        /// Its own time, between those of the frames on either side.
        double from;
        double time;
        double to;
        std::shared_ptr<const State> start;
        Swings swings;
    };

    std::shared_ptr<const Model> m_model;
    Gauge m_gauge;
    double m_sign;
    double m_after;
    Swings m_swings;
    double m_last = 0;
    double m_lastTime = 0;
    double m_size = 0;
    std::optional<Peak> m_peak;
    /// From the time `after` on.
    std::vector<double> m_crests;
    double m_trough = HUGE_VAL;
    bool m_isRising = false;
};

std::string doubtOf(const LaneWalk& walk, const Sweep& sweep, bool hasValues, bool isTimed = false) {
    const Scene& scene = walk.model().scene();
    const std::string end = amountText(scene.view.figure.units, walk.state().time, "s", 4);
    if (std::optional<Warning> warning = walk.warning()) {
        warning->remedy.clear();
        return warningText({}, *warning);
    }
    if (walk.state().time < sweep.after) {
        return say("The run ends at {time}, before its result is to be taken.", end);
    }
    if (!hasValues) {
        return say("The run gives the formula no finite value.");
    }
    const bool isCutShort = sweep.result == "final" && !scene.until.empty() && !walk.state().hasEnded && !isTimed;
    return isCutShort ? say("The run reaches its duration, {time}, before {condition}.", end, scene.until) : "";
}

/// The mean time between the instants at which each formula rises through zero.
RunResult periodsOf(const std::shared_ptr<const Model>& model, const std::vector<std::string>& formulas,
                    const Sweep& sweep, const StopToken& stop) {
    RunResult result;
    for (const std::string& formula : formulas) {
        std::vector<double> rises;
        const auto note = [&](const Frame& frame, std::span<const double> /*values*/) {
            if (frame.time >= sweep.after) {
                rises.push_back(frame.time);
            }
        };
        LaneRows rows(model, {.when = formula}, note, stop);
        while (rows.step(model->scene().duration)) {
        }
        const bool hasPeriod = rises.size() > 1 && !rows.walk().hasFailed();
        result.values.push_back(hasPeriod ? (rises.back() - rises.front()) / static_cast<double>(rises.size() - 1)
                                          : NAN);
        if (result.doubt.empty()) {
            result.doubt = doubtOf(rows.walk(), sweep, true);
        }
        if (result.doubt.empty() && !hasPeriod) {
            result.doubt = say(
                "{formula} does not rise through zero twice, so it has no period. Use a velocity, or lengthen the run.",
                formula);
        }
    }
    return result;
}

} // namespace

RunResult resultOfRun(const std::shared_ptr<const Model>& lane, const std::vector<std::string>& formulas,
                      const Sweep& sweep, const StopToken& stop, std::optional<double> at) {
    const std::shared_ptr<const Model> model = Model::readyFor(lane, formulas);
    if (sweep.result == "period") {
        return periodsOf(model, formulas, sweep, stop);
    }
    LaneWalk walk(model, InnerFrames::AtEventsAndOwnSteps, stop);
    std::vector<PeakSearch> searches;
    auto before = std::make_shared<const State>(walk.state());
    for (const std::string& formula : formulas) {
        searches.emplace_back(model, formula, sweep).look(walk.state(), before);
    }
    while (walk.step(std::min(model->scene().duration, at.value_or(HUGE_VAL)))) {
        forEachFrameIn(walk.taken(), [&](const Frame& frame) {
            for (PeakSearch& search : searches) {
                search.look(frame, before);
            }
        });
        before = std::make_shared<const State>(walk.state());
    }
    RunResult result;
    for (const PeakSearch& search : searches) {
        const bool hasResult = !walk.hasFailed() && walk.state().time >= sweep.after;
        const auto [time, value] = !hasResult                ? Vec2{NAN, NAN}
                                   : sweep.result == "final" ? Vec2{walk.state().time, search.last()}
                                                             : search.locate(stop);
        result.values.push_back(std::isfinite(value) ? value : NAN);
        result.times.push_back(time);
        result.sizes.push_back(search.size());
    }
    result.isIndeterminate = std::ranges::any_of(
        formulas, [&](const std::string& formula) { return Gauge(*model, formula).isIndeterminateIn(walk.state()); });
    result.doubt =
        doubtOf(walk, sweep, std::ranges::none_of(result.values, [](double value) { return std::isnan(value); }),
                at.has_value());
    const std::string after = amountText(model->scene().view.figure.units, sweep.after, "s", 4);
    for (const PeakSearch& search : searches) {
        result.doubt = result.doubt.empty() && sweep.result != "final" ? search.whyUnsettled(after) : result.doubt;
    }
    return result;
}

} // namespace impetus::analysis
