#include "core/analysis/runs/descent.h"

#include "core/analysis/recording/recording.h"
#include "core/physics/simulation/stepper.h"
#include "core/scene/methods/catalogue.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/result_columns.h"

#include <limits>

namespace impetus::analysis {
namespace {

constexpr long long fewestSteps = 4;
constexpr int mostHalvings = 16;
/// For one curve, as workOf() counts it: about a second.
constexpr double curveWork = 1e7;
constexpr std::size_t enoughPoints = 10;
constexpr std::size_t mostPoints = 13;
constexpr std::size_t fittedPoints = 4;
/// A slope needs so many points, whose steps differ by this factor, and whose errors are under this share of the
/// motion.
constexpr std::size_t fewestFitted = 3;
constexpr double leastRange = 3;
constexpr double largestTelling = 0.2;

double slopeBetween(const ConvergencePoint& coarse, const ConvergencePoint& fine) {
    return std::log(coarse.error / fine.error) / std::log(coarse.dt / fine.dt);
}

/// By least squares, on log scales. Empty unless each point agrees with it. An adaptive method's are more scattered.
std::optional<double> slopeOfLine(std::span<ConvergencePoint* const> points, bool isAdaptive) {
    const auto placeOf = [](const ConvergencePoint* point) {
        return Vec2{std::log(point->dt), std::log(point->error)};
    };
    Vec2 mean;
    for (const ConvergencePoint* point : points) {
        mean += placeOf(point) / static_cast<double>(points.size());
    }
    Vec2 moments;
    for (const ConvergencePoint* point : points) {
        moments += (placeOf(point).x - mean.x) * (placeOf(point) - mean);
    }
    const double slope = moments.y / moments.x;
    for (std::size_t i = 1; i < points.size(); ++i) {
        if (!(std::abs(slopeBetween(*points[i - 1], *points[i]) - slope) <
              (isAdaptive ? 0.25 : 0.08) * std::max(slope, 0.1))) {
            return std::nullopt;
        }
    }
    return points.front()->dt >= leastRange * points.back()->dt ? std::optional(slope) : std::nullopt;
}

class Descent {
public:
    Descent(Scene scene, const Yardstick& yardstick, ConvergenceCurve& curve, std::atomic<double>& progress)
        : m_scene(withDuration(std::move(scene), yardstick.span)), m_yardstick(yardstick), m_curve(curve),
          m_errorOrder(methodOf(m_scene.lanes[curve.lane]).errorOrder), m_adaptive(m_errorOrder > 0),
          m_progress(progress) {}

    void run(const StopToken& stop) {
        std::vector<ConvergencePoint>& points = m_curve.points;
        std::size_t close = 0;
        bool floored = false;
        for (int halving = 0; halving <= (m_adaptive ? std::min(mostHalvings, 35 / m_errorOrder) : mostHalvings) &&
                              (close < enoughPoints || (close < mostPoints && isBending())) && !floored;
             ++halving) {
            const std::optional<ConvergencePoint> point = measure(halving, stop);
            if (!point) {
                break;
            }
            if (!std::isfinite(point->error)) {
                points.clear();
                close = 0;
            } else if (points.empty() || point->dt < points.back().dt) {
                points.push_back(*point);
                close = point->error < 0.5 * m_yardstick.travel ? close + 1 : 0;
                if (hasLevelledOff()) {
                    m_foundFloor = point->error;
                }
                floored = isOnFloor(*point) && points.size() >= fittedPoints;
            }
        }
        // Steps so long that the error is as large as the motion say nothing of the order.
        const std::size_t kept = std::min(points.size(), std::max(close, fittedPoints));
        points.erase(points.begin(), points.end() - static_cast<std::ptrdiff_t>(kept));
        fit();
    }

    /// The order is that between the two finest runs whose errors can be measured.
    void replay(const StopToken& stop) {
        Lane& lane = m_scene.lanes[m_curve.lane];
        std::vector<DataRun> runs = std::move(lane.runs);
        std::ranges::sort(runs, std::greater(), [](const DataRun& run) { return stepOf(run); });
        std::vector<ConvergencePoint>& points = m_curve.points;
        std::string why;
        bool wasRounded = false;
        for (const DataRun& run : runs) {
            // The error of a part of the run would flatter it.
            if (endsBefore(run, m_yardstick.span)) {
                why = say("{file} ends too soon", run.name);
                continue;
            }
            lane.runs = {run};
            m_work = -HUGE_VAL;
            std::optional<ConvergencePoint> point = measure(stop);
            if (!point || !std::isfinite(point->error)) {
                continue;
            }
            point->dt = stepOf(run);
            point->fitted = true;
            const bool isRounded = std::ranges::any_of(run.columns, [&](const DataColumn& column) {
                return point->error < 2 * lastDigitOf(column.values.all());
            });
            why = isRounded && why.empty() ? say("its numbers have too few digits") : why;
            if (!std::exchange(wasRounded, isRounded) && !isRounded && !points.empty() && !isOnFloor(*point) &&
                !isOnFloor(points.back()) && point->dt < points.back().dt) {
                m_curve.slope = point->order = slopeBetween(points.back(), *point);
            }
            points.push_back(*point);
        }
        if (!m_curve.slope) {
            m_curve.note = !why.empty()        ? why
                           : points.size() < 2 ? say("it needs files at two steps or more")
                                               : m_yardstick.whyOnFloor();
        }
    }

private:
    /// Whether a term of higher order still rules some of the points that would be fitted.
    bool isBending() const {
        const auto last = std::span(m_curve.points).last(fittedPoints + 1);
        const auto slope = [&](std::size_t i) { return slopeBetween(last[i], last[i + 1]); };
        return !m_adaptive && !m_yardstick.touches && std::abs(slope(0) - slope(fittedPoints - 1)) > 0.1;
    }

    /// A motion that magnifies its round-off, as an orbit does, has a higher floor than was reckoned, and so has one
    /// whose events are located to a tolerance. It shows as a break in the slope.
    bool hasLevelledOff() const {
        const std::vector<ConvergencePoint>& points = m_curve.points;
        const std::size_t count = points.size();
        const double order = methodOf(m_scene.lanes[m_curve.lane]).order;
        const Model& model = *m_yardstick.answer->model;
        const double located = model.canCollide() || !model.switches().empty() ? 1e-8 * m_yardstick.reach : 0;
        return !m_adaptive && count > 2 &&
               points.back().error < located + 100 * m_yardstick.roundOffAfter(m_yardstick.span / points.back().dt) &&
               slopeBetween(points[count - 2], points[count - 1]) <
                   0.75 * std::min(order, slopeBetween(points[count - 3], points[count - 2]));
    }

    bool isOnFloor(const ConvergencePoint& point) const {
        return point.error <= std::max(m_foundFloor, m_yardstick.floorFor(m_yardstick.span / point.dt));
    }

    /// The error is infinite if the run diverged. Empty if it was stopped, or the work has run out.
    std::optional<ConvergencePoint> measure(int halving, const StopToken& stop) {
        const long long steps = fewestSteps << (m_adaptive ? 0 : halving);
        Lane& lane = m_scene.lanes[m_curve.lane];
        lane.dt = m_yardstick.span / static_cast<double>(steps);
        // That halves an adaptive step.
        lane.tolerance = std::ldexp(1e-3, -m_errorOrder * halving);
        return measure(stop);
    }

    std::optional<ConvergencePoint> measure(const StopToken& stop) {
        const auto model = std::make_shared<const Model>(m_scene, m_curve.lane);
        Stepper stepper(model, stop);
        State state = stepper.start();
        StepLog log{.spareFrames = std::numeric_limits<std::size_t>::max()};
        // A student may have begun in the wrong place.
        double error = model->replay() != nullptr ? distanceBetween(*model, state, model->firstFrame()) : 0;
        std::size_t taken = 0;
        while ((state.step < model->stepCount() || isFailure(state.stoppedBy)) && std::isfinite(error)) {
            const double work = m_work + workOf(*model, state);
            m_progress = std::max(m_progress.load(), std::min(1.0, work / curveWork));
            if (stop.isRequested() || work > curveWork) {
                return std::nullopt;
            }
            if (stepper.step(state, m_adaptive ? &log : nullptr) != Outcome::Stepped) {
                error = std::numeric_limits<double>::infinity();
            } else {
                // An adaptive method's own steps lie between its rows.
                error = std::max(error, distanceBetween(*model, state, m_yardstick.answer->frameAt(state.time)));
                for (const Frame& frame : log.frames) {
                    error = std::max(error, errorIn(*model, frame, log));
                }
            }
            taken += std::max<std::size_t>(1, log.substeps.size());
        }
        m_work += workOf(*model, state);
        return ConvergencePoint{m_yardstick.span / static_cast<double>(taken), state.effort.evaluations, error};
    }

    /// Only of the bodies whose own results it holds. The others are interpolated.
    double errorIn(const Model& model, const Frame& frame, const StepLog& log) const {
        const auto result = log.results.find(frame.time);
        if (result == log.results.end()) {
            return 0;
        }
        const Frame truth = m_yardstick.answer->frameAt(frame.time);
        double error = model.equations() != nullptr ? distanceBetween(model, frame, truth) : 0;
        for (const int body : model.bodies().moving) {
            if ((result->second >> body & 1U) != 0) {
                error = std::max(error, distanceBetween(model, frame, truth, body));
            }
        }
        return error;
    }

    void fit() {
        std::vector<ConvergencePoint>& points = m_curve.points;
        std::vector<ConvergencePoint*> telling;
        bool anyIsLarge = false;
        // An inconsistent method's errors stay large, and that is what there is to show.
        const bool isConsistent = methodOf(m_scene.lanes[m_curve.lane]).order > 0;
        for (ConvergencePoint& point : points) {
            const bool isLarge = isConsistent && point.error > largestTelling * m_yardstick.travel;
            anyIsLarge = anyIsLarge || (isLarge && !isOnFloor(point));
            if (isOnFloor(point) || isLarge) {
                continue;
            }
            // An adaptive method's mean step may hardly change, and a slope over so short a run is noise.
            if (!telling.empty() && telling.back() + 1 == &point && telling.back()->dt > 1.6 * point.dt) {
                point.order = slopeBetween(*telling.back(), point);
            }
            telling.push_back(&point);
        }
        if (telling.size() < fewestFitted) {
            m_curve.note = points.size() < 2 && (points.empty() || !isOnFloor(points[0]))
                               ? say("it diverged, or took too long, at every step tried")
                           : anyIsLarge && !isOnFloor(points.back())
                               ? say("its errors are near the size of the motion at the steps that there was time for")
                           : telling.size() < 2 ? m_yardstick.whyOnFloor()
                                                : say("too few of its errors are large enough to measure");
            return;
        }
        // The last points tell most, but may already be bending towards the floor.
        for (const std::size_t leftOff : {0, 1}) {
            for (std::size_t count = std::min(telling.size() - leftOff, fittedPoints); count >= fewestFitted; --count) {
                const auto used = std::span(telling).first(telling.size() - leftOff).last(count);
                m_curve.slope = slopeOfLine(used, m_adaptive);
                if (m_curve.slope) {
                    std::ranges::for_each(used, [](ConvergencePoint* point) { point->fitted = true; });
                    return;
                }
            }
        }
        const auto last = std::span(telling).last(fewestFitted);
        m_curve.note = m_adaptive && last.front()->dt < leastRange * last.back()->dt
                           ? say("a tighter tolerance hardly shortens its steps, as when stability limits them")
                           : say("its errors do not lie on a line");
    }

    Scene m_scene;
    const Yardstick& m_yardstick;
    ConvergenceCurve& m_curve;
    int m_errorOrder;
    bool m_adaptive;
    double m_foundFloor = 0;
    double m_work = 0;
    std::atomic<double>& m_progress;
};

} // namespace

void descend(const Scene& scene, const Yardstick& yardstick, ConvergenceCurve& curve, std::atomic<double>& progress,
             const StopToken& stop) {
    Descent descent(scene, yardstick, curve, progress);
    scene.lanes[curve.lane].runs.empty() ? descent.run(stop) : descent.replay(stop);
    progress = 1;
}

} // namespace impetus::analysis
