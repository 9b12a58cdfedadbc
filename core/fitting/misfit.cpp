#include "core/fitting/misfit.h"

#include "core/edit/formulas.h"
#include "core/io/number_text.h"
#include "core/measured/stretch.h"
#include "core/quantities/gauge.h"
#include "core/schema/data_keys.h"
#include "core/simulation/stepper.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace impetus {
namespace {

constexpr double probingTolerance = 1e-9;

Scene physicsOf(const Scene& scene, std::size_t lane, double duration) {
    Scene own = applyLaneSettings(scene, lane);
    // A formula that uses the duration keeps the old one.
    replaceParameter(own, "duration", numberText(std::exchange(own.duration, duration)));
    const bool cannotSlip = scene.lanes[lane].friction == FrictionModel::NoSlip;
    own.lanes = {{.integrator = std::string(automaticId),
                  .dt = duration,
                  .friction = cannotSlip ? FrictionModel::NoSlip : FrictionModel::Coulomb}};
    own.notes = own.until = {};
    own.sliders = {};
    own.view = {.figure = {.units = scene.view.figure.units}};
    own.formulas = {};
    own.data = {};
    return own;
}

/// With one of them moved on by a step, or back if there is no room.
FreeValues nudged(FreeValues unknowns, std::size_t index, double step) {
    FreeValue& moved = unknowns[index];
    moved.value = moved.value + step <= moved.max ? moved.value + step : std::max(moved.min, moved.value - step);
    return unknowns;
}

/// An angle that winds must be read several times a turn, however far apart the measurements are.
bool advanceTo(double time, Stepper& stepper, State& state, double longest, const std::function<void()>& look) {
    while (time - state.time > 1e-12 * time) {
        std::optional<State> next = stepper.stepUpTo(state, std::min(time, state.time + longest));
        if (!next) {
            return false;
        }
        state = std::move(*next);
        look();
    }
    return true;
}

} // namespace

Misfit::Misfit(const Scene& scene, std::size_t lane, StopToken stop)
    : m_matches(scene.data.matches), m_stop(std::move(stop)) {
    const DataStretch stretch = stretchOf(scene.data);
    m_origin = stretch.origin;
    for (const CountedColumn& counted : stretch.fitted()) {
        const double mean = std::accumulate(counted.values.begin(), counted.values.end(), 0.0) /
                            static_cast<double>(counted.values.size());
        for (std::size_t i = 0; i < counted.times.size(); ++i) {
            m_points.push_back({counted.times[i], counted.values[i],
                                static_cast<std::size_t>(counted.match - scene.data.matches.data())});
            m_spread += (counted.values[i] - mean) * (counted.values[i] - mean);
        }
    }
    if (m_points.size() <= scene.data.free.size() || stretch.end <= m_origin) {
        throw InputError(
            m_points.empty() ? "No measured value in the stretch of time is matched to a quantity of the scene."
            : stretch.end <= m_origin ? "No measured value comes after the scene's start."
                                      : "There are " + std::to_string(m_points.size()) +
                                            " measured values in the stretch of time, and a fit needs more than the " +
                                            std::to_string(scene.data.free.size()) + " that are free.");
    }
    std::ranges::stable_sort(m_points, {}, &DataPoint::time);
    m_fewPoints = someOf(m_points, 60);
    m_spread = std::sqrt(m_spread / static_cast<double>(m_points.size()));
    m_spread = m_spread > 0 ? m_spread : std::max(1e-30, std::abs(m_points.front().value));
    m_scene = physicsOf(scene, lane, stretch.end - m_origin);

    for (const std::string& path : scene.data.free) {
        const std::optional<DataKey> key = findDataKey(scene.data, path);
        const std::optional<double> value = !key                          ? numberAt(m_scene, path)
                                            : key->key == DataKey::Origin ? m_origin
                                                                          : m_matches[key->match].offset;
        if (value && !(key && key->key == DataKey::Direction)) {
            m_paths.push_back(path);
            const auto slider = std::ranges::find(scene.sliders, path, &Slider::path);
            m_start.push_back({.value = *value,
                               .min = -1e30,
                               .max = 1e30,
                               .usual = slider == scene.sliders.end()
                                            ? std::nullopt
                                            : std::optional(std::pair(slider->min, slider->max))});
        }
    }
    const Run first = run(m_start, m_fewPoints, 1e-10);
    m_warning = first.warning;
    if (!first.residuals) {
        throw InputError(
            "The scene gives no finite value for all the measured times, so there is nothing to start a fit from. " +
            (first.warning ? warningText("Its run", *first.warning)
                           : "Check the matched formula, and try other starting values."));
    }
    m_mostEvaluations = 100 * first.evaluations + 200'000;
    for (std::size_t i = 0; i < m_start.size(); ++i) {
        findBounds(i);
    }
    rescale(m_start);
}

std::optional<Scene> Misfit::sceneAt(const FreeValues& unknowns) const {
    Scene scene = m_scene;
    scene.data.matches = m_matches;
    DataRun timing{.origin = m_origin};
    try {
        for (std::size_t i = 0; i < unknowns.size(); ++i) {
            if (const std::optional<DataKey> key = findDataKey(scene.data, m_paths[i])) {
                (key->key == DataKey::Origin ? *timing.origin : scene.data.matches[key->match].offset) =
                    unknowns[i].value;
            } else {
                setPath(scene, m_paths[i], unknowns[i].value);
            }
        }
    } catch (const InputError&) {
        return std::nullopt;
    }
    Measurements data = std::exchange(scene.data, {});
    if (validate(scene)) {
        return std::nullopt;
    }
    data.runs = {timing};
    scene.data = std::move(data);
    return scene;
}

Misfit::Run Misfit::run(const FreeValues& unknowns, std::span<const DataPoint> points, double tolerance) const {
    std::optional<Scene> scene = sceneAt(unknowns);
    if (!scene) {
        return {};
    }
    scene->lanes.front().tolerance = tolerance;
    const auto model = std::make_shared<const Model>(*scene, 0);
    std::vector<std::optional<Gauge>> gauges(m_matches.size());
    std::vector<Swings> swings(m_matches.size());
    std::vector<std::size_t> winding;
    for (const DataPoint& point : points) {
        if (!gauges[point.match] &&
            gauges[point.match].emplace(*model, m_matches[point.match].formula).uses(Quantity::Winds)) {
            winding.push_back(point.match);
        }
    }
    Stepper stepper(model, m_stop);
    State state = stepper.start();
    const std::function<void()> look = [&] {
        for (const std::size_t match : winding) {
            gauges[match]->read(state, swings[match]);
        }
    };
    look();
    const double longest =
        winding.empty() ? HUGE_VAL
                        : std::max(m_scene.duration / static_cast<double>(m_points.size()), m_scene.duration / 5000);
    Residuals residuals;
    residuals.reserve(points.size());
    for (const DataPoint& point : points) {
        // Before its start, the scene waits as it is.
        const bool arrives =
            !model->tangle() && advanceTo(point.time - *scene->data.runs.front().origin, stepper, state, longest, look);
        if (m_stop.isRequested()) {
            throw FitStopped();
        }
        residuals.push_back(scene->data.matches[point.match].inScene(point.value) -
                            gauges[point.match]->read(state, swings[point.match]));
        if (!arrives || !(std::abs(residuals.back()) < 1e100) ||
            state.effort.evaluations > m_mostEvaluations + 100 * state.step) {
            return {.warning = warningOf(*model, state, Outcome::Stepped)};
        }
    }
    return {std::move(residuals), warningOf(*model, state, Outcome::Stepped), state.effort.evaluations};
}

ResidualFunction Misfit::over(std::span<const DataPoint> points, double tolerance) const {
    return [this, points, tolerance](const FreeValues& unknowns) { return run(unknowns, points, tolerance).residuals; };
}

/// A parameter has no range of its own, but the keys that it feeds have. So the bounds are where the scene is refused.
void Misfit::findBounds(std::size_t index) {
    FreeValue& unknown = m_start[index];
    const auto allows = [&](double value) {
        FreeValues trial = m_start;
        trial[index].value = value;
        return sceneAt(trial).has_value();
    };
    const std::optional<Target> target = findPath(m_scene, m_paths[index]);
    const Range range = target ? target->parameter->range : Range();
    const double size = unknown.value == 0 ? 1 : std::abs(unknown.value);
    const auto boundTowards = [&](double limit) {
        double good = unknown.value;
        double bad = std::clamp(limit, good - 1e9 * size, good + 1e9 * size);
        if (allows(bad)) {
            return bad;
        }
        for (const double round : {0.0, 1.0}) {
            if ((round - good) * (bad - round) >= 0 && allows(round) &&
                !allows(round + std::copysign(1e-12 * std::max(size, round), bad - good))) {
                return round;
            }
        }
        while (std::abs(bad - good) > 1e-12 * std::max(size, std::abs(good))) {
            const double middle = std::midpoint(good, bad);
            (allows(middle) ? good : bad) = middle;
        }
        return good;
    };
    unknown.isPositive = unknown.value > 0 && !allows(0) && allows(1e-9 * unknown.value);
    unknown.min = unknown.isPositive ? 1e-9 * unknown.value : boundTowards(range.min);
    unknown.max = boundTowards(range.max);
}

double Misfit::distanceBetween(const FreeValues& one, const FreeValues& other) const {
    const std::optional<Residuals> before = run(one, m_fewPoints, probingTolerance).residuals;
    std::optional<Residuals> after = run(other, m_fewPoints, probingTolerance).residuals;
    if (!before || !after) {
        return HUGE_VAL;
    }
    std::ranges::transform(*after, *before, after->begin(), std::minus());
    return std::sqrt(sumOfSquares(*after) / static_cast<double>(after->size()));
}

/// A value's own size serves, unless it happens to be near zero, or far from an origin that means nothing.
void Misfit::rescale(FreeValues& unknowns) const {
    const Residuals residuals = run(unknowns, m_fewPoints, probingTolerance).residuals.value_or(Residuals());
    const double muchToChange =
        std::max(m_spread, std::sqrt(sumOfSquares(residuals) / static_cast<double>(m_fewPoints.size())));
    for (std::size_t i = 0; i < unknowns.size(); ++i) {
        FreeValue& unknown = unknowns[i];
        const double size = std::abs(unknown.value);
        const bool isTime = m_paths[i] == DataKey().path();
        double step = 1e-3 * (isTime ? m_scene.duration : size);
        double effect = step > 0 ? distanceBetween(unknowns, nudged(unknowns, i, step)) : 0;
        if (effect < 1e-7 * muchToChange && size < 1 && !unknown.isPositive && !isTime) {
            step = 1e-3;
            effect = distanceBetween(unknowns, nudged(unknowns, i, step));
        }
        const double telling =
            effect > 1e-7 * muchToChange && std::isfinite(effect) ? step * muchToChange / effect : 1e3 * step;
        const double scale = isTime ? std::min(telling, m_scene.duration) : std::clamp(size, telling, 30 * telling);
        unknown.scale =
            unknown.isPositive ? size : std::min(scale, unknown.max > unknown.min ? unknown.max - unknown.min : scale);
    }
}

void Misfit::settleOffsets(FreeValues& unknowns, std::span<const DataPoint> points, Residuals& residuals) const {
    for (std::size_t match = 0; match < m_matches.size(); ++match) {
        const auto offset = std::ranges::find(m_paths, DataKey{DataKey::Offset, match}.path());
        if (offset == m_paths.end()) {
            continue;
        }
        const auto count = static_cast<double>(std::ranges::count(points, match, &DataPoint::match));
        double mean = 0;
        for (std::size_t i = 0; i < points.size(); ++i) {
            mean += points[i].match == match ? residuals[i] / count : 0;
        }
        for (std::size_t i = 0; i < points.size(); ++i) {
            residuals[i] -= points[i].match == match ? mean : 0;
        }
        unknowns[offset - m_paths.begin()].value -= mean;
    }
}

bool Misfit::dependsOn(const FreeValues& unknowns, std::size_t index) const {
    return tellsApart(unknowns, nudged(unknowns, index, 0.3 * unknowns[index].scale));
}

bool Misfit::tellsApart(const FreeValues& one, const FreeValues& other) const {
    return distanceBetween(one, other) > 1e-6 * m_spread;
}

std::vector<DataPoint> someOf(std::span<const DataPoint> points, std::size_t most) {
    if (points.size() <= most) {
        return {points.begin(), points.end()};
    }
    std::vector<DataPoint> some;
    for (std::size_t i = 0; i < most; ++i) {
        const auto count = static_cast<double>(i);
        const double place = (count + std::fmod(count * count * std::numbers::phi, 1.0)) / static_cast<double>(most);
        some.push_back(points[i + 1 == most ? points.size() - 1
                                            : static_cast<std::size_t>(place * static_cast<double>(points.size()))]);
    }
    return some;
}

} // namespace impetus
