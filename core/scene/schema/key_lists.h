#pragma once

#include "core/scene/schema/parameters.h"

// What the files that describe keys share. allParameters() gathers their lists.

namespace impetus::scene {

std::vector<Parameter> bodyKeys();
std::vector<Parameter> jointKeys();
std::vector<Parameter> laneKeys();
std::vector<Parameter> unknownKeys();
std::vector<Parameter> viewKeys();
std::vector<Parameter> chartKeys();
std::vector<Parameter> figureKeys();
std::vector<Parameter> readoutKeys();
std::vector<Parameter> taskKeys();
/// The keys of a parameter or a slider, and then those of its draw.
std::vector<Parameter> withDrawKeys(std::vector<Parameter> keys, Part part);

inline constexpr Presence required = Presence::Required;
inline constexpr Range timeSpan{1e-30, 1e30};
inline constexpr Range atLeastZero{0, 1e30};

// clang-format off
/// Keys that items of several types have.
struct SharedKeys {
    Parameter name{.key = "name", .label = Phrase("Name"), .help = Phrase("Unique among bodies, forces and joints")};
    Parameter wind{.key = "wind", .label = Phrase("Wind"), .unit = "m/s", .help = Phrase("The velocity of the air"),
                   .parts = {Phrase("Horizontal wind"), Phrase("Vertical wind")}};
    Parameter body{.key = "body", .label = Phrase("Body"), .help = Phrase("The body that it acts on"),
                   .kind = Kind::BodyName, .presence = required};
    Parameter a{.key = "a", .label = Phrase("Body A"), .help = Phrase("The body at one end"),
                .kind = Kind::BodyName, .presence = required};
    Parameter b{.key = "b", .label = Phrase("Body B"), .help = Phrase("The body at the other end; without one, the world"),
                .kind = Kind::BodyName, .presence = Presence::Optional};
    Parameter anchorA{.key = "anchor_a", .label = Phrase("Anchor on A"), .unit = "m", .help = Phrase("A point in the frame of A")};
    Parameter anchorB{.key = "anchor_b", .label = Phrase("Anchor on B"), .unit = "m",
                      .help = Phrase("A point in the frame of B, or in the world")};
    Parameter speed{.key = "speed", .label = Phrase("Motor speed"), .unit = "rad/s",
                    .help = Phrase("The spin of A relative to B that the motor aims for; 0 is a brake"), .presence = required};
    Parameter maxTorque{.key = "max_torque", .label = Phrase("Motor torque"), .unit = "N m",
                        .help = Phrase("The most that the motor can give"), .presence = required, .range = atLeastZero};
};
// clang-format on

} // namespace impetus::scene
