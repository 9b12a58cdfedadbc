#include "ui/editor/force_presets.h"

#include "core/edit/forces.h"
#include "core/edit/items.h"
#include "core/edit/links.h"
#include "ui/theme/glyphs.h"

namespace impetus::ui {
namespace {

/// The first selected body that can move, or else the scene's first.
const Body* bodyToPush(const Workbench& bench) {
    const std::vector<Body>& bodies = bench.scene().bodies;
    for (const std::size_t index : bodiesAmong(bench.selection())) {
        if (!bodies[index].fixed) {
            return &bodies[index];
        }
    }
    const auto first = std::ranges::find(bodies, false, &Body::fixed);
    return first == bodies.end() ? nullptr : &*first;
}

} // namespace

std::vector<ForcePreset> forcePresets() {
    return {
        {qSay("Gravity"),
         qSay("Add uniform gravity"),
         "gravity",
         Uniform(),
         {circle({12, 6}, 3.5), polyline(arrowLine({12, 9.5}, {12, 21.5}, 5))}},
        // Translators: the resistance of the air.
        {qSay("Drag"),
         qSay("Add linear drag, F = −b v"),
         "air",
         LinearDrag{.coefficient = 1},
         {circle({17, 12}, 5), polyline({{4, 7.5}, {10, 7.5}}), polyline({{1.5, 12}, {8.5, 12}}),
          polyline({{4, 16.5}, {10, 16.5}})}},
        {qSay("Drag for each kilogram"), qSay("Add linear drag that slows every mass alike, F = −β m v"), "air",
         LinearDrag()},
        {qSay("Quadratic drag"), qSay("Add drag that grows as the square of speed"), "quadratic drag", QuadraticDrag()},
        {qSay("Parachute"), qSay("Let the selected body fall through the air, and open a parachute"), "parachute",
         QuadraticDrag()},
        {qSay("Gravitation"), qSay("Make every pair of bodies attract"), "gravitation", Gravitation()},
        {qSay("Push"), qSay("Push the selected body"), "push", Push()},
        {qSay("Formula"), qSay("Give the selected body a force or a potential of your own"), "force", FormulaLaw()},
    };
}

void addForce(Workbench& bench, const ForcePreset& preset) {
    Scene edited = bench.scene();
    SceneForce force{preset.forceName, preset.law};
    const auto same =
        std::ranges::find(edited.forces, preset.law.index(), [](const SceneForce& other) { return other.law.index(); });
    const bool isPush = std::holds_alternative<Push>(force.law);
    const bool isParachute = preset.forceName == "parachute";
    const Body* body = bodyToPush(bench);
    if (isPush || isParachute || std::holds_alternative<FormulaLaw>(force.law)) {
        if (body == nullptr) {
            emit bench.refused(qSay("This force needs a body that can move. Draw one first."));
            return;
        }
        if (isParachute) {
            const Item input = addParachute(edited, body - bench.scene().bodies.data());
            bench.add(std::move(edited), {input}, qSay("Add {item}", preset.name));
            return;
        }
        force.law = isPush ? ForceLaw(Push{body->name, {body->mass, 0}}) : FormulaLaw{body->name};
    } else if (same != edited.forces.end()) {
        const Item item{Part::Force, std::size_t(same - edited.forces.begin())};
        // The entry for β turns a drag that has b into one that has β.
        if (const auto* wanted = std::get_if<LinearDrag>(&force.law); wanted != nullptr && !wanted->coefficient) {
            setKey(edited, item, *findParameter(edited, item, "coefficient"), Value());
        }
        bench.add(std::move(edited), {item}, qSay("Add {item}", preset.name));
        return;
    } else if (std::holds_alternative<QuadraticDrag>(force.law)) {
        giveDragAreas(edited);
    } else if (auto* drag = std::get_if<LinearDrag>(&force.law);
               drag != nullptr && drag->coefficient && body != nullptr) {
        drag->coefficient = body->mass;
    }
    const Item item = addItem(edited, force);
    if (bench.add(std::move(edited), {item}, qSay("Add {item}", preset.name)) &&
        std::holds_alternative<FormulaLaw>(force.law)) {
        emit bench.fieldWanted("fx");
    }
}

} // namespace impetus::ui
