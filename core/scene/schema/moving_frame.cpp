#include "core/scene/schema/moving_frame.h"

#include "core/base/text/message.h"
#include "core/scene/schema/phrases.h"

#include <algorithm>

namespace impetus::scene {

std::optional<Term> seenFrom(const std::string& frame, Scope& scope, const Reading& reading) {
    const std::vector<Body>& bodies = scope.scene().bodies;
    const auto body = std::ranges::find(bodies, frame, &Body::name);
    const auto own = [&](std::string_view id) {
        return body == bodies.end() ? scope.term("cm_" + std::string(id))
                                    : scope.term(id, static_cast<int>(body - bodies.begin()));
    };
    const Quantity& quantity = *reading.quantity;
    const std::string_view id = quantity.id.starts_with("cm_") ? quantity.id.substr(3) : quantity.id;
    constexpr std::array<std::string_view, 6> relative{"x", "y", "vx", "vy", "ax", "ay"};
    if (std::ranges::count(relative, id) > 0) {
        return scope.term(reading) - own(id);
    }
    if (id == "distance") {
        return scope.term(reading);
    }
    if (id == "power") {
        const auto force = [&](std::string_view part) {
            return scope.term({findQuantity(quantity.owner, part), reading.subject});
        };
        return scope.term(reading) - force("fx") * own("vx") - force("fy") * own("vy");
    }
    if (quantity.owner != Quantity::OfScene) {
        return std::nullopt;
    }

    // Each sum over the bodies is that about their centre of mass, which no frame changes, and that of the centre.
    double mass = 0;
    for (const Body& one : bodies) {
        mass += one.fixed ? 0 : one.mass;
    }
    const auto centre = [&](const std::string& part) { return scope.term("cm_" + part); };
    const auto seen = [&](const std::string& part) { return centre(part) - own(part); };
    const auto kinetic = [&](const auto& of) { return mass / 2 * (of("vx") * of("vx") + of("vy") * of("vy")); };
    const auto moment = [&](const auto& of) { return mass * (of("x") * of("vy") - of("y") * of("vx")); };
    if (id == "total_px" || id == "total_py") {
        return mass * seen(id == "total_px" ? "vx" : "vy");
    }
    if (id == "kinetic") {
        return scope.term(reading) - kinetic(centre) + kinetic(seen);
    }
    if (id == "total_angular_momentum") {
        return scope.term(reading) - moment(centre) + moment(seen);
    }
    return std::nullopt;
}

std::string frameWords(const Scene& scene, const std::string& frame) {
    const auto body = std::ranges::find(scene.bodies, frame, &Body::name);
    if (body == scene.bodies.end()) {
        return frame.empty() ? say("the frame of the ground") : say("the frame of the centre of mass");
    }
    return say("the frame of {body}", shownName(*body));
}

} // namespace impetus::scene
