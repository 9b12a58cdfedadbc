#include "core/edit/data_guesses.h"

#include "core/analysis/recording/watched_body.h"
#include "core/base/formula/printer.h"
#include "core/base/text/number_text.h"
#include "core/base/text/words.h"
#include "core/measured/tables/data_unit.h"
#include "core/measured/tables/stretch.h"
#include "core/physics/simulation/readers.h"
#include "core/physics/simulation/stepper.h"
#include "core/scene/checks/data_keys.h"
#include "core/scene/schema/key_formulas.h"
#include "core/scene/schema/scope.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace impetus::edit {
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

/// The angle of the straight, fixed slope that a body starts on, as a formula. Empty if there is none.
std::string slopeUnder(const std::shared_ptr<const Model>& model, int body) {
    const Scene& scene = model->scene();
    const State start = Stepper(model).start();
    for (const Contact& contact : start.contacts) {
        const Body& other = scene.bodies[contact.a == body ? contact.b : contact.a];
        const double angle = std::atan(-contact.normal.x / contact.normal.y);
        const bool isSlope = std::abs(angle) > 1e-6 && std::abs(angle) < 1.5 && other.shape.type != ShapeType::Track &&
                             other.shape.type != ShapeType::Disc;
        if ((contact.a == body || contact.b == body) && other.fixed && isSlope) {
            return std::abs(angle - other.angle) < 1e-9 ? dottedName({other.name, "angle"})
                                                        : numberText(roundedTo(angle, 6));
        }
    }
    return {};
}

/// A sensor on a slope looks along it.
std::string formulaFor(const std::shared_ptr<const Model>& model, int body, const std::string& id, bool hasOneAxis) {
    const bool isPartOfVector = id.ends_with('x') || id.ends_with('y');
    const std::string slope = hasOneAxis && isPartOfVector ? slopeUnder(model, body) : "";
    if (slope.empty()) {
        return formulaOf(model->scene(), body, id);
    }
    const auto part = [&](char axis) { return formulaOf(model->scene(), body, id.substr(0, id.size() - 1) + axis); };
    return part('x') + "*cos(" + slope + ") + " + part('y') + "*sin(" + slope + ')';
}

/// By an unknown's name or label; or, if no column has one, in their order.
std::vector<Match> matchesOfUnknowns(const Scene& scene, const MeasuredTable& table) {
    std::vector<Match> matches;
    for (const TableColumn& column : table.columns) {
        const std::string& name = column.heading.name;
        if (column.role == ColumnRole::Value && !column.uncertaintyOf &&
            std::ranges::count(matches, name, &Match::column) == 0) {
            auto unknown = std::ranges::find(scene.unknowns, name, &SceneUnknown::name);
            if (unknown == scene.unknowns.end()) {
                unknown = std::ranges::find_if(scene.unknowns, [&](const SceneUnknown& one) {
                    return lowerCase(one.name) == lowerCase(name) || lowerCase(one.label) == lowerCase(name);
                });
            }
            const bool isKnown = unknown != scene.unknowns.end();
            matches.push_back({name, isKnown ? dottedName({unknown->name}) : "", isKnown});
        }
    }
    const bool isInOrder = std::ranges::none_of(matches, &Match::isFitted);
    for (std::size_t i = 0; isInOrder && i < std::min(matches.size(), scene.unknowns.size()); ++i) {
        matches[i] = {matches[i].column, dottedName({scene.unknowns[i].name})};
    }
    return matches;
}

/// A picture's zero and a sensor's are anywhere. That matters unless the body may simply start elsewhere.
bool hasOwnZero(const Scene& scene, const CountedColumn& counted, const Reading& reading) {
    const bool isOfPlace = reading.quantity == nullptr ? counted.column->unit == "m"
                                                       : reading.coordinate() == 0 || reading.coordinate() == 1;
    const bool isAnchored = !scene.joints.empty() || std::ranges::any_of(scene.bodies, &Body::fixed);
    return isOfPlace &&
           (reading.quantity == nullptr || (isAnchored && counted.match->isReversed) || !scene.joints.empty());
}

} // namespace

std::vector<Match> guessMatches(const Scene& scene, const MeasuredTable& table) {
    if (scene.isEquation()) {
        return matchesOfUnknowns(scene, table);
    }
    const auto model = std::make_shared<const Model>(scene, 0);
    const int watched = watchedBody(scene);
    const char usualAxis = watched >= 0 && movesSideways(model, watched) ? 'x' : 'y';
    const auto axesOf = [&](Meaning meaning) {
        std::string axes;
        for (const TableColumn& column : table.columns) {
            const char axis = axisOf(column.heading.name);
            if (column.role == ColumnRole::Value && !column.uncertaintyOf &&
                meaningOfColumn(column.heading) == meaning && axis != 0 && axes.find(axis) == std::string::npos) {
                axes += axis;
            }
        }
        return axes.size();
    };
    std::vector<Match> matches;
    std::vector<std::pair<Meaning, double>> kinds;
    for (const TableColumn& column : table.columns) {
        const Heading& heading = column.heading;
        if (column.role != ColumnRole::Value || column.uncertaintyOf ||
            std::ranges::count(matches, heading.name, &Match::column) > 0) {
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
        const std::string formula = id.empty() ? "" : formulaFor(model, body, id, named == 0);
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

std::vector<std::string> likelyUnknowns(const Scene& scene) {
    std::vector<std::string> paths = scene.data.free;
    const auto offer = [&](const std::string& path) {
        const std::optional<Target> target = findPath(scene, path);
        const bool isPhysics = target && target->item.part != Part::Lane && target->item.part != Part::Scene &&
                               (target->item.part == Part::Parameter || formulaAt(scene, *target).empty());
        if ((isPhysics || findDataKey(scene.data, path)) && std::ranges::count(paths, path) == 0 &&
            paths.size() < limits::freeValues) {
            paths.push_back(path);
        }
    };
    const std::vector<CountedColumn> fitted = stretchOf(scene.data).fitted();
    // A pendulum's place holds both its length and its angle.
    for (const CountedColumn& counted : fitted) {
        const Reading reading = readingIn(scene, counted.match->formula);
        const bool swings = reading.quantity != nullptr && reading.quantity->id == "swing" && reading.subject.body >= 0;
        for (const KeyFormula& formula : swings ? scene.bodies[reading.subject.body].formulas : KeyFormulas()) {
            forEachNameIn(parseFormula(formula.text), [&](const Expression& name) { offer(name.name.front()); });
        }
    }
    for (std::size_t i = 0; i < scene.sliders.size() && paths.empty(); ++i) {
        offer(scene.sliders[i].path);
    }
    for (const CountedColumn& counted : fitted) {
        const Reading reading = readingIn(scene, counted.match->formula);
        const int coordinate = reading.quantity == nullptr ? -1 : reading.coordinate();
        if (reading.subject.item.part == Part::Unknown) {
            offer(scene.unknowns[reading.subject.item.index].name + ".start");
        }
        if (coordinate >= 0 && coordinate % 3 < 2 && scene.joints.empty()) {
            const std::string& body = scene.bodies[reading.subject.body].name;
            const char axis = coordinate % 3 == 0 ? 'x' : 'y';
            offer(coordinate < 2 ? body + ".position_" + axis : "");
            offer(body + ".velocity_" + axis);
        }
        if (hasOwnZero(scene, counted, reading)) {
            const auto match = static_cast<std::size_t>(counted.match - scene.data.matches.data());
            offer(DataKey{DataKey::Offset, match}.path());
            offer(counted.match->isReversed ? "" : DataKey{DataKey::Direction, match}.path());
        }
    }
    return paths;
}

} // namespace impetus::edit
