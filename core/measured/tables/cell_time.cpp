#include "core/measured/tables/cell_time.h"

#include "core/base/text/number_text.h"
#include "core/measured/tables/grid.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <iomanip>
#include <sstream>

namespace impetus::measured {
namespace {

constexpr std::string_view figures = "0123456789";

/// Empty unless the format takes all of the text.
std::optional<std::tm> parsedAs(std::string_view text, const std::string& format) {
    // At the end of its input the parser is content with half a format, so both get one more character.
    std::istringstream stream(std::string(text) + "$$");
    stream.imbue(std::locale::classic());
    std::tm parts{};
    stream >> std::get_time(&parts, (format + '$').c_str());
    return stream && stream.rdbuf()->in_avail() == 1 ? std::optional(parts) : std::nullopt;
}

/// NaN if none of the formats gives a day of the calendar.
double dayIn(std::string_view text, std::initializer_list<std::string> formats) {
    using namespace std::chrono;
    for (const std::string& format : formats) {
        if (const std::optional<std::tm> parts = parsedAs(text, format)) {
            const year_month_day date = year(1900 + parts->tm_year) / (parts->tm_mon + 1) / parts->tm_mday;
            return date.ok() ? static_cast<double>(sys_days(date).time_since_epoch().count()) : NAN;
        }
    }
    return NAN;
}

std::optional<std::array<double, 2>> daysIn(std::string_view date) {
    const std::size_t first = date.find_first_not_of(figures);
    const std::size_t last = date.size() - 1 - date.find_last_not_of(figures);
    if (first == std::string_view::npos || date.size() < 6 || (first != 4 && last != 4 && last != 2)) {
        return std::nullopt;
    }
    const std::string year = last == 2 ? "%y" : "%Y";
    const char mark = date[first];
    const bool isInFigures = std::string_view("-/.").find(mark) != std::string_view::npos &&
                             date.find_first_not_of("0123456789-/.") == std::string_view::npos;
    const std::string dayFirst = std::string("%d") + mark + "%m" + mark + year;
    const double day = !isInFigures ? dayIn(date, {"%d %b " + year, "%d-%b-" + year, "%b %d, " + year})
                       : first == 4 ? dayIn(date, {std::string("%Y") + mark + "%m" + mark + "%d"})
                                    : dayIn(date, {dayFirst});
    const bool mayTurn = isInFigures && first != 4 && mark != '.';
    const double turned = mayTurn ? dayIn(date, {std::string("%m") + mark + "%d" + mark + year}) : day;
    return std::isnan(day) && std::isnan(turned) ? std::nullopt : std::optional(std::array{day, turned});
}

/// The seconds by which "Z", "+02:00" or "UTC+0200" is ahead.
std::optional<double> zoneIn(std::string_view text) {
    text.remove_prefix(text.starts_with("utc") || text.starts_with("gmt") ? 3 : text == "z" ? 1 : 0);
    if (text.empty()) {
        return 0;
    }
    const std::optional<std::tm> parts = parsedAs(text.substr(1), text.size() == 6   ? "%H:%M"
                                                                  : text.size() == 5 ? "%H%M"
                                                                                     : "%H");
    return parts && (text[0] == '+' || text[0] == '-')
               ? std::optional((text[0] == '-' ? -60.0 : 60.0) * (60 * parts->tm_hour + parts->tm_min))
               : std::nullopt;
}

std::optional<CellTime> clockIn(std::string_view text, bool isDated) {
    const std::size_t colon = text.find(':');
    const std::size_t whole = std::min(text.find_first_not_of("0123456789:"), text.size());
    const bool hasFraction = whole < text.size() && (text[whole] == '.' || text[whole] == ',');
    const std::size_t end = hasFraction ? std::min(text.find_first_not_of(figures, whole + 1), text.size()) : whole;
    const bool hasThree = whole == colon + 6;
    if (colon == 0 || colon > 3 || (!hasThree && whole != colon + 3)) {
        return std::nullopt;
    }
    // A stopwatch's first field goes past what a clock's may.
    std::optional<double> first = decimalIn(text.substr(0, colon));
    const std::optional<std::tm> rest = parsedAs(text.substr(colon + 1, whole - colon - 1), hasThree ? "%M:%S" : "%M");
    const std::optional<double> fraction =
        hasFraction ? decimalIn("0." + std::string(text.substr(whole + 1, end - whole - 1))) : 0;
    std::string after = lowerCase(trimmedCell(text.substr(end)));
    std::erase(after, '.');
    const bool hasHalf = after == "am" || after == "pm";
    const std::optional<double> zone = hasHalf || (!isDated && (after == "s" || after == "min")) ? 0
                                       : isDated || after.empty()                                ? zoneIn(after)
                                                                                                 : std::nullopt;
    if (!first || !rest || !fraction || !zone || (hasHalf && *first > 12)) {
        return std::nullopt;
    }
    first = hasHalf ? std::fmod(*first, 12) + (after == "pm" ? 12 : 0) : *first;
    const bool hasHours = hasThree || hasHalf || isDated;
    return CellTime{hasHours || hasFraction || !after.empty() ? TimeKind::Clock : TimeKind::TwoFields,
                    (hasHours ? 60 : 1) * (60 * *first + rest->tm_min) + rest->tm_sec - *zone + *fraction};
}

} // namespace

std::optional<CellTime> readTime(std::string_view text) {
    const std::size_t colon = text.find(':');
    const std::size_t clock =
        colon == std::string_view::npos ? text.size() : text.substr(0, colon).find_last_not_of(figures) + 1;
    if (clock == 0) {
        return text.empty() ? std::nullopt : clockIn(text, false);
    }
    const bool hasClock = clock < text.size();
    const auto days = daysIn(hasClock ? text.substr(0, text.substr(0, clock).find_last_not_of(" ,T_") + 1) : text);
    const std::optional<CellTime> time = days && hasClock ? clockIn(text.substr(clock), true) : CellTime();
    return days && time
               ? std::optional(CellTime{hasClock ? TimeKind::DateAndClock : TimeKind::Date, time->seconds, *days})
               : std::nullopt;
}

CellTime timeOfDays(double days) {
    if (days < 366) {
        return {TimeKind::Clock, roundedTo(86400 * days, 14)};
    }
    // A date leaves the time of day few digits.
    const double day = std::floor(days);
    return {days == day ? TimeKind::Date : TimeKind::DateAndClock, std::round((days - day) * 864e6) / 1e4, {day, day}};
}

} // namespace impetus::measured
