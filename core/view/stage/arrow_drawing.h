#pragma once

#include "core/view/stage/label_layout.h"

#include <functional>

namespace impetus::view {

/// Each has one colour, in every scene.
enum class ArrowKind { Velocity, Acceleration, Force, NetForce, Impulse, LeverArm };
Colour colourOf(ArrowKind kind, const Theme& theme);

/// To three digits, and in full up to a million: "1180", and not "1.18e3".
std::string sizeText(double size);

/// Draws the vectors of one kind to one scale.
struct ArrowPen {
    const Canvas& canvas;
    LabelLayout& labels;
    Colour colour;
    double width = 2.5;
    /// The size that is drawn so many pixels long. One that is far larger is cut short, and marked with a break.
    double full = 0;
    double fullLength = 0;

    /// Whether it is large enough to draw.
    bool shows(Vec2 vector) const { return full > 0 && length(vector) > 1e-3 * full; }
    /// From a point in pixels, with any text at its tip.
    void draw(Vec2 from, Vec2 vector, const std::string& text = {}) const;
    /// Its two components, along a unit vector and across it, unless it lies along one. `amount` words a size.
    void resolve(Vec2 from, Vec2 vector, Vec2 along, const std::function<std::string(double)>& amount) const;
};

} // namespace impetus::view
