#pragma once

#include "core/base/text/number_text.h"
#include "core/base/text/words.h"
#include "core/scene/types/scene.h"

namespace impetus::view {

/// A number to be read rather than read back: "−0.25", "1.5×10⁻⁷". With no digits, all that it has.
std::string readableNumber(double value, int digits = 4);
std::string fixedNumber(double value, int decimals);
/// "10⁻⁷".
std::string powerOfTen(int exponent);
/// A formula as mathematics, for a label. Throws FormulaError.
std::string mathsOf(std::string_view formula);

/// A number's text with an SI unit, under the names that the scene has for its units.
std::string withSceneUnit(const Scene& scene, const std::string& number, std::string_view unit);

} // namespace impetus::view
