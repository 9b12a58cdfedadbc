#pragma once

#include "core/scene/schema/lesson_words.h"
#include "core/scene/schema/paths.h"

#include <string>

namespace impetus::scene {

// A scene's keys and values in a teacher's words.

/// "Mass of ball", "Vertical velocity of ball", "Stiffness k" if there is one spring, or "gravity acts".
std::string labelOf(const Scene& scene, const Target& target);

/// "air off" or "ball fixed".
std::string flagText(const Scene& scene, const Target& target, bool value);

/// The value in the unit that people use: an angle in degrees.
Value inEverydayUnit(const Scene& scene, const Target& target, Value value);
/// That unit, to follow a number: " m/s", "°" or nothing.
std::string everydayUnit(const Scene& scene, const Target& target);

/// With no unit.
std::string plainValueText(const Value& value, int digits);
/// One of a key's choices, such as "disc" or "rk4", as people read it.
std::string choiceText(std::string_view id);

/// The id of a body's, a force's, a joint's or an input's type.
std::string typeOf(const Scene& scene, Item item);

/// Its label, or else its name.
std::string shownName(const Body& body);
/// Its label, or else its name as mathematics.
std::string shownName(const SceneUnknown& unknown);

} // namespace impetus::scene
