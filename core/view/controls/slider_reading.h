#pragma once

#include "core/scene/schema/paths.h"

namespace impetus::view {

/// The scene's sliders that its view shows. A scene with none gets one for the step, if it has a step to choose.
std::vector<Slider> slidersOnShow(const Scene& scene);

/// Where a value is along a slider, from 0 to 1 if it is within its range.
double fractionOf(const Slider& slider, double value);

/// What a slider shows of a valid scene.
struct SliderReading {
    SliderReading(const Scene& scene, Slider shown);

    /// The value at a fraction of the track, rounded to what a hand can mean.
    double valueAt(double fraction) const;

    Slider slider;
    /// As plain text.
    std::string name;
    std::string unit;
    /// What is shown for one of the scene's own units: not 1 for an angle, which is in degrees.
    double shownPerUnit = 1;
    std::optional<double> value;
    /// The lanes that set the number themselves.
    std::vector<OwnValue> own;
    /// All of them do, so the scene's value is in no run.
    bool isIdle = false;
    /// It is a count.
    bool isWhole = false;
};

} // namespace impetus::view
