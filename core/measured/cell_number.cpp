#include "core/measured/cell_number.h"

#include "core/io/number_text.h"
#include "core/schema/wording.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>

namespace impetus {
namespace {

constexpr std::string_view digits = "0123456789";

bool isAllDigits(std::string_view text) {
    return !text.empty() && text.find_first_not_of(digits) == std::string_view::npos;
}

/// As 1,250 and 12,345,678 are, but not 0,125.
bool isInThousands(std::string_view whole, char mark) {
    const std::size_t first = whole.find(mark);
    if (first > 3 || !isAllDigits(whole.substr(0, first)) || whole[0] == '0' || (whole.size() - first) % 4 != 0) {
        return false;
    }
    for (std::size_t at = first; at < whole.size(); at += 4) {
        if (whole[at] != mark || !isAllDigits(whole.substr(at + 1, 3))) {
            return false;
        }
    }
    return true;
}

std::optional<CellNumber> unsignedNumber(std::string text) {
    CellNumber number{CellNumber::Number};
    const std::size_t last = text.find_last_of(".,");
    const char group = text.find(' ') != std::string::npos ? ' '
                       : last == std::string::npos         ? '\0'
                                                           : text[text.find_first_of(".,")];
    const bool endsInDecimals = last != std::string::npos && text[last] != group;
    if (group != 0 && isInThousands(std::string_view(text).substr(0, endsInDecimals ? last : text.size()), group)) {
        number.isGrouped = endsInDecimals || group == ' ' || std::ranges::count(text, group) > 1;
        number.form = number.isGrouped ? CellNumber::Number : CellNumber::Ambiguous;
    }
    if (number.isGrouped) {
        std::erase(text, group);
    }
    if (const std::size_t mark = text.find_first_of(".,"); mark != std::string::npos) {
        number.mark = std::exchange(text[mark], '.');
    }
    const std::optional<double> value = text.starts_with('-') ? std::nullopt : decimalIn(text);
    number.value = value.value_or(0);
    return value ? std::optional(number) : std::nullopt;
}

std::optional<CellNumber> clockTime(std::string_view text) {
    const std::size_t colon = text.find(':');
    if (colon > 2 || text.size() < colon + 6 || text[colon + 3] != ':' || !isAllDigits(text.substr(0, colon)) ||
        !isAllDigits(text.substr(colon + 1, 2))) {
        return std::nullopt;
    }
    const std::optional<CellNumber> seconds = unsignedNumber(std::string(text.substr(colon + 4)));
    if (!seconds) {
        return std::nullopt;
    }
    const double minutes = 60 * *decimalIn(text.substr(0, colon)) + *decimalIn(text.substr(colon + 1, 2));
    return CellNumber{CellNumber::Number, 60 * minutes + seconds->value, seconds->mark};
}

CellNumber::Form formOfText(std::string_view text) {
    constexpr std::array<std::string_view, 10> missing{"nan", "-nan", "na", "n/a", "null", "none", "-", "--", "—", "?"};
    if (std::ranges::count(missing, lowerCase(text)) > 0 ||
        (text.starts_with('#') && (text == "#N/A" || text.ends_with('!') || text.ends_with('?')))) {
        return CellNumber::Missing;
    }
    // The letters O and l are typed for digits.
    const auto letters =
        std::ranges::count_if(text, [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); });
    const bool beginsAsNumber = std::string_view("0123456789+-.,Ool").find(text[0]) != std::string_view::npos;
    const bool hasDigit = text.find_first_of(digits) != std::string_view::npos || text == "O" || text == "o";
    return beginsAsNumber && hasDigit && letters <= 2 ? CellNumber::Mistyped : CellNumber::Text;
}

} // namespace

CellNumber readCell(std::string_view cell) {
    if (cell.empty() || cell.size() > 100) {
        return {cell.empty() ? CellNumber::Empty : CellNumber::Text};
    }
    const std::string plain = withPlainSigns(cell);
    const bool isSigned = plain[0] == '-' || plain[0] == '+';
    std::optional<CellNumber> number =
        plain.find(':') != std::string::npos ? clockTime(plain) : unsignedNumber(plain.substr(isSigned ? 1 : 0));
    if (!number) {
        return {formOfText(plain)};
    }
    number->value *= plain[0] == '-' ? -1 : 1;
    return *number;
}

} // namespace impetus
