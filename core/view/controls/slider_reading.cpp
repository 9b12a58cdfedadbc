#include "core/view/controls/slider_reading.h"

#include "core/analysis/runs/physics_view.h"
#include "core/base/text/number_text.h"
#include "core/scene/methods/catalogue.h"
#include "core/scene/schema/phrases.h"
#include "core/view/drawing/typeset.h"

namespace impetus::view {

std::vector<Slider> slidersOnShow(const Scene& scene) {
    if (scene.sliders.empty() && !scene.view.physics && choosesSteps(scene)) {
        const double step = scene.lanes.front().dt;
        return {{.path = "dt", .min = step / 10, .max = 30 * step, .logarithmic = true}};
    }
    std::vector<Slider> sliders = scene.sliders;
    std::erase_if(sliders, [&](const Slider& slider) { return scene.view.physics && isNumerical(slider.path); });
    return sliders;
}

double fractionOf(const Slider& slider, double value) {
    if (slider.logarithmic) {
        return value > 0 ? std::log(value / slider.min) / std::log(slider.max / slider.min) : -1;
    }
    return (value - slider.min) / (slider.max - slider.min);
}

SliderReading::SliderReading(const Scene& scene, Slider shown)
    : slider(std::move(shown)), value(numberAt(scene, slider.path)) {
    const Target target = resolvePath(scene, slider.path);
    name = onOneLine(spelledOut(slider.label.empty() ? labelOf(scene, target) : slider.label));
    unit = trimmed(everydayUnit(scene, target));
    shownPerUnit = std::get<double>(inEverydayUnit(scene, target, 1.0));
    if (target.item.part != Part::Lane) {
        own = ownValues(scene, target);
        std::erase_if(own, [](const OwnValue& lane) { return !std::holds_alternative<double>(lane.value); });
    }
    isIdle = own.size() == scene.lanes.size();
    if (isIdle) {
        value = std::get<double>(own.front().value);
    }
}

double SliderReading::valueAt(double fraction) const {
    if (fraction <= 0 || fraction >= 1) {
        return fraction <= 0 ? slider.min : slider.max;
    }
    const double span = slider.max - slider.min;
    const double exact =
        slider.logarithmic ? slider.min * std::pow(slider.max / slider.min, fraction) : slider.min + fraction * span;
    const double reach = slider.logarithmic ? exact * std::log(slider.max / slider.min) : span;
    const double notch = std::pow(10, std::floor(std::log10(shownPerUnit * reach / 60)));
    const double rounded = decimalIn(numberText(std::round(shownPerUnit * exact / notch) * notch, 12)).value_or(0);
    return std::clamp(rounded / shownPerUnit + 0.0, slider.min, slider.max);
}

} // namespace impetus::view
