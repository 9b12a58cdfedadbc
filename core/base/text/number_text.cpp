#include "core/base/text/number_text.h"

#include "core/base/text/words.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <clocale>
#include <cmath>
#include <cstdlib>

#ifdef __APPLE__
#include <xlocale.h>
#endif

namespace impetus::base {
namespace {

/// Writes 1e+05 as 1e5, and a negative zero as 0.
template <class... Format>
void appendDigits(std::string& text, double value, Format... format) {
    if (std::isnan(value)) {
        text += "nan";
        return;
    }
    std::array<char, 40> buffer{};
    const char* end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), value + 0.0, format...).ptr;
    const std::string_view digits(buffer.data(), end);
    const std::size_t e = digits.find('e');
    text += digits.substr(0, e);
    if (e != std::string_view::npos) {
        text += digits[e + 1] == '-' ? "e-" : "e";
        text += digits.substr(digits[e + 2] == '0' ? e + 3 : e + 2);
    }
}

/// All of the text must be the number. It is infinite if it is too large or too small to hold.
std::optional<double> wholeNumberIn(std::string_view text) {
    if (text.empty() || text.front() == '+' || text.find_first_not_of("0123456789.eE+-") != std::string_view::npos) {
        return std::nullopt;
    }
#ifdef __cpp_lib_to_chars
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return end != text.data() + text.size() ? std::nullopt : std::optional(error == std::errc() ? value : HUGE_VAL);
#else
    // Apple's library has no from_chars for these.
    static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
    const std::string ended(text);
    char* end = nullptr;
    errno = 0;
    const double value = strtod_l(ended.c_str(), &end, plain);
    return *end != 0 ? std::nullopt : std::optional(errno == ERANGE && value == 0 ? HUGE_VAL : value);
#endif
}

/// As in 1,000 and 12,345, but not 0,125.
bool mayGroupThousands(std::string_view number) {
    number.remove_prefix(number.starts_with('-') ? 1 : 0);
    const std::size_t comma = number.find(',');
    return comma >= 1 && comma <= 3 && number.size() == comma + 4 && number[0] != '0' &&
           number.find_first_not_of("0123456789,") == std::string_view::npos;
}

double parseDecimal(std::string_view part, std::string_view typed) {
    std::string number(trimmed(part));
    if (number.starts_with('+') && !number.starts_with("+-")) {
        number.erase(0, 1);
    }
    if (std::ranges::count(number, ',') + std::ranges::count(number, '.') > 1) {
        throw InputError(
            say("{text} has more than one point or comma. Leave out thousands separators.", inQuotes(typed)));
    }
    const bool isAmbiguous = decimalSign() != "," && mayGroupThousands(number);
    std::ranges::replace(number, ',', '.');
    if (isAmbiguous) {
        throw InputError(say("{text} could mean {decimal} or {whole}. Type one of those.", inQuotes(typed), number,
                             replaced(number, ".", "")));
    }
    const std::optional<double> value = wholeNumberIn(number);
    if (value && std::isinf(*value)) {
        throw InputError(say("{text} is too large or too small to hold.", inQuotes(typed)));
    }
    if (!value) {
        throw InputError(
            say("{text} is not a number. Type one such as 0.5, 1/6 or 2e-3, with no unit.", inQuotes(typed)));
    }
    return *value;
}

} // namespace

void appendNumber(std::string& text, double value) {
    appendDigits(text, value);
}

std::string numberText(double value) {
    std::string text;
    appendDigits(text, value);
    return text;
}

std::string numberText(double value, int digits) {
    std::string text;
    appendDigits(text, value, std::chars_format::general, std::clamp(digits, 1, 17));
    // 4000 reads more easily than 4e3.
    if (std::abs(value) >= 1 && std::abs(value) < 1e6) {
        value = wholeNumberIn(text).value();
        text.clear();
        appendDigits(text, value, std::chars_format::fixed);
    }
    return withDecimalSign(std::move(text));
}

double roundedTo(double value, int digits) {
    std::string text;
    appendDigits(text, value, std::chars_format::general, std::clamp(digits, 1, 17));
    return decimalIn(text).value_or(value);
}

std::string withDecimalSign(std::string text) {
    const auto isDigit = [](char letter) { return letter >= '0' && letter <= '9'; };
    for (std::size_t i = 1; i + 1 < text.size(); ++i) {
        if (text[i] == '.' && isDigit(text[i - 1]) && isDigit(text[i + 1])) {
            text[i] = decimalSign().front();
        }
    }
    return text;
}

std::string_view listSeparator() {
    return decimalSign() == "," ? "; " : ", ";
}

std::string withPlainSigns(std::string_view text) {
    std::string plain(text);
    if (std::ranges::any_of(text, [](unsigned char byte) { return byte > 127; })) {
        plain = replaced(std::move(plain), "\u2212", "-");
        plain = replaced(std::move(plain), "\u2013", "-");
        plain = replaced(std::move(plain), "\u00a0", " ");
        plain = replaced(std::move(plain), "\u202f", " ");
        plain = replaced(std::move(plain), "\u2044", "/");
        // The full-width forms of East Asian keyboards, from U+FF01 on, are in the order of ASCII.
        for (int code = 0xFF01; code <= 0xFF5E && plain.find('\xEF') != std::string::npos; ++code) {
            const std::string wide{'\xEF', static_cast<char>(0x80 | (code >> 6 & 0x3F)),
                                   static_cast<char>(0x80 | (code & 0x3F))};
            plain = replaced(std::move(plain), wide, std::string(1, static_cast<char>(code - 0xFF01 + '!')));
        }
    }
    return plain;
}

std::optional<double> decimalIn(std::string_view text) {
    const std::optional<double> value = wholeNumberIn(text);
    return value && std::isfinite(*value) ? value : std::nullopt;
}

double parseNumber(std::string_view text) {
    if (text.size() > 400) {
        throw InputError(say("{text} is too long for a number.", inQuotes(text)));
    }
    const std::string plain = withPlainSigns(text);
    const std::string_view whole = plain;
    if (whole.ends_with('%')) {
        return parseDecimal(whole.substr(0, whole.size() - 1), text) / 100;
    }
    const std::size_t slash = whole.find('/');
    const double numerator = parseDecimal(whole.substr(0, slash), text);
    if (slash == std::string_view::npos) {
        return numerator;
    }
    const double quotient = numerator / parseDecimal(whole.substr(slash + 1), text);
    if (!std::isfinite(quotient)) {
        throw InputError(say("{text} divides by zero, or is too large to hold.", inQuotes(text)));
    }
    return quotient;
}

} // namespace impetus::base
