#include "ui/insight/step_figure.h"

#include <QCoreApplication>

namespace impetus {
namespace {

struct StepChart {
    Q_DECLARE_TR_FUNCTIONS(StepChart)
};

Curve answerAcross(const Answer& answer, Interval times, int body, Coordinate coordinate) {
    constexpr int pieces = 80;
    Curve curve{.label = answer.kind == AnswerKind::Exact ? StepChart::tr("exact") : StepChart::tr("reference"),
                .role = CurveRole::Answer,
                .stroke = Stroke::Dashed};
    for (int i = 0; i <= pieces; ++i) {
        if (const double time = times.low + times.span() * i / pieces; time >= 0 && answer.covers(time)) {
            curve.points.emplace_back(time, coordinate.velocity(answer.frameAt(time).bodies[body]));
        }
    }
    return curve;
}

} // namespace

Figure stepFigure(const Results& results, std::size_t lane, const StepWorking& working, Coordinate coordinate) {
    const StepTrace& trace = working.trace;
    const bool turns = coordinate.which == Coordinate::Angle;
    Figure figure{.title = StepChart::tr("Slopes"),
                  .x = {StepChart::tr("Time"), "s"},
                  .y = {turns ? StepChart::tr("Spin") : StepChart::tr("Velocity"), turns ? "rad/s" : "m/s"}};
    if (trace.stages.empty()) {
        figure.message = StepChart::tr("This step has no slopes to draw.");
        return figure;
    }

    const double end = trace.start + trace.length;
    const double reach = 0.16 * trace.length;
    const int colour = static_cast<int>(lane);
    if (Curve truth =
            answerAcross(*results.lanes[lane].answer, {trace.start - reach, end + reach}, trace.body, coordinate);
        !truth.points.empty()) {
        figure.curves.push_back(std::move(truth));
    }
    figure.curves.push_back(
        {.label = StepChart::tr("the step"),
         .lane = colour,
         .points = {{trace.start, coordinate.velocity(trace.before)}, {end, coordinate.velocity(trace.after)}},
         .steps = {0, 1}});
    for (std::size_t i = 0; i < trace.stages.size(); ++i) {
        const Stage& stage = trace.stages[i];
        const QPointF place(stage.time, coordinate.velocity(stage.state));
        const QPointF half(reach, reach * coordinate.acceleration(stage));
        const QString name =
            trace.stages.size() == 1 ? "a" : QStringLiteral("k") + QChar(static_cast<char16_t>(u'₁' + i));
        figure.curves.push_back({.role = CurveRole::Guide, .points = {place - half, place + half}, .ending = name});
        figure.dots.push_back({noLane, 0, place});
    }
    return figure;
}

} // namespace impetus
