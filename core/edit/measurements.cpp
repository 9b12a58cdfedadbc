#include "core/edit/measurements.h"

#include "core/analysis/physics_view.h"
#include "core/analysis/sweep.h"
#include "core/edit/snapping.h"
#include "core/io/number_text.h"
#include "core/measured/data_unit.h"
#include "core/measured/stretch.h"
#include "core/quantities/readers.h"
#include "core/quantities/scope.h"
#include "core/recording/watched_body.h"
#include "core/schema/data_keys.h"
#include "core/schema/key_formulas.h"
#include "core/schema/wording.h"
#include "core/simulation/stepper.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace impetus {
namespace {

/// The unit has the last word.
Meaning meaningOfColumn(const Heading& heading) {
    using enum Meaning;
    const Meaning named = meaningOf(heading.name);
    const std::map<std::string, Meaning> byUnit{{"m", Position},        {"m/s", named == Speed ? Speed : Velocity},
                                                {"m/s²", Acceleration}, {"rad", Angle},
                                                {"rad/s", Spin},        {"N", Force}};
    const auto known = byUnit.find(readUnit(heading.unit, named == Acceleration).value_or(DataUnit()).si);
    return named == Uncertainty || heading.unit.empty() ? named : known == byUnit.end() ? Unknown : known->second;
}

/// Whether a body sets off, or is first pushed, more sideways than up or down. What rests on the ground goes sideways.
bool movesSideways(const std::shared_ptr<const Model>& model, int body) {
    Stepper stepper(model);
    State state = stepper.start();
    const Vec2 start = state.bodies[body].position;
    Vec2 reach;
    while (state.step < std::min<long long>(model->stepCount(), 4000 / std::ssize(state.bodies)) &&
           stepper.step(state) == Outcome::Stepped) {
        const Vec2 moved = state.bodies[body].position - start;
        reach = {std::max(reach.x, std::abs(moved.x)), std::max(reach.y, std::abs(moved.y))};
    }
    return reach.x + 1e-9 >= reach.y;
}

/// The body that a column's name mentions; for Tracker's "mass B", the second that moves; or else the charted one.
int bodyMeantBy(const Model& model, const std::string& name) {
    const std::string words = ' ' + lowerCase(name) + ' ';
    const std::vector<int>& moving = model.bodies().moving;
    const auto named = std::ranges::find_if(moving, [&](int body) {
        const std::string& own = model.scene().bodies[body].name;
        return own.size() > 1 && words.find(' ' + lowerCase(own) + ' ') != std::string::npos;
    });
    if (named != moving.end()) {
        return *named;
    }
    const std::size_t letter = words.starts_with(" mass ") && words.size() > 8 && words[7] == ' '
                                   ? static_cast<std::size_t>(words[6] - 'a')
                                   : 0;
    return letter == 0 ? watchedBody(model.scene()) : letter < moving.size() ? moving[letter] : -1;
}

std::string quantityFor(Meaning meaning, char axis, bool isOnPendulum) {
    using enum Meaning;
    const std::map<Meaning, std::string> vectors{{Position, ""}, {Velocity, "v"}, {Acceleration, "a"}, {Force, "f"}};
    if (const auto vector = vectors.find(meaning); vector != vectors.end()) {
        return axis == 'z' ? "" : vector->second + axis;
    }
    return meaning == Speed                   ? "speed"
           : meaning == Angle                 ? (isOnPendulum ? "swing" : "angle")
           : meaning == Spin && !isOnPendulum ? "spin"
                                              : "";
}

double rangeOf(const TableColumn& column) {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (const double cell : column.cells.all()) {
        low = std::fmin(low, cell);
        high = std::fmax(high, cell);
    }
    return high - low;
}

/// The first slider, and how the measured body starts.
std::vector<std::string> likelyUnknowns(const Scene& scene) {
    std::vector<std::string> paths;
    const auto offer = [&](const std::string& path) {
        const std::optional<Target> target = findPath(scene, path);
        if (target && target->item.part != Part::Lane && target->item.part != Part::Scene &&
            formulaAt(scene, *target).empty() && std::ranges::count(paths, path) == 0 &&
            paths.size() < limits::freeValues) {
            paths.push_back(path);
        }
    };
    for (std::size_t i = 0; i < scene.sliders.size() && paths.empty(); ++i) {
        offer(scene.sliders[i].path);
    }
    for (const CountedColumn& counted : stretchOf(scene.data).fitted()) {
        const Expression formula = parseFormula(counted.match->formula);
        const std::string id = formula.name.size() == 2 ? formula.name.back() : "";
        if (id == "x" || id == "y") {
            offer(formula.name.front() + ".position_" + id);
        }
        if (id == "x" || id == "y" || id == "vx" || id == "vy") {
            offer(formula.name.front() + ".velocity_" + id.back());
        }
    }
    return paths;
}

bool isChartOfData(const Chart& chart) {
    return chart.id == "measured" || chart.id == "residuals";
}

} // namespace

std::vector<Match> guessMatches(const Scene& scene, const MeasuredTable& table) {
    const auto model = std::make_shared<const Model>(scene, 0);
    const int watched = watchedBody(scene);
    const char usualAxis = watched >= 0 && movesSideways(model, watched) ? 'x' : 'y';
    const auto axesOf = [&](Meaning meaning) {
        std::string axes;
        for (const TableColumn& column : table.columns) {
            const char axis = axisOf(column.heading.name);
            if (column.role == ColumnRole::Value && meaningOfColumn(column.heading) == meaning && axis != 0 &&
                axes.find(axis) == std::string::npos) {
                axes += axis;
            }
        }
        return axes.size();
    };
    std::vector<Match> matches;
    std::vector<std::pair<Meaning, double>> kinds;
    for (const TableColumn& column : table.columns) {
        const Heading& heading = column.heading;
        if (column.role != ColumnRole::Value || std::ranges::count(matches, heading.name, &Match::column) > 0) {
            continue;
        }
        const bool isFirstUnnamed =
            matches.empty() && heading.unit.empty() && meaningOf(heading.name) == Meaning::Unknown;
        const Meaning meaning = isFirstUnnamed ? Meaning::Position : meaningOfColumn(heading);
        const int body = bodyMeantBy(*model, heading.name);
        // A lone x is just the place along the motion. Beside both axes, a lone v is the speed.
        const char named = axesOf(meaning) > 1 ? axisOf(heading.name) : '\0';
        const bool isSize =
            named == 0 && (axesOf(meaning) > 1 || (meaning != Meaning::Position && axisOf(heading.name) == 0 &&
                                                   axesOf(Meaning::Position) > 1));
        const std::string id = body < 0 ? ""
                               : isSize
                                   ? (meaning == Meaning::Velocity || meaning == Meaning::Speed ? "speed" : "")
                                   : quantityFor(meaning, named != 0 ? named : usualAxis, isPendulum(*model, body));
        const std::string formula = id.empty() ? "" : formulaOf(scene, body, id);
        const bool isTaken = std::ranges::count(matches, formula, &Match::formula) > 0;
        // A picture's y runs downwards.
        matches.push_back({heading.name, isTaken ? "" : formula, false,
                           id == "y" && readUnit(heading.unit).value_or(DataUnit()).pixels > 0});
        kinds.emplace_back(matches.back().formula.empty() ? Meaning::Unknown : meaning, rangeOf(column));
    }
    using enum Meaning;
    for (const Meaning wanted : {Position, Angle, Velocity, Speed, Spin, Acceleration, Force}) {
        double widest = 0;
        for (const auto& [meaning, range] : kinds) {
            widest = std::max(widest, meaning == wanted ? range : 0);
        }
        // The sideways drift of a falling ball is noise, and no motion.
        for (std::size_t i = 0; i < matches.size(); ++i) {
            matches[i].isFitted = kinds[i].first == wanted && kinds[i].second >= 0.15 * widest;
        }
        if (std::ranges::any_of(matches, &Match::isFitted)) {
            break;
        }
    }
    return matches;
}

Measurements measurementsOf(const MeasuredFile& file, std::vector<Match> matches, const std::string& source) {
    Measurements data{.source = source};
    for (const MeasuredSeries& series : file.series) {
        const auto match = std::ranges::find(matches, series.column.name, &Match::column);
        if (match != matches.end() && !match->formula.empty()) {
            const auto run = std::ranges::find(data.runs, series.run, &DataRun::name);
            (run == data.runs.end() ? data.runs.emplace_back(DataRun{series.run}) : *run)
                .columns.push_back(series.column);
            if (std::ranges::count(data.matches, *match) == 0) {
                data.matches.push_back(*match);
            }
        }
    }
    if (data.runs.empty()) {
        throw InputError("Choose a quantity of the scene for at least one column.");
    }
    if (std::ranges::none_of(data.matches, &Match::isFitted)) {
        data.matches.front().isFitted = true;
    }
    return data;
}

void attachData(Scene& scene, Measurements data) {
    data.free = scene.data.free;
    std::erase_if(data.free, [&](const std::string& path) { return !findPath(scene, path); });
    scene.data = std::move(data);
    if (scene.data.free.empty()) {
        scene.data.free = likelyUnknowns(scene);
    }
    chartData(scene);
    lastAsLongAsData(scene);
}

void chartData(Scene& scene) {
    if (std::ranges::none_of(scene.view.charts, isChartOfData)) {
        // Ready-made charts are a click away, and one's own are work.
        std::erase_if(scene.view.charts, [](const Chart& chart) { return chart == Chart{chart.id}; });
        scene.view.charts.insert(scene.view.charts.begin(), {{"measured"}, {"residuals"}});
    }
}

void removeData(Scene& scene) {
    scene.data = {};
    std::erase_if(scene.view.charts, isChartOfData);
}

void lastAsLongAsData(Scene& scene) {
    const DataStretch stretch = stretchOf(scene.data);
    if (!stretch.columns.empty() && stretch.end > stretch.origin) {
        // 1.55 - 0.6 is to be 0.95, and not a rounding more or less.
        setPath(scene, "duration", decimalIn(numberText(stretch.end - stretch.origin, 12)).value());
    }
}

void chooseStretch(Scene& scene, double from, double to) {
    DataRun& run = scene.data.runs[scene.data.run];
    run.from = from;
    run.to = to;
    run.origin.reset();
    const DataStretch stretch = stretchOf(scene.data);
    const std::vector<CountedColumn> counted = stretch.fitted().empty() ? stretch.columns : stretch.fitted();
    if (counted.empty() || counted.front().times.front() >= stretch.end) {
        throw InputError("That stretch holds fewer than two measured values.");
    }
    run.from = counted.front().times.front();
    run.to = stretch.end;
    lastAsLongAsData(scene);
}

std::vector<std::string> fittablePaths(const Scene& scene) {
    std::vector<std::string> paths = sweepablePaths(scene);
    std::erase_if(paths, [&](const std::string& path) { return isNumerical(path); });
    auto place = std::ranges::find_if(
        paths, [&](const std::string& path) { return std::ranges::count(scene.sliders, path, &Slider::path) == 0; });
    for (const Slider& slider : scene.sliders) {
        if (slider.path.starts_with("*.")) {
            place = paths.insert(place, slider.path) + 1;
        }
    }
    for (const DataKey& key : dataKeysOf(scene.data)) {
        if (key.key == DataKey::Origin || scene.data.matches[key.match].isFitted) {
            place = paths.insert(place, key.path()) + 1;
        }
    }
    std::erase_if(paths, [&](const std::string& path) { return std::ranges::count(scene.data.free, path) > 0; });
    paths.insert(paths.begin(), scene.data.free.begin(), scene.data.free.end());
    return paths;
}

void widenSliders(Scene& scene) {
    for (Slider& slider : scene.sliders) {
        const double value = numberAt(scene, slider.path).value_or(slider.min);
        const Range allowed = resolvePath(scene, slider.path).parameter->range;
        slider.logarithmic = slider.logarithmic && value > 0;
        if (value < slider.min) {
            slider.min = std::max(allowed.min, value > 0   ? roundStep(value / 3)
                                               : value < 0 ? -roundStep(-3 * value)
                                                           : 0);
            // A range that is all far above the value would leave it no room to move in.
            slider.logarithmic = slider.logarithmic || (value > 0 && slider.max > 20 * value);
        } else if (value > slider.max) {
            slider.max = std::min(allowed.max, value > 0 ? roundStep(3 * value) : 0);
        }
    }
}

} // namespace impetus
