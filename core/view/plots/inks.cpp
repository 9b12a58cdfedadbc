#include "core/view/plots/inks.h"

#include <algorithm>

namespace impetus::view {
namespace {

constexpr int strokeCount = 8;

int placeIn(const Words& series, const Curve& curve) {
    return static_cast<int>(std::ranges::find(series, curve.series) - series.begin());
}

int strokeOf(const Curve& curve, const Inks& inks) {
    if (curve.role != CurveRole::Result && curve.role != CurveRole::Ghost) {
        return static_cast<int>(curve.stroke);
    }
    const auto hues = std::max<int>(1, static_cast<int>(inks.palette.freeHues().size()));
    const bool hasNoColour = inks.theme.kind == ThemeKind::BlackAndWhite;
    if (curve.isColouredBySeries) {
        return hasNoColour ? placeIn(inks.coloured, curve) : placeIn(inks.coloured, curve) / hues;
    }
    if (!curve.series.empty()) {
        return placeIn(inks.dashed, curve);
    }
    if (curve.label.empty() && !inks.palette.isByBody()) {
        return static_cast<int>(curve.stroke);
    }
    // What has no hue comes after those that have.
    const int hue = inks.hueOf(curve) == noLane && inks.palette.isByBody() ? hueCount - hues : inks.hueOf(curve);
    return hasNoColour && curve.stroke == Stroke::Solid ? std::max(0, hue) : static_cast<int>(curve.stroke);
}

} // namespace

void Inks::takeSeriesOf(const Figure& figure) {
    for (const Curve& curve : figure.curves) {
        Words& series = curve.isColouredBySeries ? coloured : dashed;
        if (curve.role == CurveRole::Result && !curve.series.empty() && std::ranges::count(series, curve.series) == 0) {
            series.push_back(curve.series);
        }
    }
}

int Inks::hueOf(const Curve& curve) const {
    if (!curve.isColouredBySeries) {
        return curve.hue.value_or(curve.lane);
    }
    const std::vector<int> free = palette.freeHues();
    return free.empty() ? noLane : free[placeIn(coloured, curve) % free.size()];
}

Pen Inks::penOf(const Curve& curve) const {
    const bool hasHue = hueOf(curve) != noLane;
    Pen pen{colourOf(curve), theme.lineWidth(theme.curveWidth), Pen::RoundCap, Pen::RoundJoin};
    if (curve.role == CurveRole::Answer) {
        // An answer of one lane's own lies on that lane's line: it must show against it, and not hide its colour.
        pen.colour = blend(pen.colour, theme.exact, 0.65);
        pen.width *= hasHue ? 0.42 : 0.55;
    } else if (curve.role == CurveRole::Ghost) {
        pen.colour = blend(theme.surface, pen.colour, 0.36);
        pen.width *= 0.8;
    } else if (curve.isOfData()) {
        pen.colour =
            blend(theme.surface, blend(pen.colour, theme.text, 0.35), curve.role == CurveRole::Measured ? 0.9 : 0.3);
        pen.width = theme.lineWidth(1.4);
    } else if (curve.role == CurveRole::Guide) {
        pen.width *= 0.55;
    }
    pen.stroke = static_cast<Stroke>(strokeOf(curve, *this) % strokeCount);
    if (pen.stroke != Stroke::Solid) {
        pen.cap = Pen::FlatCap;
    }
    return pen;
}

} // namespace impetus::view
