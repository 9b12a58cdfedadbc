#include "core/edit/sliders.h"

#include "core/base/formula/expression.h"
#include "core/edit/forces.h"
#include "core/edit/names.h"
#include "core/edit/snapping.h"
#include "core/scene/methods/catalogue.h"

#include <algorithm>
#include <numbers>

namespace impetus::edit {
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
    if (target.item.part == Part::Parameter && unitOf(scene, target) == "rad") {
        slider.max =
            std::abs(value) < std::numbers::pi / 2 ? std::numbers::pi / 2 : std::max(std::numbers::pi, std::abs(value));
        slider.min = value >= 0 ? 0 : -slider.max;
    }
    slider.min = std::max(slider.min, allowed.min);
    slider.max = std::min(slider.max, allowed.max);
    scene.sliders.push_back(slider);
    return {Part::Slider, scene.sliders.size() - 1};
}

void addSliderBesideStep(Scene& scene, const std::string& path) {
    if (scene.sliders.empty() && choosesSteps(scene)) {
        addSlider(scene, resolvePath(scene, "dt"));
    }
    addSlider(scene, resolvePath(scene, path));
}

void beginSweep(Scene& scene, std::size_t chart, const std::string& path) {
    Scene withSlider = scene;
    const Target target = resolvePath(scene, path);
    const std::optional<std::size_t> own = sliderOn(scene, target);
    const std::size_t slider = own ? *own : addSlider(withSlider, target).index;
    Chart& swept = scene.view.charts[chart];
    if (swept.sweep.path.empty()) {
        // A run that stops is asked where it stopped, and one that is driven how far it swings once it has settled.
        swept.sweep.result = scene.until.empty() ? "max" : "final";
        swept.sweep.after =
            scene.until.empty() && std::ranges::any_of(scene.forces, isDriven) ? 0.75 * scene.duration : 0;
        swept.yAxis = {};
    }
    swept.sweep.path = path;
    swept.sweep.from = withSlider.sliders[slider].min;
    swept.sweep.to = withSlider.sliders[slider].max;
    swept.x = swept.when = {};
    swept.xAxis = {};
}

void beginSweepOfPeriod(Scene& scene, std::size_t chart, const std::string& path, const std::string& formula) {
    scene.view.charts[chart] = {.y = {formula}};
    beginSweep(scene, chart, path);
    Sweep& sweep = scene.view.charts[chart].sweep;
    sweep.result = "period";
    // With no length, stiffness or mass there is no period, and a new scene is too short for a slow one.
    if (sweep.from == 0) {
        sweep.from = sweep.to / (sweep.count - 1);
        sweep.count -= 1;
    }
    if (scene.duration == Scene().duration) {
        scene.duration *= 4;
        sweep.after *= 4;
    }
}

} // namespace impetus::edit
