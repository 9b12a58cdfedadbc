#pragma once

#include "core/simulation/model.h"
#include "core/simulation/step_log.h"

#include <string>

namespace impetus {

/// An event as a teacher would say it: "starts rolling", "parachute on", or the input's own label.
std::string eventWords(const Model& model, const Event& event);

std::string inputWords(const Input& input);

} // namespace impetus
