#include "core/analysis/runs/event_words.h"

#include "core/base/text/message.h"
#include "core/scene/schema/lesson_words.h"
#include "core/scene/schema/phrases.h"
#include "core/scene/types/traits.h"

namespace impetus::analysis {
namespace {

struct ActionWords {
    std::string operator()(const Flick& flick) const { return say("{body} is thrown", translatedName(flick.body)); }
    std::string operator()(const Grab& grab) const { return say("{body} is pulled", translatedName(grab.body)); }
    std::string operator()(const Release& /*release*/) const { return say("let go"); }
    std::string operator()(const Switch& change) const {
        if (!change.joint.empty()) {
            return say("{joint} is cut", translatedName(change.joint));
        }
        return change.enabled ? say("{force} on", translatedName(change.force))
                              : say("{force} off", translatedName(change.force));
    }
    std::string operator()(const KeyChange& change) const {
        return change.path + " = " + plainValueText(change.value, 4);
    }
    std::string operator()(const Drive& drive) const {
        return drive.motor.maxTorque == 0 ? say("coasts") : drive.motor.speed == 0 ? say("brakes") : say("drives");
    }
};

bool involvesWheel(const Scene& scene, const Event& event) {
    const auto isWheel = [&](int body) {
        return !scene.bodies[body].fixed && traitsOf(scene.bodies[body].shape.type).isRound;
    };
    return isWheel(event.a) || isWheel(event.b);
}

} // namespace

std::string inputWords(const Input& input) {
    return input.label.empty() ? std::visit(ActionWords(), input.action) : input.label;
}

std::string eventWords(const Model& model, const Event& event) {
    switch (event.kind) {
    case EventKind::Impact:
        return say("impact");
    case EventKind::Stick:
        return involvesWheel(model.scene(), event) ? say("starts rolling") : say("stops sliding");
    case EventKind::Slip:
        return involvesWheel(model.scene(), event) ? say("starts skidding") : say("starts sliding");
    case EventKind::LiftOff:
        return say("lifts off");
    case EventKind::Slack:
        return say("goes slack");
    case EventKind::Snap:
        return say("snaps taut");
    case EventKind::Input:
        break;
    }
    return inputWords(model.inputs()[event.input]);
}

} // namespace impetus::analysis
