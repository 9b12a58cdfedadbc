#include "core/view/plots/axis_labels.h"

#include "core/scene/schema/unit_names.h"

#include <algorithm>

namespace impetus::view {
namespace {

Interval rangeToShow(const Axis& axis, Interval extent, int mostTicks) {
    return axis.range && isDrawable(extent) ? extent : roundedRange(extent, axis.logarithmic, mostTicks);
}

/// What begins at zero, as a throw from the ground does, is given no room under that.
Interval widenedTo(Interval range, double span) {
    const double extra = std::max(0.0, span - range.span());
    const double below = range.low <= 0 && range.low > -0.08 * range.span() ? 0.04 * extra : extra / 2;
    return {range.low - below, range.high + extra - below};
}

/// Blanks all but every so many labels, as few as leave each of the rest this share of the axis. A zero stays.
void thinOut(AxisScale& scale, double share) {
    std::vector<Tick>& ticks = scale.ticks;
    double least = 1;
    for (std::size_t i = 1; i < ticks.size(); ++i) {
        least = std::min(least, ticks[i].fraction - ticks[i - 1].fraction);
    }
    const auto stride = static_cast<std::ptrdiff_t>(std::clamp(std::ceil(share / least), 1.0, 20.0));
    const auto zero = std::ranges::find(ticks, "0", &Tick::label);
    const std::ptrdiff_t kept = zero == ticks.end() ? 0 : zero - ticks.begin();
    // One number is no scale, so the outermost two stand in for it.
    const bool keepsEnds = kept < stride && kept + stride >= std::ssize(ticks) && !ticks.empty() &&
                           ticks.back().fraction - ticks.front().fraction >= share;
    for (std::ptrdiff_t i = 0; i < std::ssize(ticks); ++i) {
        if (keepsEnds ? i > 0 && i + 1 < std::ssize(ticks) : (i - kept) % stride != 0) {
            ticks[i].label.clear();
        }
    }
}

/// As many ticks as leave room between their labels.
AxisScale horizontalScale(const Axis& axis, Interval range, double width, const Font& font) {
    AxisScale scale;
    for (int ticks = std::clamp(static_cast<int>(width / (3.2 * font.pixels)) + 1, 3, 11); ticks >= 3; --ticks) {
        scale = scaleAxis(axis, range, ticks);
        if (static_cast<double>(scale.ticks.size()) * (widestLabel(scale, font) + font.pixels) <= width) {
            break;
        }
    }
    thinOut(scale, (widestLabel(scale, font) + 0.4 * font.pixels) / width);
    return scale;
}

Axis withOwnUnit(Axis axis, const Figure& figure) {
    axis.unit = axis.isLabelled ? std::string() : ownUnit(figure.unitNames, axis.unit);
    return axis;
}

} // namespace

void fitScales(PlotAxes& axes, const Panel& panel, Vec2 pane) {
    const Figure& figure = *panel.figure;
    const Font& font = axes.tickFont;
    const int yTicks = std::clamp(static_cast<int>(pane.y / (1.6 * font.pixels)) + 1, 3, 9);
    // With equal scales one axis is stretched anyway, so fine rounding wastes less of the other.
    const int rounding = figure.equalScales ? 30 : 12;
    Zoom shown = panel.zoom.value_or(
        Zoom{rangeToShow(figure.x, panel.extent.x, rounding), rangeToShow(figure.y, panel.extent.y, rounding)});
    if (figure.equalScales) {
        const double perPixel = std::max(shown.x.span() / pane.x, shown.y.span() / pane.y);
        shown = {widenedTo(shown.x, perPixel * pane.x), widenedTo(shown.y, perPixel * pane.y)};
    }
    axes.x = horizontalScale(withOwnUnit(figure.x, figure), shown.x, pane.x, font);
    axes.y = scaleAxis(withOwnUnit(figure.y, figure), shown.y, yTicks);
    thinOut(axes.y, font.height() / pane.y);
}

double widestLabel(const AxisScale& scale, const Font& font) {
    double widest = 0;
    for (const Tick& tick : scale.ticks) {
        widest = std::max(widest, font.widthOf(tick.label));
    }
    return widest;
}

std::pair<double, double> overhangsOf(const AxisScale& scale, double width, const Font& font) {
    std::pair<double, double> overhangs;
    for (const Tick& tick : scale.ticks) {
        const double half = font.widthOf(tick.label) / 2;
        overhangs = {std::max(overhangs.first, half - tick.fraction * width),
                     std::max(overhangs.second, half - (1 - tick.fraction) * width)};
    }
    return overhangs;
}

void labelTicks(PlotAxes& axes, const Rect& pane, bool ofX, bool ofY) {
    const Font& font = axes.tickFont;
    for (const Tick& tick : axes.x.ticks) {
        if (ofX && !tick.label.empty()) {
            const Vec2 place{pane.left() + tick.fraction * pane.width(), pane.bottom() + tickRoom(font)};
            axes.captions.push_back(captionAt(place, Align::Middle, Align::Start, tick.label, font, axes.theme.text));
        }
    }
    for (const Tick& tick : axes.y.ticks) {
        if (ofY && !tick.label.empty()) {
            const Vec2 place{pane.left() - tickRoom(font) - 0.15 * font.pixels,
                             pane.bottom() - tick.fraction * pane.height()};
            axes.captions.push_back(captionAt(place, Align::End, Align::Middle, tick.label, font, axes.theme.text));
        }
    }
}

Caption turnedTitle(const std::string& title, double length, const Theme& theme) {
    Caption caption;
    for (const double size : {13.0, 12.0, 11.0, 10.0, 9.0}) {
        const Font font = theme.font(size);
        std::string text = title;
        if (const std::size_t unit = text.rfind(" (");
            unit != std::string::npos && font.widthOf(text) > length && font.widthOf(text.substr(0, unit)) <= length) {
            text[unit] = '\n';
        }
        caption = captionAt({}, Align::Middle, Align::Middle, text, font, theme.text, length);
        if (std::ranges::count(caption.text, '\n') < (size > 11 ? 2 : 3)) {
            break;
        }
    }
    caption.box = {0, 0, caption.box.height(), caption.box.width()};
    caption.turned = true;
    return caption;
}

} // namespace impetus::view
