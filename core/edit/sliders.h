#pragma once

#include "core/scene/schema/paths.h"

namespace impetus::edit {

/// The index of the slider on that number, if it has one.
std::optional<std::size_t> sliderOn(const Scene& scene, const Target& target);
/// Whether a path can reach the number, once its item has a name.
bool canSlide(const Scene& scene, const Target& target);
/// Adds a slider with a round range about the present value, within what the key allows.
Item addSlider(Scene& scene, const Target& target);
/// The same for one that the user did not ask for. The window offers the step only for as long as a scene has no
/// slider, so the step gets one first.
void addSliderBesideStep(Scene& scene, const std::string& path);
/// Makes a chart of formulas sweep a number, over its slider's range or the one that a slider would get.
void beginSweep(Scene& scene, std::size_t chart, const std::string& path);
/// Makes it a sweep of the period with which a formula rises through zero.
void beginSweepOfPeriod(Scene& scene, std::size_t chart, const std::string& path, const std::string& formula);

} // namespace impetus::edit
