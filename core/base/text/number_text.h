#pragma once

#include "core/storeys.h"

#include <impetus/input_error.h>

#include <optional>
#include <string>
#include <string_view>

namespace impetus::base {

/// The shortest text that reads back exactly, with a decimal point in every locale.
std::string numberText(double value);
void appendNumber(std::string& text, double value);
/// For people: rounded to so many significant digits, with no trailing zeros, and with the language's decimal sign.
std::string numberText(double value, int digits);
/// The nearest number that has only so many significant digits: 0.6 for 0.6000000000000001.
double roundedTo(double value, int digits);
/// With the language's sign for each point that stands between two digits.
std::string withDecimalSign(std::string text);
/// What goes between the numbers of a list: a comma, or a semicolon where that is the decimal sign; and a space.
std::string_view listSeparator();

/// A finite number as people type it: "0.5", "0,5", "1/6", "−2e-3", "5%". Throws an InputError that names the cause,
/// also where the text could mean two things, as "1,000" can unless the language has a decimal comma.
double parseNumber(std::string_view text);

/// Empty unless all of the text is one finite number, as numberText() would write it.
std::optional<double> decimalIn(std::string_view text);

/// Undoes what word processors and web pages put in place of a hyphen, a space, a slash or a digit.
std::string withPlainSigns(std::string_view text);

} // namespace impetus::base
