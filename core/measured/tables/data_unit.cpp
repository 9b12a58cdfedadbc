#include "core/measured/tables/data_unit.h"

#include "core/base/text/number_text.h"
#include "core/base/text/words.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace impetus::measured {
namespace {

/// The powers of the kilogram, the metre, the radian, the second and the pixel.
using Powers = std::array<int, 5>;

struct NamedUnit {
    /// In lower case, between spaces.
    std::string_view names;
    double times;
    double over;
    Powers powers;
};

constexpr double pi = std::numbers::pi;
constexpr Powers ofMass{1, 0, 0, 0, 0};
constexpr Powers ofLength{0, 1, 0, 0, 0};
constexpr Powers ofAngle{0, 0, 1, 0, 0};
constexpr Powers ofTime{0, 0, 0, 1, 0};
constexpr Powers ofForce{1, 1, 0, -2, 0};
constexpr Powers ofEnergy{1, 2, 0, -2, 0};
constexpr Powers ofPower{1, 2, 0, -3, 0};
constexpr Powers ofPressure{1, -1, 0, -2, 0};
constexpr NamedUnit standardGravity{" g0 g₀ ", 9.80665, 1, {0, 1, 0, -2, 0}};

// clang-format off
constexpr std::array namedUnits{
    NamedUnit{" m metre metres meter meters м ", 1, 1, ofLength},
    NamedUnit{" dm ", 1, 10, ofLength},
    NamedUnit{" cm centimetre centimetres centimeter centimeters см ", 1, 100, ofLength},
    NamedUnit{" mm millimetre millimetres millimeter millimeters мм ", 1, 1000, ofLength},
    NamedUnit{" µm μm um ", 1, 1e6, ofLength},
    NamedUnit{" km kilometres kilometers ", 1000, 1, ofLength},
    NamedUnit{" in inch inches ", 254, 1e4, ofLength},
    NamedUnit{" ft foot feet ", 3048, 1e4, ofLength},
    NamedUnit{" mph ", 44704, 1e5, {0, 1, 0, -1, 0}},
    NamedUnit{" kph kmh ", 1000, 3600, {0, 1, 0, -1, 0}},
    NamedUnit{" px pix pixel pixels ", 1, 1, {0, 1, 0, 0, 1}},
    NamedUnit{" s sec secs second seconds sek seg с ", 1, 1, ofTime},
    NamedUnit{" ms msec millis millisecond milliseconds мс ", 1, 1000, ofTime},
    NamedUnit{" µs μs us usec micros microsecond microseconds ", 1, 1e6, ofTime},
    NamedUnit{" ns nanoseconds ", 1, 1e9, ofTime},
    NamedUnit{" min minute minutes ", 60, 1, ofTime},
    NamedUnit{" h hr hour hours ", 3600, 1, ofTime},
    NamedUnit{" rad radian radians ", 1, 1, ofAngle},
    NamedUnit{" ° º deg degree degrees grad grados ", pi, 180, ofAngle},
    NamedUnit{" rev turn turns ", 2 * pi, 1, ofAngle},
    NamedUnit{" rpm ", pi, 30, {0, 0, 1, -1, 0}},
    NamedUnit{" kg kilograms ", 1, 1, ofMass},
    NamedUnit{" g gram grams ", 1, 1000, ofMass},
    NamedUnit{" n newton newtons ", 1, 1, ofForce},
    NamedUnit{" mn ", 1, 1000, ofForce},
    NamedUnit{" kn ", 1000, 1, ofForce},
    NamedUnit{" j joule joules ", 1, 1, ofEnergy},
    NamedUnit{" mj ", 1, 1000, ofEnergy},
    NamedUnit{" kj ", 1000, 1, ofEnergy},
    NamedUnit{" w watt watts ", 1, 1, ofPower},
    NamedUnit{" kw ", 1000, 1, ofPower},
    NamedUnit{" pa ", 1, 1, ofPressure},
    NamedUnit{" hpa mbar ", 100, 1, ofPressure},
    NamedUnit{" kpa ", 1000, 1, ofPressure},
};
// clang-format on

/// Leaves names, powers, slashes and spaces: "m/s^2" and "m_s2" become "m/s2".
std::string plainUnit(std::string_view text) {
    std::string plain = lowerCase(text);
    for (const auto& [from, to] :
         {std::pair("²", "2"), {"³", "3"}, {"¹", "1"}, {"⁻", "-"}, {"−", "-"}, {"**", ""}, {"^", ""}}) {
        plain = replaced(plain, from, to);
    }
    for (const char* times : {"·", "⋅", "*", "."}) {
        plain = replaced(plain, times, " ");
    }
    return replaced(replaced(replaced(plain, "_", "/"), " per ", "/"), "ms-", "m s-");
}

std::string siName(Powers powers) {
    powers.back() = 0;
    for (const auto& [own, name] : {std::pair{ofForce, "N"}, {ofEnergy, "J"}, {ofPower, "W"}, {ofPressure, "Pa"}}) {
        if (powers == own) {
            return name;
        }
    }
    constexpr std::array<std::string_view, 4> names{"kg", "m", "rad", "s"};
    std::string above;
    std::string below;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const int power = std::abs(powers[i]);
        if (power > 0) {
            std::string& side = powers[i] > 0 ? above : below;
            side.append(powers[i] < 0 ? "/" : side.empty() ? "" : " ").append(names[i]);
            side += power == 1 ? "" : power == 2 ? "²" : '^' + std::to_string(power);
        }
    }
    return (above.empty() && !below.empty() ? "1" : above) + below;
}

/// As in "1/50", "0.01" and "×10^-3".
std::optional<double> factorIn(std::string text) {
    text = withPlainSigns(text);
    std::erase(text, ' ');
    text.erase(0, text.starts_with("×") ? 2 : text.starts_with('x') || text.starts_with('*') ? 1 : 0);
    std::ranges::replace(text, ',', '.');
    if (text.starts_with("10^")) {
        text.replace(0, 3, "1e");
    }
    const std::size_t slash = text.find('/');
    const std::optional<double> above = decimalIn(text.substr(0, slash));
    const std::optional<double> below = slash == std::string::npos ? 1 : decimalIn(text.substr(slash + 1));
    return above > 1e-30 && above < 1e30 && below > 1e-30 && below < 1e30 ? std::optional(*above / *below)
                                                                          : std::nullopt;
}

} // namespace

std::optional<DataUnit> readUnit(std::string_view text, bool isAcceleration) {
    if (text.size() > 30) {
        return std::nullopt;
    }
    if (const std::size_t space = text.rfind(' '); space != std::string_view::npos) {
        if (const std::optional<double> factor = factorIn(std::string(text.substr(0, space)))) {
            std::optional<DataUnit> scaled = readUnit(text.substr(space + 1), isAcceleration);
            if (scaled) {
                scaled->over /= *factor;
            }
            return scaled;
        }
    }
    const std::string plain = plainUnit(text);
    if ((isAcceleration && plain == "g") || standardGravity.names.find(' ' + plain + ' ') != std::string_view::npos) {
        return DataUnit{standardGravity.times, 1, siName(standardGravity.powers)};
    }
    DataUnit unit;
    Powers powers{};
    std::size_t start = plain.find_first_not_of(' ', plain.starts_with("1/") ? 1 : 0);
    if (start == std::string::npos || (plain[start] == '/' && start == 0)) {
        return std::nullopt;
    }
    for (int side = 1; start < plain.size(); start = plain.find_first_not_of(' ', start)) {
        if (plain[start] == '/') {
            side = -1;
            ++start;
            continue;
        }
        const std::size_t end = std::min(plain.find_first_of(" /-0123456789", start), plain.size());
        const std::string name = ' ' + plain.substr(start, end - start) + ' ';
        const auto known = std::ranges::find_if(
            namedUnits, [&](const NamedUnit& one) { return one.names.find(name) != std::string::npos; });
        start = std::min(plain.find_first_of(" /", end), plain.size());
        const std::string_view exponent = std::string_view(plain).substr(end, start - end);
        constexpr std::array<std::string_view, 7> exponents{"-3", "-2", "-1", "0", "", "2", "3"};
        const auto place = std::ranges::find(exponents, exponent) - exponents.begin();
        if (known == namedUnits.end() || place == std::ssize(exponents) || exponent == "0") {
            return std::nullopt;
        }
        const NamedUnit& named = *known;
        const int power = side * static_cast<int>(place - 3);
        (power > 0 ? unit.times : unit.over) *= std::pow(named.times, std::abs(power));
        (power > 0 ? unit.over : unit.times) *= std::pow(named.over, std::abs(power));
        for (std::size_t i = 0; i < powers.size(); ++i) {
            powers[i] += power * named.powers[i];
        }
    }
    unit.si = siName(powers);
    unit.pixels = powers.back();
    return unit;
}

} // namespace impetus::measured
