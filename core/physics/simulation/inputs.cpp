#include "core/physics/simulation/inputs.h"

#include "core/scene/schema/paths.h"

#include <algorithm>

namespace impetus::physics {
namespace {

struct InputApplier {
    const Model& model;
    Frame& frame;
    Event& event;

    void operator()(const Flick& flick) const {
        const BodyTable& table = model.bodies();
        const int body = markBody(flick.body);
        if (table.moves(body)) {
            BodyState& state = frame.bodies[body];
            event.impulse = table.masses[body] * (flick.velocity - state.velocity);
            frame.ledger.workIn += dot(event.impulse, (state.velocity + flick.velocity) / 2);
            state.velocity = flick.velocity;
        }
    }

    void operator()(const Grab& grab) const {
        markBody(grab.body);
        frame.controls.grab = static_cast<int>(frame.controls.inputsApplied);
    }

    void operator()(const Release& /*release*/) const { frame.controls.grab = -1; }

    void operator()(const Switch& change) const {
        if (!change.joint.empty()) {
            ++frame.controls.revision;
            for (std::size_t i = 0; i < frame.joints.size(); ++i) {
                if (model.scene().joints[model.joints()[i]->source].name == change.joint) {
                    frame.joints[i] = {.along = frame.joints[i].along};
                }
            }
            return;
        }
        const auto& forces = model.scene().forces;
        const double before = model.potential(frame);
        frame.controls.enabled.at(std::ranges::find(forces, change.force, &SceneForce::name) - forces.begin()) =
            change.enabled;
        frame.ledger.workIn += model.potential(frame) - before;
    }

    void operator()(const Drive& drive) const {
        const auto& joints = model.scene().joints;
        frame.controls.motors.at(std::ranges::find(joints, drive.joint, &Joint::name) - joints.begin()) = drive.motor;
    }

    void operator()(const KeyChange& change) const {
        const double before = model.potential(frame);
        ++frame.controls.revision;
        if (const Target target = resolvePath(model.scene(), change.path); target.parameter->key == "enabled") {
            for (std::size_t i = 0; i < model.scene().forces.size(); ++i) {
                if (target.isWildcard || i == target.item.index) {
                    frame.controls.enabled[i] = std::get<bool>(change.value);
                }
            }
        }
        frame.ledger.workIn += model.potential(frame) - before;
    }

    int markBody(const std::string& name) const {
        event.b = model.bodies().indexOf(name);
        event.point = frame.bodies.at(event.b).position;
        return event.b;
    }
};

} // namespace

Event applyNextInput(const Model& model, Frame& frame) {
    Event event{.kind = EventKind::Input, .time = frame.time, .input = static_cast<int>(frame.controls.inputsApplied)};
    // Those of a force that was off are out of date, and a revision has its own.
    if (const Action& action = model.inputs()[frame.controls.inputsApplied].action;
        std::holds_alternative<Switch>(action) || std::holds_alternative<KeyChange>(action)) {
        const double locked = model.potential(frame);
        frame.switches.clear();
        frame.ledger.workIn += model.potential(frame) - locked;
    }
    std::visit(InputApplier{model, frame, event}, model.inputs()[frame.controls.inputsApplied].action);
    ++frame.controls.inputsApplied;
    if (const Equations* equations = model.under(frame.controls).equations()) {
        equations->findRates(frame.time, frame.unknowns, frame.rates);
    }
    return event;
}

} // namespace impetus::physics
