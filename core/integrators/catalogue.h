#pragma once

#include "core/integrators/method.h"

#include <span>

namespace impetus {

inline constexpr std::string_view automaticId = "automatic";

/// Every method, ending with "custom".
std::span<const Method> methods();
/// Null if there is no such id.
const Method* findMethod(std::string_view id);
/// The method of a valid lane, with the lane's own tableau if it is custom.
Method methodOf(const Lane& lane);
/// Whether any of a scene's lanes has a step for the user to choose. An automatic one has not.
bool choosesSteps(const Scene& scene);

} // namespace impetus
