#include "core/view/sheets/fact_list.h"

#include "core/edit/links.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/phrases.h"
#include "core/view/figures/axis_scale.h"

#include <algorithm>
#include <numbers>

namespace impetus::view {

bool isMassless(const Scene& scene, const Body& body) {
    const auto gravitates = [](const SceneForce& force) { return std::holds_alternative<Gravitation>(force.law); };
    const auto dwarfs = [&](const Body& other) { return !other.fixed && other.mass >= 1e5 * body.mass; };
    const auto guides = [&](const Joint& rope) { return std::ranges::count(rope.over, body.name, &Guide::disc) > 0; };
    const bool isPart = std::ranges::any_of(scene.joints, [&](const Joint& joint) {
        return guides(joint) || joint.ends.a == body.name || joint.ends.b == body.name;
    });
    return isPart && std::ranges::any_of(scene.bodies, dwarfs) && std::ranges::none_of(scene.forces, gravitates);
}

FactList::FactList(const Scene& whole, std::size_t lane, const Encounters& met, int digits)
    : scene(applyLaneSettings(whole, lane)), encounters(met), m_digits(digits) {
    for (const Body& body : scene.bodies) {
        if (!body.fixed) {
            moving.push_back(&body);
        }
    }
}

void FactList::add(const std::string& quantity, const std::string& owner, const std::string& value, bool matters,
                   const std::string& law) {
    facts.push_back({quantity, owner, value, matters, law});
}

void FactList::addOf(const std::string& quantity, const Body& body, const std::string& value, bool matters) {
    facts.push_back({quantity, ownerOf(body), value, matters, {}, moving.size()});
}

std::string FactList::amount(double value, const std::string& unit) const {
    return withSceneUnit(scene, readableNumber(value, m_digits), unit);
}

std::string FactList::degrees(double angle) const {
    return amount(180 / std::numbers::pi * cleaned(angle, 1)) + "°";
}

std::string FactList::turning(double value, const std::string& unit) const {
    return value == 0 ? say("none")
                      : say(value > 0 ? Phrase("{amount} anticlockwise") : Phrase("{amount} clockwise"),
                            amount(std::abs(value), unit));
}

std::string FactList::directed(Vec2 v, const std::string& unit) const {
    const std::string across =
        say(v.x > 0 ? Phrase("{amount} right") : Phrase("{amount} left"), amount(std::abs(v.x), unit));
    const std::string upright =
        say(v.y > 0 ? Phrase("{amount} up") : Phrase("{amount} down"), amount(std::abs(v.y), unit));
    if (v.x == 0 || v.y == 0) {
        return v == Vec2() ? amount(0) : v.y == 0 ? across : upright;
    }
    const double angle = 180 / std::numbers::pi * std::atan2(std::abs(v.y), std::abs(v.x));
    const auto digitsOf = [](double a, double b) { return characterCount(readableNumber(a) + readableNumber(b)); };
    if (digitsOf(std::abs(v.x), std::abs(v.y)) <= digitsOf(length(v), angle) + 2) {
        return across + ", " + upright;
    }
    const Phrase above =
        v.x > 0 ? Phrase("{amount} right, {angle}° above level") : Phrase("{amount} left, {angle}° above level");
    const Phrase below =
        v.x > 0 ? Phrase("{amount} right, {angle}° below level") : Phrase("{amount} left, {angle}° below level");
    return say(v.y > 0 ? above : below, amount(length(v), unit), amount(angle));
}

std::string FactList::ownerOf(Item item, Phrase kind) const {
    const std::string name = onOneLine(translatedName(nameOf(scene, item)));
    const Ends* ends = endsOf(scene, item);
    return name.empty()
               ? say(ends != nullptr && item.part == Part::Force ? Phrase("spring {number}") : kind, item.index + 1)
               : name;
}

std::string FactList::ownerOf(const Body& body) {
    return onOneLine(shownName(body));
}

} // namespace impetus::view
