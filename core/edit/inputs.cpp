#include "core/edit/inputs.h"

#include "core/edit/links.h"
#include "core/edit/names.h"
#include "core/scene/types/traits.h"

#include <algorithm>

namespace impetus::edit {
namespace {

/// In rad/s, for a motor that the scene has as a brake.
constexpr double speedOfBrake = 10;

bool usesHand(const Action& action) {
    return std::holds_alternative<Grab>(action) || std::holds_alternative<Release>(action);
}

bool sameControl(const Action& one, const Action& other) {
    return usesHand(one) ? usesHand(other) : one.index() == other.index() && subjectOf(one) == subjectOf(other);
}

void sortByTime(std::vector<Input>& inputs) {
    std::ranges::stable_sort(inputs, {}, &Input::time);
}

bool canTurn(const Joint& joint) {
    return joint.motor && joint.motor->maxTorque > 0;
}

/// A motor turns a against b, so its sense is reversed if b is the wheel.
double clockwiseOf(const Scene& scene, const Joint& joint) {
    const auto isWheel = [&](const std::string& name) {
        const Body* body = bodyNamed(scene, name);
        return body && !body->fixed && traitsOf(body->shape.type).isRound;
    };
    return isWheel(joint.ends.b) && !isWheel(joint.ends.a) ? 1 : -1;
}

} // namespace

std::string subjectOf(Action action) {
    std::string subject;
    forEachName(action, [&](const std::string& name) { subject = name; });
    return subject;
}

void removeInputs(Scene& scene, const std::function<bool(const Input&)>& goes) {
    if (std::ranges::none_of(scene.inputs, goes)) {
        return;
    }
    sortByTime(scene.inputs);
    std::vector<Input> kept;
    bool holding = false;
    for (const Input& input : scene.inputs) {
        const bool stays = !goes(input);
        const bool grabs = std::holds_alternative<Grab>(input.action);
        if (stays && (grabs || !usesHand(input.action))) {
            kept.push_back(input);
            holding = holding || grabs;
        } else if (holding && (stays || grabs)) {
            kept.push_back({input.time, Release{}});
            holding = false;
        }
    }
    scene.inputs = std::move(kept);
}

void recordInput(Scene& scene, const Input& input) {
    const std::string subject = subjectOf(input.action);
    const bool grabs = std::holds_alternative<Grab>(input.action);
    std::erase_if(scene.inputs, [&](const Input& other) {
        return other.time >= input.time && sameControl(input.action, other.action) &&
               (grabs || !usesHand(other.action) || other.time > input.time);
    });
    removeInputs(scene, [&](const Input& other) {
        return other.time > input.time && !subject.empty() && subjectOf(other.action) == subject;
    });

    sortByTime(scene.inputs);
    const auto place = std::ranges::upper_bound(scene.inputs, input.time, {}, &Input::time);
    const auto inEffect = std::find_if(std::reverse_iterator(place), scene.inputs.rend(),
                                       [&](const Input& other) { return sameControl(input.action, other.action); });
    const bool repeats = inEffect == scene.inputs.rend() ? std::holds_alternative<Release>(input.action)
                                                         : inEffect->action == input.action;
    if (!repeats || std::holds_alternative<Flick>(input.action)) {
        scene.inputs.insert(place, input);
    }
}

void recordSwitch(Scene& scene, std::size_t force, bool enabled, std::optional<double> time) {
    if (time) {
        const std::string name = ensureName(scene, {Part::Force, force});
        recordInput(scene, {*time, Switch{name, enabled}});
        return;
    }
    scene.forces[force].enabled = enabled;
    removeInputs(scene, [&](const Input& input) {
        return std::holds_alternative<Switch>(input.action) && subjectOf(input.action) == scene.forces[force].name;
    });
}

bool isEnabledAt(const Scene& scene, std::size_t force, double time) {
    bool enabled = scene.forces[force].enabled;
    double since = 0;
    for (const Input& input : scene.inputs) {
        const auto* change = std::get_if<Switch>(&input.action);
        if (change && change->force == scene.forces[force].name && since <= input.time && input.time <= time) {
            enabled = change->enabled;
            since = input.time;
        }
    }
    return enabled;
}

bool canDrive(const Scene& scene) {
    return std::ranges::any_of(scene.joints, canTurn);
}

void recordPedal(Scene& scene, double time, Pedal pedal) {
    for (std::size_t i = 0; i < scene.joints.size(); ++i) {
        const Joint& joint = scene.joints[i];
        if (!canTurn(joint)) {
            continue;
        }
        Motor motor{0, pedal == Pedal::Coast ? 0 : joint.motor->maxTorque};
        if (pedal == Pedal::Left || pedal == Pedal::Right) {
            const double speed = joint.motor->speed == 0 ? speedOfBrake : std::abs(joint.motor->speed);
            motor.speed = (pedal == Pedal::Right ? speed : -speed) * clockwiseOf(scene, joint);
        }
        recordInput(scene, {time, Drive{ensureName(scene, {Part::Joint, i}), motor}});
    }
}

} // namespace impetus::edit
