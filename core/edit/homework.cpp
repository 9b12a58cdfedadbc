#include "core/edit/homework.h"

#include "core/base/numerics/round_step.h"
#include "core/base/text/number_text.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/phrases.h"
#include "core/scene/schema/variants.h"

#include <algorithm>

namespace impetus::edit {

Item addTask(Scene& scene, const std::string& formula, const std::string& unit) {
    scene.tasks.push_back({.answer = formula, .unit = unit});
    return {Part::Task, scene.tasks.size() - 1};
}

void keepInOrder(Draw& draw, std::string_view typedKey) {
    if (draw.to < draw.from) {
        draw.from = draw.to = typedKey == "from" ? draw.from : draw.to;
    }
}

void setDrawn(Scene& scene, Item item, bool isDrawn) {
    if (!isDrawn) {
        drawOf(scene, item).reset();
        return;
    }
    const std::string path =
        item.part == Part::Slider ? scene.sliders[item.index].path : scene.parameters[item.index].name;
    const double factor = std::get<double>(inEverydayUnit(scene, resolvePath(scene, path), 1.0));
    const auto slider = std::ranges::find(scene.sliders, path, &Slider::path);
    const Range track = slider == scene.sliders.end() ? Range() : Range{slider->min, slider->max};
    // Far from the present value, the scene may be another problem altogether.
    const double value = std::clamp(numberAt(scene, path).value_or(0), track.min, track.max);
    const double reach = value != 0                      ? std::abs(value) / 3
                         : slider == scene.sliders.end() ? 1
                                                         : (track.max - track.min) / 4;
    const double low = factor * std::max(value - reach, track.min);
    const double high = factor * std::min(value + reach, track.max);
    const double step = roundStep((high - low) / 40);
    const auto tidied = [&](double steps) { return roundedTo(steps * step, 12) / factor; };
    drawOf(scene, item) = {tidied(std::ceil(low / step - 1e-9)), tidied(std::floor(high / step + 1e-9)), tidied(1)};
}

} // namespace impetus::edit
