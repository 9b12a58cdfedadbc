#include "core/scene/schema/phrases.h"

#include "core/base/formula/printer.h"
#include "core/base/text/number_text.h"
#include "core/base/text/words.h"
#include "core/scene/methods/catalogue.h"
#include "core/scene/schema/unit_names.h"

#include <numbers>

namespace impetus::scene {
namespace {

std::string keyLabel(const Target& target) {
    const Parameter& key = *target.parameter;
    if (target.component < 0) {
        return say(key.label);
    }
    // Anchors and axes are in a body's frame, which need not be level.
    const Phrase part = key.parts.at(target.component % 2);
    return part.empty() ? say(key.label) + (target.component == 0 ? " x" : " y") : say(part);
}

bool isOnlyOneWithKey(const Scene& scene, const Target& target) {
    for (Item other{target.item.part, 0}; other.index < countOf(scene, other.part); ++other.index) {
        if (other != target.item && hasKey(scene, other, *target.parameter) &&
            target.parameter->get(scene, other.index) != Value()) {
            return false;
        }
    }
    return true;
}

/// "Mass" needs an owner. "Motor speed" has one, unless there are other motors.
bool needsOwner(const Scene& scene, const Target& target) {
    const std::string_view label = target.parameter->label.english();
    const std::string words = " " + lowerCase(label) + " ";
    const bool speaksForItself = target.item.part != Part::Body && label.find(' ') != std::string::npos;
    return words.find(" " + lowerCase(nameOf(scene, target.item)) + " ") == std::string::npos &&
           !(speaksForItself && isOnlyOneWithKey(scene, target));
}

std::string ownerOf(const Scene& scene, const Target& target) {
    return target.isWildcard ? say("everything") : translatedName(nameOf(scene, target.item));
}

struct PlainText {
    int digits;

    std::string operator()(std::monostate /*unset*/) const { return say("default"); }
    std::string operator()(bool flag) const { return flag ? say("on") : say("off"); }
    std::string operator()(double number) const { return numberText(number, digits); }
    std::string operator()(Vec2 v) const { return "(" + joined({(*this)(v.x), (*this)(v.y)}, listSeparator()) + ")"; }
    std::string operator()(const std::string& text) const { return text; }
    std::string operator()(const std::vector<Vec2>& points) const {
        return sayCount(points.size(), "1 point", "{count} points");
    }
};

} // namespace

std::string labelOf(const Scene& scene, const Target& target) {
    if (target.item.part == Part::Parameter) {
        const SceneParameter& parameter = scene.parameters[target.item.index];
        return parameter.label.empty() ? parameter.name : parameter.label;
    }
    const std::string owner = ownerOf(scene, target);
    if (target.kind() == Kind::Flag && !owner.empty()) {
        return target.parameter->key == "enabled" ? say("{force} acts", owner) : flagText(scene, target, true);
    }
    const std::string label = keyLabel(target);
    return owner.empty() || target.isWildcard || !needsOwner(scene, target) ? label
                                                                            : say("{label} of {owner}", label, owner);
}

std::string flagText(const Scene& scene, const Target& target, bool value) {
    const std::string owner = ownerOf(scene, target);
    if (target.parameter->key == "fixed") {
        return value ? say("{body} fixed", owner) : say("{body} free", owner);
    }
    if (target.parameter->key == "collides") {
        return value ? say("{body} collides", owner) : say("{body} passes through", owner);
    }
    // Translators: switched on or off, as in "air on".
    return value ? say("{owner} on", owner) : say("{owner} off", owner);
}

Value inEverydayUnit(const Scene& scene, const Target& target, Value value) {
    if (auto* angle = std::get_if<double>(&value); angle != nullptr && unitOf(scene, target) == "rad") {
        *angle *= 180 / std::numbers::pi;
    }
    return value;
}

std::string everydayUnit(const Scene& scene, const Target& target) {
    const std::string unit = ownUnit(scene.view.figure.units, unitOf(scene, target));
    if (unit == "rad") {
        return "°";
    }
    // "2 1/s" reads badly, so a rate is "2 /s".
    return unit.empty() ? "" : " " + unit.substr(unit.starts_with("1/") ? 1 : 0);
}

std::string plainValueText(const Value& value, int digits) {
    return std::visit(PlainText{digits}, value);
}

std::string choiceText(std::string_view id) {
    const Method* method = findMethod(id);
    return std::string(translated({method != nullptr ? method->name.english() : id}));
}

std::string typeOf(const Scene& scene, Item item) {
    return std::get<std::string>(findParameter(scene, item, "type")->get(scene, item.index));
}

std::string shownName(const SceneUnknown& unknown) {
    return unknown.label.empty() ? '$' + formulaTex({.operation = Operation::Name, .name = {unknown.name}}) + '$'
                                 : onOneLine(unknown.label, 60);
}

std::string shownName(const Body& body) {
    return body.label.empty() ? translatedName(body.name) : body.label;
}

} // namespace impetus::scene
