#include "core/view/homework/typed_answer.h"

#include "core/base/text/number_text.h"
#include "core/measured/tables/data_unit.h"
#include "core/scene/schema/unit_names.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace impetus::view {
namespace {

constexpr std::string_view digitCharacters = "0123456789";

/// With "e3" for each way of writing × 10³, and no space within "12 500".
std::string withPlainNumber(std::string text) {
    constexpr std::array raised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    for (const char* sign : {"×", "x", "X", "*", "·", "⋅"}) {
        const std::size_t at = text.find(sign);
        const std::string_view rest =
            at == std::string::npos ? "" : trimmed(std::string_view(text).substr(at + std::string_view(sign).size()));
        if (rest.starts_with("10") && rest.find_first_of(digitCharacters, 2) != 2) {
            const std::size_t end = std::min(rest.find(' '), rest.size());
            std::string exponent = replaced(std::string(rest.substr(2, end - 2)), "⁻", "-");
            for (std::size_t digit = 0; digit < raised.size(); ++digit) {
                exponent = replaced(exponent, raised.at(digit), std::to_string(digit));
            }
            std::erase_if(exponent, [](char letter) { return letter == '^' || letter == '(' || letter == ')'; });
            text = std::string(trimmed(std::string_view(text).substr(0, at)))
                       .append("e")
                       .append(exponent)
                       .append(rest.substr(end));
        }
    }
    for (std::size_t end = 0; (end = text.find_first_not_of("+-0123456789")) != std::string::npos && text[end] == ' ' &&
                              std::min(text.find_first_not_of(digitCharacters, end + 1), text.size()) == end + 4;) {
        text.erase(end, 1);
    }
    return text;
}

/// Where the number ends and the unit begins.
std::size_t lengthOfNumber(std::string_view text) {
    std::size_t end = std::min(text.find_first_not_of("+-.,/0123456789"), text.size());
    if (end + 1 < text.size() && (text[end] == 'e' || text[end] == 'E') &&
        text.find_first_of("+-0123456789", end) == end + 1) {
        end = std::min(text.find_first_not_of(digitCharacters, end + 2), text.size());
    }
    return end > 0 && text[end - 1] == '/' ? end - 1 : end;
}

/// Where the decimal sign is a comma, "1.250" may be over a thousand.
void refuseIfGrouped(const std::string& number) {
    const std::size_t point = number.find('.');
    const std::size_t first = number.find_first_of(digitCharacters);
    if (decimalSign() == "," && point != std::string::npos && point > first && point - first <= 3 &&
        number[first] != '0' && number.size() == point + 4 &&
        number.find_first_not_of(digitCharacters, point + 1) == std::string::npos) {
        throw InputError(say("{text} could mean {decimal} or {whole}. Type one of those.", inQuotes(number),
                             withDecimalSign(number), replaced(number, ".", "")));
    }
}

/// What brings a number in the typed unit to SI.
double factorOf(const std::string& typed, const AnswerUnit& unit) {
    const auto bare = [](const std::string& text) {
        return replaced(text.starts_with("1/") ? text.substr(1) : text, " ", "");
    };
    if (typed.empty() || bare(typed) == bare(unit.shown) || (unit.si.empty() && typed != "%")) {
        return 1 / unit.factor;
    }
    if (unit.si.empty()) {
        return 0.01;
    }
    const std::optional<DataUnit> wanted = readUnit(unit.factor == 1 ? unit.shown : unit.si);
    const std::optional<DataUnit> given = readUnit(typed, unit.si == "m/s²");
    if (!wanted || !given || given->si != wanted->si || given->pixels != 0) {
        throw InputError(say("{typed} is not a unit of this answer. Give it in {unit}.", inQuotes(typed), unit.shown));
    }
    // Units are read in lower case, where mega would be milli.
    return given->factorTo(*wanted) * (typed.starts_with("MJ") || typed.starts_with("MN") ? 1e9 : 1);
}

} // namespace

double parseAnswer(std::string_view typed, const AnswerUnit& unit) {
    const std::string named = replaced(withPlainSigns(onOneLine(typed, 200)), "≈", "=");
    const std::string text =
        withPlainNumber(std::string(trimmed(std::string_view(named).substr(named.rfind('=') + 1))));
    const std::string number = text.substr(0, lengthOfNumber(text));
    const std::string rest(trimmed(std::string_view(text).substr(number.size())));
    if (number.empty() || (rest.find_first_of("+-*^0123456789") == 0 && !rest.starts_with("1/"))) {
        throw InputError(say("Type one number, such as {example}.", withUnit({}, numberText(12.5, 3), unit.shown)));
    }
    refuseIfGrouped(number);
    const double value = parseNumber(number) * factorOf(rest, unit);
    if (!(std::abs(value) < 1e60)) {
        throw InputError(say("{text} is too large or too small to hold.", inQuotes(typed)));
    }
    return value;
}

} // namespace impetus::view
