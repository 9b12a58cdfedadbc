#include "core/scene/schema/variants.h"

#include "core/base/limits.h"
#include "core/base/text/number_text.h"
#include "core/base/text/words.h"
#include "core/scene/schema/paths.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <numeric>
#include <utility>

namespace impetus::scene {
namespace {

/// The last stage of the generator SplitMix64.
std::uint64_t scrambled(std::uint64_t bits) {
    bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27U) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31U;
}

/// Strides of this length visit each of so many places once. By the golden ratio, neighbours land far apart.
std::uint64_t strideThrough(std::uint64_t count) {
    std::uint64_t stride = count * 618 / 1000;
    while (std::gcd(stride, count) != 1) {
        ++stride;
    }
    return stride;
}

/// 0.3 and 35°, and not 0.30000000000000004 and 34.99999999999999°.
double valueOf(const Draw& draw, std::uint64_t place, bool isAngle) {
    const double value = draw.from + static_cast<double>(place) * draw.step;
    const double unit = isAngle ? std::numbers::pi / 180 : 1;
    return std::abs(value) < 1e-9 * draw.step ? 0 : roundedTo(value / unit, 13) * unit;
}

/// The variant's number is written with one digit for each drawn number, in the base of its count. Each digit is
/// shifted by a hash of those before it. That can be undone from the first digit on, so no two variants are alike.
std::vector<double> valuesOf(const Scene& scene, const std::vector<DrawnNumber>& drawn, int number) {
    std::vector<double> values;
    auto rest = static_cast<std::uint64_t>(number - 1);
    std::uint64_t hash = 0;
    for (const auto& [path, draw] : drawn) {
        const auto count = static_cast<std::uint64_t>(countOf(draw));
        const std::uint64_t digit = rest % count;
        hash = scrambled(hash + 0x9e3779b97f4a7c15U);
        const std::uint64_t place = (digit + hash % count) * strideThrough(count) % count;
        values.push_back(valueOf(draw, place, unitOf(scene, resolvePath(scene, path)) == "rad"));
        rest /= count;
        hash += digit;
    }
    return values;
}

} // namespace

const std::optional<Draw>& drawOf(const Scene& scene, Item item) {
    return item.part == Part::Slider ? scene.sliders[item.index].draw : scene.parameters[item.index].draw;
}

std::optional<Draw>& drawOf(Scene& scene, Item item) {
    return item.part == Part::Slider ? scene.sliders[item.index].draw : scene.parameters[item.index].draw;
}

Item drawnItemOf(const Scene& scene, std::size_t slider) {
    const std::optional<Target> target = findPath(scene, scene.sliders[slider].path);
    return target && target->item.part == Part::Parameter ? target->item : Item{Part::Slider, slider};
}

std::vector<DrawnNumber> drawnNumbersOf(const Scene& scene) {
    std::vector<DrawnNumber> drawn;
    for (const Item item : itemsOf(scene, {Part::Parameter, Part::Slider})) {
        if (const std::optional<Draw>& draw = drawOf(scene, item)) {
            drawn.push_back(
                {item.part == Part::Slider ? scene.sliders[item.index].path : scene.parameters[item.index].name,
                 *draw});
        }
    }
    return drawn;
}

double countOf(const Draw& draw) {
    return std::floor((draw.to - draw.from) / draw.step + 1e-6) + 1;
}

double variantCount(const Scene& scene) {
    double count = 1;
    for (const DrawnNumber& drawn : drawnNumbersOf(scene)) {
        count *= countOf(drawn.draw);
    }
    return count;
}

Scene variantOf(Scene scene, int number) {
    const std::vector<DrawnNumber> drawn = drawnNumbersOf(scene);
    const std::vector<double> values = valuesOf(scene, drawn, number);
    std::vector<Setting> settings(drawn.size());
    for (std::size_t i = 0; i < drawn.size(); ++i) {
        settings[i] = {drawn[i].path, values[i]};
    }
    setPaths(scene, settings);
    return scene;
}

int parseVariant(std::string_view text) {
    const double number = decimalIn(withPlainSigns(trimmed(text))).value_or(0);
    if (number < 1 || number > limits::variant || number != std::floor(number)) {
        throw InputError(say("{text} is not a whole number from 1 to {most}.", inQuotes(text), limits::variant));
    }
    return static_cast<int>(number);
}

} // namespace impetus::scene
