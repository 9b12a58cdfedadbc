#pragma once

#include "core/scene/types/scene.h"

#include <array>

namespace impetus::view {

/// A force's name, or else its type.
std::string forceName(const Scene& scene, std::size_t force);
/// A lane with a setting of its own for a force does not follow its switch.
bool isSetByEveryLane(const Scene& scene, std::size_t force);
/// The forces for a list of switches, with springs last, as there may be thousands. The rest need the editor.
std::vector<std::size_t> forcesToList(const Scene& scene);

/// Simulated seconds in a real one: 1, unless no speed on offer would then suit, as for an orbit or a bullet.
double paceOf(const Scene& scene);
/// As multiples of that.
inline constexpr std::array playbackSpeeds{0.02, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 20.0, 100.0};
/// "0.25×".
std::string speedText(double speed);

/// "1.20 / 5.00 s", with as many decimals for any time.
std::string clockText(std::string_view unitNames, double time, double duration);

} // namespace impetus::view
