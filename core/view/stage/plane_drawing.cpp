#include "core/view/stage/plane_drawing.h"

#include "core/scene/schema/unit_names.h"
#include "core/view/figures/axis_scale.h"
#include "core/view/figures/chart_builders.h"
#include "core/view/figures/figure_extent.h"
#include "core/view/stage/trail_drawing.h"
#include "core/view/stage/view_captions.h"

#include <algorithm>

namespace impetus::view {
namespace {

/// Shared among all the curves on the stage.
constexpr std::size_t planeSegments = 3600;

Interval withMargin(Interval range) {
    if (!isDrawable(range)) {
        const double half = std::max(1.0, std::abs(range.low)) / 2;
        return {range.low - half, range.high + half};
    }
    return {range.low - 0.07 * range.span(), range.high + 0.07 * range.span()};
}

} // namespace

PlaneDrawing::PlaneDrawing(std::shared_ptr<const Results> results, const StageOptions& options)
    : m_results(std::move(results)), m_options(options), m_axes(planeOf(m_results->scene)),
      m_figure(figureOfPlane({m_results})) {
    m_figure.y.includesZero = false;
    const Zoom extent = extentOf(m_figure);
    const Interval x =
        m_axes.across < 0 ? Interval{-0.025 * m_results->until, 1.025 * m_results->until} : withMargin(extent.x);
    const Interval y = withMargin(extent.y);
    m_bounds = {{x.low, y.low}, {x.high, y.high}};
    for (Axis* axis : {&m_figure.x, &m_figure.y}) {
        axis->unit = ownUnit(m_figure.unitNames, axis->unit);
    }
}

Margins PlaneDrawing::marginsOf(const Theme& theme, std::size_t lanes, double width, double right) const {
    if (!m_options.captions) {
        return {4, 4, 4, 4};
    }
    // The lanes' labels run on like words.
    const double lines = std::ceil(static_cast<double>(150 * lanes + 130) * theme.scale / std::max(width, 1.0));
    return Margins{62, 10 + 19 * std::clamp(lines, 1.0, 3.0), 14 + right, 44} * theme.scale;
}

Arrangement PlaneDrawing::arrange(ArrangementRequest request, const Theme& theme, double right) const {
    const Vec2 size = std::exchange(request.size, {1.2, 1});
    const std::size_t lanes = m_results->lanes.size() / request.views;
    request.padding = marginsOf(theme, lanes, request.rectangle.width(), right);
    Arrangement arrangement = view::arrange(request);
    const Vec2 whole = arrangement.views.front().size();
    const Margins& padding = arrangement.padding = marginsOf(theme, lanes, whole.x, right);
    const Vec2 scales{std::max(1.0, whole.x - padding.left - padding.right) / size.x,
                      std::max(1.0, whole.y - padding.top - padding.bottom) / size.y};

    const std::vector<SceneUnknown>& unknowns = m_results->scene.unknowns;
    const auto isPosition = [&](int i) { return i >= 0 && unknowns[i].part == SceneUnknown::Role::Position; };
    const bool isMap = isPosition(m_axes.across) && isPosition(m_axes.up) && m_figure.x.unit == m_figure.y.unit &&
                       std::abs(std::log10(size.x / size.y)) < 1;
    arrangement.pixelsPerMetre = isMap ? std::min(scales.x, scales.y) : scales.x;
    arrangement.stretch = isMap ? 1 : scales.y / scales.x;
    return arrangement;
}

Rect PlaneDrawing::draw(const Canvas& whole, std::span<const std::size_t> lanes, double time, bool isVeiled,
                        double right) const {
    const Theme& theme = whole.theme;
    const Margins margins = marginsOf(theme, lanes.size(), whole.camera.view.width(), right);
    const Rect area = whole.camera.view.adjusted(margins.left, margins.top, -margins.right, -margins.bottom);
    if (area.empty()) {
        return area;
    }
    const Canvas canvas{whole.drawing,
                        {whole.camera.toWorld(area.centre()), whole.camera.pixelsPerMetre, area, whole.camera.stretch},
                        theme};
    if (m_options.captions) {
        drawAxes(canvas, whole.camera.view);
    }
    const LaneResult& first = m_results->lanes[lanes.front()];
    if (m_options.velocities) {
        drawField(canvas, *first.model, first.recording->frameAt(time));
    }

    const bool isPreview = time <= 0 && !isVeiled;
    const double shown = isPreview ? m_results->until : time;
    for (const Curve& curve : m_figure.curves) {
        const Answer& answer = *m_results->lanes[std::max(0, curve.lane)].answer;
        const auto isItsLane = [&](std::size_t lane) { return m_results->lanes[lane].answer.get() == &answer; };
        if (curve.role == CurveRole::Answer && m_options.ghost && std::ranges::any_of(lanes, isItsLane)) {
            const Frame now = answer.frameAt(std::min({shown, answer.horizon, answer.end}));
            drawCurve(canvas, curve, now, canvas.pen(withAlpha(theme.exact, 0.75), 1.2), false);
            if (!isPreview && answer.covers(std::min(time, answer.end))) {
                canvas.disc(canvas.at(placeIn(now)), canvas.px(9), canvas.pen(theme.exact, 1.4));
            }
        }
    }
    for (const std::size_t lane : lanes) {
        const Recording& recording = *m_results->lanes[lane].recording;
        if (m_options.trails) {
            drawCurve(canvas, m_figure.curves[lane], recording.frameAt(shown),
                      canvas.pen(withAlpha(theme.lane(lane), isPreview ? 0.55 : 1), 2), true);
        }
        const Vec2 place = placeIn(recording.frameAt(time));
        if (canvas.shows(canvas.at(place))) {
            canvas.drawing.add(
                laneMarker(lane, canvas.at(place), canvas.px(12), theme.lane(lane), canvas.pen(theme.surface, 1)));
        }
        drawPointerTo(canvas, place, theme.lane(lane));
    }
    if (m_options.captions) {
        canvas.disc(canvas.at(placeIn(first.model->firstFrame())), canvas.px(9), canvas.pen(theme.accent, 2.2));
    }
    return area;
}

void PlaneDrawing::drawAxes(const Canvas& canvas, const Rect& view) const {
    const Theme& theme = canvas.theme;
    const Rect& area = canvas.camera.view;
    const Vec2 low = canvas.camera.toWorld(area.bottomLeft());
    const Vec2 high = canvas.camera.toWorld(area.topRight());
    if (!isDrawable({low.x, high.x}) || !isDrawable({low.y, high.y})) {
        return;
    }
    const AxisScale x = scaleAxis(m_figure.x, {low.x, high.x}, std::max(3, nearestWhole(area.width() / canvas.px(70))));
    const AxisScale y =
        scaleAxis(m_figure.y, {low.y, high.y}, std::max(3, nearestWhole(area.height() / canvas.px(45))));
    const Colour grid = blend(theme.grid, theme.surface, 0.4);
    const Font font = theme.font(12);
    for (const Tick& tick : x.ticks) {
        const double at = area.left() + tick.fraction * area.width();
        canvas.drawing.fill(Rect(at, area.top(), 1, area.height()).snapped(), grid);
        canvas.drawing.write(captionAt({at, area.bottom() + canvas.px(3)}, Align::Middle, Align::Start, tick.label,
                                       font, theme.mutedText));
    }
    for (const Tick& tick : y.ticks) {
        const double at = area.bottom() - tick.fraction * area.height();
        canvas.drawing.fill(Rect(area.left(), at, area.width(), 1).snapped(), grid);
        canvas.drawing.write(
            captionAt({area.left() - canvas.px(4), at}, Align::End, Align::Middle, tick.label, font, theme.mutedText));
    }
    canvas.drawing.add(Drawing::Boxes{{area.snapped()}, {}, {theme.border}});
    const Font name = theme.font(13.5);
    canvas.drawing.write({name.elided(x.title, area.width()),
                          {area.left(), view.bottom() - canvas.px(24), area.width(), canvas.px(22)},
                          name,
                          theme.text});
    canvas.drawing.write({.text = name.elided(y.title, area.height()),
                          .box = {view.left() + canvas.px(3), area.top(), canvas.px(20), area.height()},
                          .font = name,
                          .colour = theme.text,
                          .turned = true});
}

/// The way that the solution goes from each point of a grid. Any other unknowns, and the time, are as the frame has
/// them.
void PlaneDrawing::drawField(const Canvas& canvas, const Model& model, const Frame& frame) const {
    const Rect& area = canvas.camera.view;
    const double spacing = std::max(canvas.px(30), std::sqrt(area.width() * area.height() / 400));
    const int columns = static_cast<int>(area.width() / spacing);
    const int rows = static_cast<int>(area.height() / spacing);
    const Pen pen = canvas.pen(blend(canvas.theme.mutedText, canvas.theme.surface, 0.5), 1);
    const Equations& equations = *model.under(frame.controls).equations();
    const bool isOfTime = m_axes.across < 0;
    // Where only other unknowns set the way, as on the map of an orbit, the arrows would all be alike.
    const auto isInPlane = [&](int unknown) { return unknown == m_axes.across || unknown == m_axes.up; };
    const auto bends = [&](const Entry& entry) { return isInPlane(entry.row) && isInPlane(entry.column); };
    if (!isOfTime && frame.unknowns.size() > 2 &&
        std::ranges::none_of(equations.jacobian(frame.time, frame.unknowns), bends)) {
        return;
    }
    std::vector<double> values = frame.unknowns;
    std::vector<double> rates;
    for (int cell = 0; cell < columns * rows; ++cell) {
        const int row = cell / columns;
        const Vec2 at =
            area.topLeft() + Vec2{(cell % columns + 0.5) * area.width() / columns, (row + 0.5) * area.height() / rows};
        const Vec2 point = canvas.camera.toWorld(at);
        values[isOfTime ? m_axes.up : m_axes.across] = point.x;
        values[m_axes.up] = point.y;
        equations.findRates(isOfTime ? point.x : frame.time, values, rates);
        const Vec2 way = onScreen({isOfTime ? 1 : rates[m_axes.across], canvas.camera.stretch * rates[m_axes.up]});
        const Vec2 half = 0.3 * spacing / std::hypot(way.x, way.y) * way;
        if (!isFinite(half)) {
            continue;
        }
        canvas.drawing.line({at - half, at + half}, pen, true);
        for (const double side : isOfTime ? std::vector<double>() : std::vector{-0.28, 0.28}) {
            canvas.drawing.line({at + half, at + 0.45 * half + side * perp(half)}, pen, true);
        }
    }
}

void PlaneDrawing::drawCurve(const Canvas& canvas, const Curve& curve, const Frame& now, const Pen& pen,
                             bool hasMarkers) const {
    constexpr std::size_t mostMarkers = 400;
    const std::size_t count = std::ranges::upper_bound(curve.times, now.time) - curve.times.begin();
    drawTrail(canvas, std::span(curve.points).first(count), placeIn(now), pen,
              planeSegments / (m_results->lanes.size() + 1));
    if (!hasMarkers || curve.steps.size() > mostMarkers) {
        return;
    }
    Vec2 last{HUGE_VAL, 0};
    for (const std::size_t step : curve.steps) {
        if (const Vec2 at = canvas.at(curve.points[step]);
            step < count && canvas.shows(at) && length(at - last) > canvas.px(7)) {
            canvas.drawing.add(
                laneMarker(curve.lane, last = at, canvas.px(curve.steps.size() < 60 ? 7 : 5), pen.colour));
        }
    }
}

Vec2 PlaneDrawing::placeIn(const Frame& frame) const {
    return {m_axes.across < 0 ? frame.time : frame.unknowns[m_axes.across], frame.unknowns[m_axes.up]};
}

} // namespace impetus::view
