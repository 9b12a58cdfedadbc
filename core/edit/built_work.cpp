#include "core/edit/built_work.h"

#include "core/scene/schema/paths.h"
#include "core/scene/schema/scope.h"
#include "impetus/input_error.h"

#include <algorithm>

namespace impetus::edit {
namespace {

/// Play gives a name to a force that it switches or a joint that it drives.
template <class Thing>
void forgetGivenNames(std::vector<Thing>& things, const std::vector<Thing>& saved) {
    for (std::size_t i = 0; i < things.size(); ++i) {
        if (saved[i].name.empty()) {
            things[i].name.clear();
        }
    }
}

/// Picking a ready-made chart is play. Making one's own is not.
bool hasNewFigures(const View& view, const View& saved) {
    return view.figure != saved.figure || std::ranges::any_of(view.charts, [&](const Chart& chart) {
               return chart != Chart{chart.id} && std::ranges::count(saved.charts, chart) == 0;
           });
}

bool hasNewMethod(const Scene& scene, const Scene& saved) {
    return std::ranges::any_of(scene.lanes, [&](const Lane& lane) {
        return (lane.coefficients && std::ranges::count(saved.lanes, lane.coefficients, &Lane::coefficients) == 0) ||
               (!lane.runs.empty() && std::ranges::count(saved.lanes, lane.runs, &Lane::runs) == 0);
    });
}

} // namespace

bool differsBeyondPlay(Scene scene, const Scene& saved) {
    if (scene.forces.size() != saved.forces.size() || scene.joints.size() != saved.joints.size() ||
        hasNewMethod(scene, saved) || hasNewFigures(scene.view, saved.view)) {
        return true;
    }
    scene.lanes = saved.lanes;
    scene.inputs = saved.inputs;
    scene.view = saved.view;
    // An instrument that reads one quantity is picked from a menu, as a chart is.
    if (std::ranges::all_of(scene.readouts, [&](const Readout& one) {
            return readingIn(scene, one.formula).quantity != nullptr || std::ranges::count(saved.readouts, one) > 0;
        })) {
        scene.readouts = saved.readouts;
    }
    scene.duration = saved.duration;
    // The start is dragged as a body is.
    for (std::size_t i = 0; i < scene.unknowns.size() && scene.unknowns.size() == saved.unknowns.size(); ++i) {
        scene.unknowns[i].start = saved.unknowns[i].start;
        scene.unknowns[i].formulas = saved.unknowns[i].formulas;
    }
    forgetGivenNames(scene.forces, saved.forces);
    forgetGivenNames(scene.joints, saved.joints);
    for (std::size_t i = 0; i < scene.forces.size(); ++i) {
        scene.forces[i].enabled = saved.forces[i].enabled;
    }
    // With each slider's number made the same in both, only what was built can differ.
    Scene original = saved;
    for (const Slider& slider : saved.sliders) {
        try {
            if (const std::optional<double> value = numberAt(scene, slider.path)) {
                setPath(scene, slider.path, *value);
                setPath(original, slider.path, *value);
            }
        } catch (const InputError&) {
            // A formula of the saved scene has no value there, so the two differ.
            return true;
        }
    }
    return scene != original;
}

} // namespace impetus::edit
