#pragma once

#include "core/edit/inputs.h"
#include "core/view/controls/slider_reading.h"

namespace impetus::web {

/// The teacher's scene, with what the pupil has changed. It is always valid: a change that would break it throws
/// InputError, and changes nothing.
class PlayedScene {
public:
    /// A path and a value, as in --set.
    using Settings = std::vector<std::pair<std::string, std::string>>;

    explicit PlayedScene(Scene original = {}) : m_original(original), m_scene(std::move(original)) {}

    const Scene& original() const { return m_original; }
    const Scene& scene() const { return m_scene; }
    /// What an address must hold to give this scene, but for what was done while it played.
    const Settings& settings() const { return m_settings; }
    /// Counts the changes.
    int revision() const { return m_revision; }
    std::vector<Slider> sliders() const;
    /// The one that its address names, or 0.
    int variant() const;

    /// Starts again from the original. Beside the paths of --set, there is "lane.2" for one lane's method, and
    /// "variant".
    void setAddress(const Words& settings);
    void set(const std::string& path, const std::string& value);
    void switchForce(std::size_t force, bool enabled, std::optional<double> time);
    void edit(const std::function<void(Scene&)>& change);
    /// Takes up where another has got to.
    void carryOn(Scene scene, Settings settings, int revision);

private:
    std::pair<std::string, std::string> apply(Scene& scene, const std::string& setting) const;
    void note(const std::pair<std::string, std::string>& setting);

    Scene m_original;
    Scene m_scene;
    Settings m_settings;
    int m_revision = 0;
};

/// The path of a lane's method. `lane` counts from 0.
std::string pathOfLane(std::size_t lane);

} // namespace impetus::web
