#include "core/edit/sliders.h"

#include "core/edit/names.h"
#include "core/edit/snapping.h"

#include <algorithm>

namespace impetus {
namespace {

bool isNamedPart(Part part) {
    return std::ranges::count(namedParts, part) > 0;
}

} // namespace

std::optional<std::size_t> sliderOn(const Scene& scene, const Target& target) {
    const auto slider = std::ranges::find(scene.sliders, pathOf(scene, target), &Slider::path);
    return slider == scene.sliders.end() ? std::nullopt : std::optional<std::size_t>(slider - scene.sliders.begin());
}

bool canSlide(const Scene& scene, const Target& target) {
    return target.kind() == Kind::Number && (isNamedPart(target.item.part) || !pathOf(scene, target).empty()) &&
           effectiveValue(scene, target.item, *target.parameter) != Value();
}

Item addSlider(Scene& scene, const Target& target) {
    if (isNamedPart(target.item.part)) {
        ensureName(scene, target.item);
    }
    Slider slider{.path = pathOf(scene, target)};
    const double value = numberAt(scene, slider.path).value_or(0);
    const Range allowed = target.parameter->range;
    // A number that must be positive, such as a mass or a step, is best moved by factors.
    slider.logarithmic = allowed.min > 0;
    if (slider.logarithmic) {
        slider.min = roundStep(value / 10);
        slider.max = roundStep(value * 4);
    } else {
        slider.max = value == 0 ? (allowed.min < 0 ? 5 : 1) : roundStep(2 * std::abs(value));
        slider.min = value > 0 ? 0 : -slider.max;
    }
    slider.min = std::max(slider.min, allowed.min);
    slider.max = std::min(slider.max, allowed.max);
    scene.sliders.push_back(slider);
    return {Part::Slider, scene.sliders.size() - 1};
}

} // namespace impetus
