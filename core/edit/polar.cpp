#include "core/edit/polar.h"

#include "core/base/formula/printer.h"
#include "core/base/text/number_text.h"
#include "core/edit/formulas.h"
#include "core/edit/links.h"
#include "core/edit/names.h"
#include "core/scene/schema/key_formulas.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace impetus::edit {

namespace {

/// A vector key whose value is an origin plus a size times a direction.
struct PolarKey {
    Target target;
    bool isFromBelow = false;
    Vec2 origin;
    /// The key that the origin moves with: the other body's position, or the rod's anchor in the world.
    Target pivot;
    /// Bodies that move with the key's own.
    std::vector<std::size_t> carried;

    Target part(int component) const { return {target.item, target.parameter, component}; }
    Operation functionOf(int component) const {
        return isFromBelow == (component == 0) ? Operation::Sin : Operation::Cos;
    }
    double signOf(int component) const { return isFromBelow && component == 1 ? -1 : 1; }
};

bool canMove(const Scene& scene, const std::string& name) {
    return !name.empty() && !bodyNamed(scene, name)->fixed;
}

/// A body and all that other joints tie to it. Empty if one of those is held by the world or is `other`.
std::vector<std::string> freeSideOf(const Scene& scene, const Joint& rod, const std::string& body,
                                    const std::string& other) {
    std::vector<std::string> side{body};
    for (std::size_t i = 0; i < side.size(); ++i) {
        if (side[i] == other || !canMove(scene, side[i])) {
            return {};
        }
        for (const Joint& joint : scene.joints) {
            const std::string& next = joint.ends.a == side[i] ? joint.ends.b : joint.ends.a;
            if (&joint != &rod && (joint.ends.a == side[i] || joint.ends.b == side[i]) &&
                std::ranges::count(side, next) == 0) {
                side.push_back(next);
            }
        }
    }
    return side;
}

PolarKey polarKeyOf(const Scene& scene, Item item) {
    if (item.part == Part::Body) {
        return {{item, findParameter(scene, item, "velocity")}};
    }
    const Joint& rod = scene.joints[item.index];
    const std::vector<std::string> ofA = freeSideOf(scene, rod, rod.ends.a, rod.ends.b);
    const std::vector<std::string> ofB = freeSideOf(scene, rod, rod.ends.b, rod.ends.a);
    const bool movesA = !ofA.empty() || (ofB.empty() && canMove(scene, rod.ends.a));
    const Item body = findItem(scene, movesA ? rod.ends.a : rod.ends.b).value();
    const std::optional<Item> other =
        rod.ends.b.empty() ? std::nullopt : findItem(scene, movesA ? rod.ends.b : rod.ends.a);
    const PlacedLink placed = placeLinks(scene, {item}).front();
    PolarKey key{.target = {body, findParameter(scene, body, "position")},
                 .isFromBelow = true,
                 .origin =
                     scene.bodies[body.index].position - (movesA ? placed.from - placed.to : placed.to - placed.from),
                 .pivot = other ? Target{*other, findParameter(scene, *other, "position")}
                                : Target{item, findParameter(scene, item, "anchor_b")}};
    for (const std::string& name : movesA ? ofA : ofB) {
        if (const Item hanging = findItem(scene, name).value(); hanging != body) {
            key.carried.push_back(hanging.index);
        }
    }
    return key;
}

/// Without the round-off of a sine or of a difference.
double tidied(double value, double scale) {
    return std::abs(value) <= 1e-14 * scale ? 0 : roundedTo(value, 14);
}

/// One part of a vector key, plus an offset.
std::string placeText(const Scene& scene, const Target& vector, int component, double offset) {
    const std::string start = dottedName(
        {std::string(nameOf(scene, vector.item)), std::string(vector.parameter->key) + (component == 0 ? "_x" : "_y")});
    return offset == 0 ? start : start + (offset < 0 ? " - " : " + ") + numberText(std::abs(offset));
}

double partOf(Vec2 vector, int component) {
    return component == 0 ? vector.x : vector.y;
}

/// The size and the angle in a formula that ends in size*cos(angle), or in whichever function it should.
std::optional<std::array<Expression, 2>> factorsIn(const Scene& scene, const PolarKey& key, int component) {
    const std::string text = formulaAt(scene, key.part(component));
    const Expression whole = text.empty() ? Expression() : parseFormula(text);
    const bool hasOrigin =
        key.isFromBelow && whole.operation == (component == 0 ? Operation::Add : Operation::Subtract);
    const Expression& product = hasOrigin ? whole.operands.back() : whole;
    if (product.operation != Operation::Multiply || product.operands.back().operation != key.functionOf(component)) {
        return std::nullopt;
    }
    return {{product.operands.front(), product.operands.back().operands.front()}};
}

void writeFormulas(Scene& scene, const PolarKey& key, const std::string& size, const std::string& angle) {
    for (const int component : {0, 1}) {
        const Expression turn{.operation = key.functionOf(component), .operands = {parseFormula(angle)}};
        Expression whole{.operation = Operation::Multiply, .operands = {parseFormula(size), turn}};
        if (key.isFromBelow) {
            ensureName(scene, key.pivot.item);
            const Vec2 offset = key.origin - std::get<Vec2>(key.pivot.parameter->get(scene, key.pivot.item.index));
            const std::string origin =
                placeText(scene, key.pivot, component, tidied(partOf(offset, component), 1 + length(key.origin)));
            whole = {.operation = component == 0 ? Operation::Add : Operation::Subtract,
                     .operands = {parseFormula(origin), whole}};
        }
        setKeyFormula(scene, key.part(component), formulaText(whole));
    }
}

/// They follow by formulas if their carrier does, and otherwise just shift.
void carryAlong(Scene& scene, const PolarKey& key, Vec2 before, bool byFormulas) {
    const Body& carrier = scene.bodies[key.target.item.index];
    for (const std::size_t body : key.carried) {
        for (const int component : {0, 1}) {
            const Target target{{Part::Body, body}, key.target.parameter, component};
            const double offset = partOf(scene.bodies[body].position - before, component);
            if (!formulaAt(scene, target).empty()) {
                continue;
            }
            if (byFormulas) {
                setKeyFormula(scene, target, placeText(scene, key.target, component, tidied(offset, length(before))));
            } else {
                putNumber(scene, target, partOf(carrier.position, component) + offset);
            }
        }
    }
}

} // namespace

bool hasPolarForm(const Scene& scene, Item item) {
    if (item.part == Part::Body) {
        return !scene.bodies[item.index].fixed;
    }
    const Ends* ends =
        item.part == Part::Joint && scene.joints[item.index].over.empty() ? twoEndsOf(scene, item) : nullptr;
    return ends != nullptr && (canMove(scene, ends->a) || canMove(scene, ends->b));
}

Polar polarOf(const Scene& scene, Item item) {
    const PolarKey key = polarKeyOf(scene, item);
    const Vec2 vector = std::get<Vec2>(key.target.parameter->get(scene, key.target.item.index)) - key.origin;
    Polar measured{
        {{length(vector)}, {key.isFromBelow ? std::atan2(vector.x, -vector.y) : std::atan2(vector.y, vector.x)}}};
    const auto factors = factorsIn(scene, key, 0);
    if (!factors || factors != factorsIn(scene, key, 1)) {
        return measured;
    }
    Polar written;
    for (std::size_t i = 0; i < written.size(); ++i) {
        const std::string text = formulaText((*factors)[i]);
        bool hasNames = false;
        forEachNameIn((*factors)[i], [&](const Expression& /*name*/) { hasNames = true; });
        written[i] = {keyFormulaValue(scene, text), hasNames ? text : ""};
    }
    // The other end of a rod may have been dragged since.
    return std::abs(std::abs(written[0].value) - measured[0].value) <= 1e-9 * measured[0].value ? written : measured;
}

void setPolar(Scene& scene, Item item, const Polar& polar) {
    const PolarKey key = polarKeyOf(scene, item);
    const auto& [size, angle] = polar;
    const Vec2 before = scene.bodies[key.target.item.index].position;
    // A size of zero has no direction, unless a formula remembers it.
    const bool byFormulas = !size.formula.empty() || !angle.formula.empty() || (size.value == 0 && angle.value != 0);
    if (byFormulas) {
        writeFormulas(scene, key, size.formula.empty() ? numberText(tidied(size.value, 0)) : size.formula,
                      angle.formula.empty() ? numberText(tidied(angle.value * 180 / std::numbers::pi, 1)) + "°"
                                            : angle.formula);
    } else {
        setFormula(scene, key.target, {});
        for (const int component : {0, 1}) {
            const double along =
                size.value * resultOf(key.functionOf(component), angle.value, 0, 0) * key.signOf(component);
            putNumber(scene, key.part(component), tidied(partOf(key.origin, component) + along, std::abs(size.value)));
        }
    }
    carryAlong(scene, key, before, byFormulas);
}

} // namespace impetus::edit
