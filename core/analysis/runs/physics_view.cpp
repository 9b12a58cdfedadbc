#include "core/analysis/runs/physics_view.h"

#include "core/analysis/answers/answer.h"
#include "core/analysis/runs/lane_labels.h"

#include <algorithm>

namespace impetus::analysis {
namespace {

/// Enough for the time bar and the arrow keys to move smoothly.
constexpr double fewestRows = 200;

bool differOnlyInMethod(const Lane& a, Lane b) {
    const bool samePhysics = physicalFriction(a) == physicalFriction(b) && a.frame == b.frame &&
                             std::ranges::is_permutation(a.settings, b.settings);
    b.label = a.label;
    b.settings = a.settings;
    // An exact copy was made in order to be changed, so it stays in sight.
    return samePhysics && a != b;
}

Lane automaticLaneFor(const Lane& lane, double duration, bool keepsLabel) {
    const Method method = methodOf(lane);
    Lane automatic{.integrator = std::string(automaticId),
                   .dt = std::min(lane.dt, duration / fewestRows),
                   .friction = physicalFriction(lane),
                   .settings = lane.settings,
                   .frame = lane.frame};
    if (method.isAdaptive()) {
        automatic.tolerance = std::min(automatic.tolerance, lane.tolerance);
    }
    if (keepsLabel && !namesMethod(lane.label, lane) && !method.isReplay()) {
        automatic.label = lane.label;
    }
    return automatic;
}

} // namespace

std::vector<std::vector<std::size_t>> shownLanes(const Scene& scene) {
    std::vector<std::vector<std::size_t>> groups;
    for (std::size_t lane = 0; lane < scene.lanes.size(); ++lane) {
        const auto twins = std::ranges::find_if(groups, [&](const std::vector<std::size_t>& group) {
            return scene.view.physics && differOnlyInMethod(scene.lanes[group.front()], scene.lanes[lane]);
        });
        (twins == groups.end() ? groups.emplace_back() : *twins).push_back(lane);
    }
    return groups;
}

Scene shownScene(Scene scene) {
    if (!scene.view.physics) {
        return scene;
    }
    std::vector<Lane> lanes;
    for (const std::vector<std::size_t>& twins : shownLanes(scene)) {
        lanes.push_back(automaticLaneFor(scene.lanes[twins.front()], scene.duration, twins.size() == 1));
    }
    scene.lanes = std::move(lanes);
    std::erase_if(scene.sliders, [&](const Slider& slider) { return isNumerical(scene, slider.path); });
    return scene;
}

bool isNumerical(const Scene& scene, std::string_view key) {
    // A scene may have a parameter called "compliance".
    return (isEngineKey(key) && std::ranges::count(scene.parameters, key, &SceneParameter::name) == 0) ||
           key == "integrator" || key == "dt" || key == "tolerance" || key == "jacobian_scale" || key == "coordinates";
}

} // namespace impetus::analysis
