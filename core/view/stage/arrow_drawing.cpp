#include "core/view/stage/arrow_drawing.h"

#include "core/base/text/number_text.h"
#include "core/view/drawing/numbers.h"

#include <array>

namespace impetus::view {
namespace {

/// In full lengths.
constexpr double longestArrow = 1.6;

} // namespace

Colour colourOf(ArrowKind kind, const Theme& theme) {
    if (theme.kind == ThemeKind::BlackAndWhite || kind == ArrowKind::Force) {
        return theme.text;
    }
    const bool isLight = theme.kind == ThemeKind::Light;
    switch (kind) {
    case ArrowKind::Velocity:
        return isLight ? 0x2B7A1B : 0x7BD968;
    case ArrowKind::Acceleration:
        return isLight ? 0xB5179E : 0xFF8AE8;
    case ArrowKind::LeverArm:
        return isLight ? 0x8F6400 : 0xF2C14E;
    case ArrowKind::Impulse:
        return theme.warning;
    default:
        return blend(theme.accent, theme.warning, 0.5);
    }
}

std::string sizeText(double size) {
    return std::abs(size) >= 100 && std::abs(size) < 1e6 ? fixedNumber(roundedTo(size, 3), 0) : readableNumber(size, 3);
}

void ArrowPen::draw(Vec2 from, Vec2 vector, const std::string& text) const {
    if (!shows(vector)) {
        return;
    }
    const double share = length(vector) / full;
    const Vec2 along = onScreen(vector / length(vector));
    const Line arrow{from, from + fullLength * std::min(share, longestArrow) * along};
    const std::optional<Line> visible = canvas.clipped(arrow);
    if (!visible) {
        return;
    }
    canvas.arrow(arrow.from, arrow.to, colour, width);
    if (share > longestArrow) {
        const Vec2 middle = visible->pointAt(0.6);
        const Vec2 slant = canvas.px(6) * perp(along) + canvas.px(3) * along;
        canvas.line(middle - canvas.px(3) * along, middle + canvas.px(3) * along,
                    canvas.pen(canvas.theme.surface, width + 1));
        for (const double side : {-3.0, 3.0}) {
            canvas.line(middle + canvas.px(side) * along - slant, middle + canvas.px(side) * along + slant,
                        canvas.pen(colour, 1.5));
        }
    }
    labels.avoid(*visible);
    if (!text.empty()) {
        labels.add({visible->to, along, text, colour});
    }
}

void ArrowPen::resolve(Vec2 from, Vec2 vector, Vec2 along, const std::function<std::string(double)>& amount) const {
    const std::array parts{dot(vector, along) * along, cross(along, vector) * perp(along)};
    if (!shows(vector) || std::min(length(parts[0]), length(parts[1])) < 1e-3 * length(vector)) {
        return;
    }
    // Cut short along with the whole, so that they still add up to it.
    const double scale = fullLength / std::max(full, length(vector) / longestArrow);
    const Colour faint = blend(colour, canvas.theme.surface, 0.3);
    Pen dashed = canvas.pen(faint, 1);
    dashed.stroke = Stroke::Dashed;
    for (const Vec2 part : parts) {
        const Vec2 tip = from + scale * onScreen(part);
        canvas.arrow(from, tip, faint, 1.5);
        canvas.line(tip, from + scale * onScreen(vector), dashed);
        if (const std::string text = amount(length(part)); !text.empty() && canvas.shows(tip)) {
            labels.add({tip, onScreen(part / length(part)), text, colour});
        }
    }
}

} // namespace impetus::view
