#include "core/scene/schema/unit_names.h"

#include "core/base/text/number_text.h"
#include "core/base/text/words.h"

#include <algorithm>
#include <array>
#include <map>
#include <sstream>

namespace impetus::scene {
namespace {

/// The powers of length, time and mass.
using Dimension = std::array<int, 3>;

const std::map<std::string_view, Dimension>& dimensions() {
    static const std::map<std::string_view, Dimension> all{
        {"m", {1, 0, 0}},        {"m²", {2, 0, 0}},        {"s", {0, 1, 0}},      {"1/s", {0, -1, 0}},
        {"s⁻¹", {0, -1, 0}},     {"rad/s", {0, -1, 0}},    {"m/s", {1, -1, 0}},   {"m/s²", {1, -2, 0}},
        {"kg", {0, 0, 1}},       {"kg m²", {2, 0, 1}},     {"kg/m³", {-3, 0, 1}}, {"kg m/s", {1, -1, 1}},
        {"kg m²/s", {2, -1, 1}}, {"N", {1, -2, 1}},        {"N s", {1, -1, 1}},   {"N/s", {1, -3, 1}},
        {"N/m", {0, -2, 1}},     {"N s/m", {0, -1, 1}},    {"N m", {2, -2, 1}},   {"J", {2, -2, 1}},
        {"J/s", {2, -3, 1}},     {"N m²/kg²", {3, -2, -1}}};
    return all;
}

std::array<std::string, 3> baseUnits(std::string_view names) {
    std::array<std::string, 3> units{"m", "s", "kg"};
    std::istringstream list{std::string(names)};
    for (std::string& unit : units) {
        if (std::string name; std::getline(list >> std::ws, name, ',') && !name.empty()) {
            unit = name.substr(0, name.find_last_not_of(' ') + 1);
        }
    }
    return units;
}

/// The factors whose powers have this sign, mass first.
std::string factorsWith(int sign, const Dimension& powers, const std::array<std::string, 3>& units) {
    constexpr std::array<std::string_view, 4> raised{"", "", "²", "³"};
    std::string text;
    for (const std::size_t base : {2, 0, 1}) {
        if (const int power = sign * powers.at(base); power > 0) {
            text.append(text.empty() ? "" : " ").append(units.at(base)).append(raised.at(power));
        }
    }
    return text;
}

} // namespace

bool areUnitNames(std::string_view names) {
    return names.size() <= 60 && std::ranges::count(names, ',') <= 2;
}

std::string ownUnit(std::string_view names, std::string_view unit) {
    const auto known = dimensions().find(unit);
    if (names.empty() || known == dimensions().end()) {
        return std::string(unit);
    }
    if (lowerCase(names) == "none") {
        return {};
    }
    const std::array<std::string, 3> units = baseUnits(names);
    std::string above = unit == "rad/s" ? "rad" : factorsWith(1, known->second, units);
    const std::string under = factorsWith(-1, known->second, units);
    if (under.empty()) {
        return above;
    }
    return (above.empty() ? "1" : above) + '/' + (under.find(' ') == std::string::npos ? under : '(' + under + ')');
}

std::string amountText(std::string_view names, double value, std::string_view unit, int digits) {
    return withUnit(names, numberText(value, digits), unit);
}

std::string combinedUnit(std::string_view a, std::string_view b, int power) {
    if (b.empty()) {
        return std::string(a);
    }
    std::string unit = a.empty()   ? ""
                       : power > 0 ? std::string(a).append(" × ").append(b)
                                   : say("{unit} per {other_unit}", a, b);
    if (dimensions().contains(a) && dimensions().contains(b) && a != "rad/s") {
        Dimension wanted{};
        std::ranges::transform(dimensions().at(a), dimensions().at(b), wanted.begin(),
                               [power](int first, int second) { return first + power * second; });
        for (const auto& [name, powers] : dimensions()) {
            unit = powers == wanted && name.size() < unit.size() ? name : unit;
        }
    }
    return unit;
}

std::string withUnit(std::string_view names, const std::string& number, std::string_view unit) {
    const std::string own = ownUnit(names, unit);
    return own.empty() || own == "°" ? number + own : number + ' ' + own;
}

} // namespace impetus::scene
