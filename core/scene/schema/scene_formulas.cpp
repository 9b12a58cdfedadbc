#include "core/scene/schema/scene_formulas.h"

#include "core/scene/schema/key_formulas.h"
#include "core/scene/schema/scope.h"

#include <algorithm>

namespace impetus::scene {

void forEachFormulaWithNames(Scene& scene, const std::function<void(std::string&, OwnNames)>& visit) {
    const auto offer = [&](std::string& text, OwnNames own = {}) {
        if (!text.empty()) {
            visit(text, own);
        }
    };
    const auto offerValue = [&](const std::string& path, Value& value) {
        auto* text = std::get_if<std::string>(&value);
        const std::optional<Target> target = text != nullptr ? findPath(scene, path) : std::nullopt;
        if (target && (target->kind() == Kind::Number || target->kind() == Kind::Formula)) {
            offer(*text, target->kind() == Kind::Formula ? ownBodyNames : OwnNames());
        }
    };
    forEachWithFormulas(scene, [&](Item /*item*/, KeyFormulas& formulas) {
        std::ranges::for_each(formulas, offer, &KeyFormula::text);
    });
    for (SceneForce& force : scene.forces) {
        if (auto* law = std::get_if<FormulaLaw>(&force.law)) {
            for (std::string* text : {&law->fx, &law->fy, &law->torque, &law->potential}) {
                offer(*text, law->body.empty() ? OwnNames() : ownBodyNames);
            }
        }
    }
    for (Body& body : scene.bodies) {
        constexpr std::array<std::string_view, 1> ofTrack{"s"};
        offer(body.shape.track.x, ofTrack);
        offer(body.shape.track.y, ofTrack);
    }
    for (Lane& lane : scene.lanes) {
        std::ranges::for_each(lane.formulas, offer, &CellFormula::text);
        std::ranges::for_each(lane.settings, [&](Setting& setting) { offerValue(setting.path, setting.value); });
    }
    for (Input& input : scene.inputs) {
        if (auto* change = std::get_if<KeyChange>(&input.action)) {
            offerValue(change->path, change->value);
        }
    }
    for (Chart& chart : scene.view.charts) {
        std::ranges::for_each(chart.y, offer);
        offer(chart.x);
        offer(chart.when);
    }
    std::ranges::for_each(scene.data.matches, offer, &Match::formula);
    std::ranges::for_each(scene.readouts, offer, &Readout::formula);
    std::ranges::for_each(scene.tasks, offer, &Task::answer);
    std::ranges::for_each(scene.unknowns, offer, &SceneUnknown::rate);
    std::ranges::for_each(scene.unknowns, offer, &SceneUnknown::exact);
    for (std::string* text : {&scene.until, &scene.invariant, &scene.view.across, &scene.view.up}) {
        offer(*text);
    }
}

void replaceParameter(Scene& scene, const std::string& name, const std::string& text) {
    forEachFormulaWithNames(scene, [&](std::string& formula, OwnNames own) {
        if (std::ranges::count(own, name) == 0) {
            formula = withNamesReplaced(
                formula, [&](const Expression& used) { return used.name == std::vector{name} ? text : ""; });
        }
    });
}

} // namespace impetus::scene
