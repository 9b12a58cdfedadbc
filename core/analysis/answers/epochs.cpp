#include "core/analysis/answers/epochs.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace impetus {
namespace {

void applyDueInputs(const Model& model, Frame& frame) {
    Controls& controls = frame.controls;
    const std::vector<Input>& inputs = model.inputs();
    for (; controls.inputsApplied < inputs.size() && inputs[controls.inputsApplied].time <= frame.time;
         ++controls.inputsApplied) {
        const Action& action = inputs[controls.inputsApplied].action;
        if (const auto* flick = std::get_if<Flick>(&action)) {
            const int body = model.bodies().indexOf(flick->body);
            frame.bodies[body].velocity = model.bodies().moves(body) ? flick->velocity : Vec2{};
        } else if (const auto* change = std::get_if<Switch>(&action)) {
            const std::vector<SceneForce>& forces = model.scene().forces;
            controls.enabled[std::ranges::find(forces, change->force, &SceneForce::name) - forces.begin()] =
                change->enabled;
        } else if (std::holds_alternative<Grab>(action)) {
            controls.grab = static_cast<int>(controls.inputsApplied);
        } else if (std::holds_alternative<Release>(action)) {
            controls.grab = -1;
        }
    }
}

/// Each returns whether the law is linear.
struct LoadAdder {
    Epoch& epoch;
    const BodyTable& table = epoch.model.bodies();
    const std::vector<Body>& bodies = epoch.model.scene().bodies;

    bool operator()(const Uniform& field) const {
        for (const int body : table.moving) {
            epoch.loads[body].force += table.masses[body] * field.acceleration;
        }
        return true;
    }
    bool operator()(const LinearDrag& drag) const {
        for (const int body : table.moving) {
            const double beta = bodies[body].beta.value_or(drag.beta);
            epoch.loads[body].rate += beta;
            epoch.loads[body].force += table.masses[body] * beta * drag.wind;
        }
        return true;
    }
    bool operator()(const Push& push) const {
        OwnLoad& load = epoch.loads[table.indexOf(push.body)];
        load.force += push.force + push.ramp * epoch.start.time;
        load.ramp += push.ramp;
        load.torque += push.torque;
        return true;
    }
    bool operator()(const QuadraticDrag& drag) const {
        return drag.density == 0 || std::ranges::all_of(table.moving, [&](int i) { return bodies[i].dragArea == 0; });
    }
    bool operator()(const Gravitation& gravitation) const { return gravitation.constant == 0 || bodies.size() < 2; }
    bool operator()(const Spring& /*spring*/) const { return true; }

    void add(const Grab& grab) const {
        const int body = table.indexOf(grab.body);
        OwnLoad& load = epoch.loads[body];
        load.pull = grab.rate * grab.rate;
        load.rate += 2 * grab.rate;
        load.force += table.masses[body] * load.pull * grab.target;
    }
};

} // namespace

std::optional<Epoch> epochFrom(const Model& model, Frame start) {
    applyDueInputs(model, start);
    start.contacts.clear();
    Epoch epoch{model, std::move(start), model.scene().duration, std::vector<OwnLoad>(model.scene().bodies.size())};
    const Controls& controls = epoch.start.controls;
    if (controls.inputsApplied < model.inputs().size()) {
        epoch.end = std::min(epoch.end, model.inputs()[controls.inputsApplied].time);
    }

    const LoadAdder adder{epoch};
    for (std::size_t i = 0; i < model.scene().forces.size(); ++i) {
        if (controls.enabled[i] && !std::visit(adder, model.scene().forces[i].law)) {
            return std::nullopt;
        }
    }
    if (controls.grab >= 0) {
        adder.add(std::get<Grab>(model.inputs()[controls.grab].action));
    }
    return epoch;
}

std::vector<SpringGroup> springGroups(const Epoch& epoch) {
    const BodyTable& table = epoch.model.bodies();
    std::vector<SpringGroup> groups(table.starts.size());
    std::vector<int> owners(groups.size());
    std::iota(owners.begin(), owners.end(), 0);
    for (const int body : table.moving) {
        groups[body].bodies = {body};
    }
    for (std::size_t i = 0; i < epoch.model.scene().forces.size(); ++i) {
        const auto* spring = std::get_if<Spring>(&epoch.model.scene().forces[i].law);
        if (!spring || !epoch.start.controls.enabled[i]) {
            continue;
        }
        int kept = owners[table.indexOf(spring->ends.a)];
        int merged = owners[table.indexOf(spring->ends.b)];
        if (groups[kept].bodies.size() < groups[merged].bodies.size()) {
            std::swap(kept, merged);
        }
        groups[kept].springs.push_back(spring);
        if (kept != merged && !groups[merged].bodies.empty()) {
            const SpringGroup taken = std::exchange(groups[merged], {});
            for (const int body : taken.bodies) {
                owners[body] = kept;
                groups[kept].bodies.push_back(body);
            }
            std::ranges::copy(taken.springs, std::back_inserter(groups[kept].springs));
        }
    }
    std::erase_if(groups, [](const SpringGroup& group) { return group.bodies.empty(); });
    return groups;
}

} // namespace impetus
