#include "web/engine/played_scene.h"

#include "core/analysis/runs/lane_labels.h"
#include "core/analysis/runs/physics_view.h"
#include "core/base/text/number_text.h"
#include "core/base/text/words.h"
#include "core/scene/checks/validation.h"
#include "core/scene/methods/catalogue.h"
#include "core/scene/schema/key_formulas.h"
#include "core/scene/schema/setting_text.h"
#include "core/scene/schema/variants.h"

namespace impetus::web {

std::string pathOfLane(std::size_t lane) {
    return "lane." + std::to_string(lane + 1);
}

std::vector<Slider> PlayedScene::sliders() const {
    // From the original, since the range of a slider for the step is about that step.
    return slidersOnShow({.lanes = m_original.lanes, .sliders = m_original.sliders, .view = m_scene.view});
}

int PlayedScene::variant() const {
    const auto named = std::ranges::find(m_settings, "variant", &Settings::value_type::first);
    return named == m_settings.end() || findPath(m_scene, "variant") ? 0 : parseVariant(named->second);
}

void PlayedScene::setAddress(const Words& settings) {
    Settings applied;
    edit([&](Scene& scene) {
        scene = m_original;
        for (const std::string& setting : settings) {
            applied.push_back(apply(scene, setting));
        }
    });
    m_settings.clear();
    std::ranges::for_each(applied, [&](const auto& setting) { note(setting); });
}

void PlayedScene::set(const std::string& path, const std::string& value) {
    edit([&](Scene& scene) { apply(scene, path + '=' + value); });
    note({path, value});
}

void PlayedScene::switchForce(std::size_t force, bool enabled, std::optional<double> time) {
    const std::string& name = m_original.forces.at(force).name;
    edit([&](Scene& scene) { recordSwitch(scene, force, enabled, time); });
    if (!time && !name.empty()) {
        note({name + ".enabled", enabled ? "true" : "false"});
    }
}

void PlayedScene::edit(const std::function<void(Scene&)>& change) {
    Scene edited = m_scene;
    change(edited);
    refuseIf(evaluateFormulas(edited));
    if (edited != m_scene) {
        refuseIf(validate(edited));
        m_scene = std::move(edited);
        ++m_revision;
    }
}

void PlayedScene::carryOn(Scene scene, Settings settings, int revision) {
    m_scene = std::move(scene);
    m_settings = std::move(settings);
    m_revision = revision;
}

std::pair<std::string, std::string> PlayedScene::apply(Scene& scene, const std::string& setting) const {
    if (constexpr std::string_view start = "variant="; setting.starts_with(start) && !findPath(scene, "variant")) {
        const int number = parseVariant(setting.substr(start.size()));
        scene = variantOf(scene, number);
        return {"variant", std::to_string(number)};
    }
    for (std::size_t i = 0; i < scene.lanes.size(); ++i) {
        if (const std::string path = pathOfLane(i); setting.starts_with(path + '=')) {
            const auto id = std::get<std::string>(
                acceptedValue(scene, resolvePath(scene, "integrator"), setting.substr(path.size() + 1)));
            // Its coefficients, and perhaps its label, belong to the method that it came with.
            const Lane& first = m_original.lanes[i];
            const double step = scene.lanes[i].dt;
            scene.lanes[i] = id == first.integrator ? first : laneBeside(first, id);
            scene.lanes[i].dt = step;
            if (!namesMethod(first.label, first)) {
                scene.lanes[i].label = first.label;
            }
            scene.view.physics = false;
            return {path, id};
        }
    }
    if (setting.starts_with("lane.") && !findPath(scene, setting.substr(0, setting.find('=')))) {
        throw InputError(
            sayCount(scene.lanes.size(), "This scene has only lane.1.", "This scene has lane.1 to lane.{count}."));
    }
    const std::string path = applySetting(scene, setting);
    if (isNumerical(scene, path)) {
        scene.view.physics = false;
    }
    return {path, setting.substr(setting.find('=', setting.find(path) + path.size()) + 1)};
}

/// The newest goes last, as it may overrule another.
void PlayedScene::note(const std::pair<std::string, std::string>& setting) {
    std::erase_if(m_settings, [&](const auto& known) { return known.first == setting.first; });
    m_settings.push_back(setting);
}

} // namespace impetus::web
