#pragma once

#include "core/scene/types/scene.h"

#include <string_view>

namespace impetus::scene {

/// A shipped lesson with its prose and its labels in the present language. Its physics is untouched, and so are its
/// names, which formulas, options and CSV columns use. scripts/messages gathers the same words.
Scene translatedLesson(Scene lesson);
/// A scene that was made from the lesson `before`, with the words of `after` for those that it has kept.
Scene reworded(Scene scene, const Scene& before, const Scene& after);
/// The name of a body, a force or a joint as people read it: in their language, if a lesson has one of that name.
std::string translatedName(std::string_view name);

} // namespace impetus::scene
