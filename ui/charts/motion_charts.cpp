#include "ui/charts/axis_scale.h"
#include "ui/charts/chart_builders.h"
#include "ui/charts/lane_curves.h"

namespace impetus {
namespace {

Axis rateAxis(const QString& name, const QString& unit) {
    return {.name = name, .unit = unit, .includesZero = true};
}

/// From "x (m)".
Axis axisTitled(const std::string& title) {
    const QString text = QString::fromStdString(title);
    const qsizetype unit = text.lastIndexOf(" (");
    return unit < 0 ? Axis{text} : Axis{text.left(unit), text.mid(unit + 2).chopped(1)};
}

Figure portraitChart(const ChartSource& source, const Portrait& portrait, const QString& title) {
    Figure figure{title.arg(bodyName(source)), axisTitled(portrait.xTitle), axisTitled(portrait.yTitle)};
    figure.tall = true;
    addLanes(
        figure, source, [&](const LaneResult& lane) { return laneSamples(lane, portrait, source.body); },
        [&](const Answer& answer) { return answerSamples(answer, portrait, source.body); });
    noteSensitivity(figure, *source.results);
    return figure;
}

} // namespace

Figure speedChart(const ChartSource& source) {
    return bodyChart(source, Quantity::Speed, Charts::tr("Speed of %1"), rateAxis(Charts::tr("Speed"), "m/s"));
}

Figure logSpeedChart(const ChartSource& source) {
    Figure figure = bodyChart(source, Quantity::ResolvedSpeed, Charts::tr("Speed of %1, on a log scale"),
                              {.name = Charts::tr("Speed"), .unit = "m/s", .logarithmic = true});
    for (Curve& curve : figure.curves) {
        const auto moving =
            std::find_if(curve.points.rbegin(), curve.points.rend(), [](QPointF p) { return p.y() > 0; });
        if (curve.role == CurveRole::Result && curve.ending.isEmpty() && moving != curve.points.rbegin()) {
            const bool underflowed = moving != curve.points.rend() && moving->y() < 1e-280;
            curve.ending = (underflowed ? Charts::tr("too small to compute from %1 s") : Charts::tr("zero from %1 s"))
                               .arg(readableNumber(moving.base()->x(), 3));
        }
    }
    if (peakOf(figure) == 0 && source.results->complete) {
        figure.message = Charts::tr("%1 never moves, and a log scale has no zero.").arg(bodyName(source));
    }
    return figure;
}

Figure velocityXChart(const ChartSource& source) {
    return bodyChart(source, Quantity::VelocityX, Charts::tr("Horizontal velocity of %1"),
                     rateAxis(Charts::tr("Velocity x"), "m/s"));
}

Figure velocityYChart(const ChartSource& source) {
    return bodyChart(source, Quantity::VelocityY, Charts::tr("Vertical velocity of %1"),
                     rateAxis(Charts::tr("Velocity y"), "m/s"));
}

Figure positionXChart(const ChartSource& source) {
    return bodyChart(source, Quantity::PositionX, Charts::tr("Horizontal position of %1"),
                     {Charts::tr("Position x"), "m"});
}

Figure positionYChart(const ChartSource& source) {
    return bodyChart(source, Quantity::PositionY, Charts::tr("Height of %1"), {Charts::tr("Position y"), "m"});
}

Figure angleChart(const ChartSource& source) {
    return bodyChart(source, Quantity::Angle, Charts::tr("Angle of %1"), {Charts::tr("Angle"), "rad"});
}

Figure spinChart(const ChartSource& source) {
    return bodyChart(source, Quantity::Spin, Charts::tr("Spin of %1"), rateAxis(Charts::tr("Spin"), "rad/s"));
}

Figure phaseChart(const ChartSource& source) {
    return portraitChart(source, phasePortraitOf(*source.results, source.body), Charts::tr("Phase portrait of %1"));
}

Figure trajectoryChart(const ChartSource& source) {
    Figure figure = portraitChart(source, {}, Charts::tr("Trajectory of %1"));
    figure.equalScales = true;
    return figure;
}

} // namespace impetus
