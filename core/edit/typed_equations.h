#pragma once

#include "core/base/text/words.h"
#include "core/scene/types/scene.h"

// A scene's equations as a page of text, a line each:
//
//     u' = u*(v - a)       or du/dt = …; and x'' = … for two unknowns at once
//     u(0) = 2
//     a = 2                a parameter
//     duration = 10
//     invariant = …
namespace impetus::edit {

/// A first equation to type over, under Euler's method.
Scene newEquation();

std::string equationsText(const Scene& scene);
/// Replaces the unknowns, the parameters and the invariant. What keeps its name keeps its other keys, and a new
/// parameter gets a slider. Throws InputError.
void setEquations(Scene& scene, std::string_view text);
/// The names that the text would need as parameters, if that is all that it lacks.
Words missingNamesIn(const Scene& scene, std::string text);
/// Each line that can be read so far, in TeX.
Words equationsTex(std::string_view text);

/// Where the start is in the plane of the stage, with the time as 0.
Vec2 startInPlane(const Scene& scene);
/// The paths and values that move it to a place, rounded to what can be told apart there.
std::vector<Setting> startMovedTo(const Scene& scene, Vec2 place, Vec2 grain);

} // namespace impetus::edit
