#include "core/view/drawing/numbers.h"

#include "core/base/formula/printer.h"
#include "core/scene/schema/unit_names.h"

#include <array>
#include <charconv>

namespace impetus::view {
namespace {

template <class... Format>
std::string charactersOf(double value, Format... format) {
    std::array<char, 700> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value, format...).ptr};
}

} // namespace

std::string readableNumber(double value, int digits) {
    if (value == 0 || !std::isfinite(value)) {
        return numberText(value);
    }
    // A half rounds away from zero, as it does in school.
    const double nudged = std::nextafter(value, std::copysign(std::numeric_limits<double>::max(), value));
    const std::string text = digits > 0 ? charactersOf(nudged, std::chars_format::scientific, digits - 1)
                                        : charactersOf(value, std::chars_format::scientific);
    const std::size_t e = text.find('e');
    const int exponent = std::stoi(text.substr(e + 1));
    const bool isPlain = exponent > -4 && exponent < 6;
    const std::string figures = replaced(
        charactersOf(decimalIn(isPlain ? text : text.substr(0, e)).value(), std::chars_format::fixed), "-", "−");
    return withDecimalSign(isPlain ? figures : (figures == "1" ? "" : figures + "×") + powerOfTen(exponent));
}

std::string fixedNumber(double value, int decimals) {
    return withDecimalSign(charactersOf(value, std::chars_format::fixed, decimals));
}

std::string powerOfTen(int exponent) {
    constexpr std::array raised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    std::string text = "10";
    for (const char digit : std::to_string(exponent)) {
        text += digit == '-' ? "⁻" : raised.at(digit - '0');
    }
    return text;
}

std::string mathsOf(std::string_view formula) {
    return "$" + replaced(formulaTex(parseFormula(formula)), "$", "") + "$";
}

std::string withSceneUnit(const Scene& scene, const std::string& number, std::string_view unit) {
    return withUnit(scene.view.figure.units, number, unit);
}

} // namespace impetus::view
