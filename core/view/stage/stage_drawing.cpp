#include "core/view/stage/stage_drawing.h"

#include "core/analysis/runs/lane_labels.h"
#include "core/scene/checks/validation.h"
#include "core/scene/schema/phrases.h"
#include "core/view/drawing/numbers.h"
#include "core/view/stage/body_drawing.h"
#include "core/view/stage/link_drawing.h"
#include "core/view/stage/trail_drawing.h"

#include <numeric>

namespace impetus::view {
namespace {

/// Shared among all the trails on the stage.
constexpr std::size_t trailSegments = 1200;
/// In pixels: one line of captions.
constexpr double headerHeight = 25;

LaneCaption captionOf(const Results& results, std::size_t index) {
    const LaneResult& lane = results.lanes[index];
    LaneCaption caption{index, onOneLine(lane.label, 200), laneDetail(results.scene, index)};
    if (const std::optional<Warning> warning = warningOf(lane)) {
        caption.warning = warning->brief;
    }
    return caption;
}

/// The line from a grabbed body to the hand that pulls it.
void drawHand(const Canvas& canvas, const Model& model, const Frame& frame) {
    if (frame.controls.grab < 0) {
        return;
    }
    const auto& grab = std::get<Grab>(model.inputs()[frame.controls.grab].action);
    canvas.line(canvas.at(frame.bodies[model.bodies().indexOf(grab.body)].position), canvas.at(grab.target),
                canvas.pen(canvas.theme.accent, 1.5));
    canvas.disc(canvas.at(grab.target), canvas.px(4), {}, canvas.theme.accent);
}

} // namespace

StageDrawing::StageDrawing(std::shared_ptr<const Results> results, const StageOptions& options)
    : m_results(std::move(results)), m_options(options), m_palette(m_results->scene), m_measured(*m_results) {
    for (std::size_t lane = 0; lane < m_results->lanes.size(); ++lane) {
        const Scene& scene = m_results->lanes[lane].model->scene();
        Scenery& added = m_sceneries.emplace_back(scene);
        for (const int body : options.names ? added.moving : std::vector<int>()) {
            added.outlines[body].label = onOneLine(shownName(scene.bodies[body]), 60);
        }
        for (const int body : m_palette.isByBody() ? added.moving : std::vector<int>()) {
            if (const int hue = m_palette.hueOf(noLane, body); hue != noLane) {
                added.outlines[body].hue = hue;
            }
        }
        m_captions.push_back(captionOf(*m_results, lane));
        m_captions.back().hasMarker = !m_palette.isByBody();
    }
    if (std::ranges::count(scenery(0).moving, m_options.body) == 0) {
        m_options.body = -1;
        m_options.follow = m_options.freeBody = false;
    }
    m_options.energyBars = m_options.energyBars && m_options.captions && !scenery(0).moving.empty();
    m_bars = m_options.energyBars ? EnergyBars(*m_results) : EnergyBars();
    m_extent = extentOf(*m_results, m_sceneries);
    m_bounds = m_options.follow ? followedBounds(scenery(0), m_options.body, m_extent.bounds) : m_extent.bounds;
    m_options.ghost = m_options.ghost && !m_results->scene.view.physics;
    m_arrows = StageArrows(*m_results, m_sceneries, m_options, m_extent.speed,
                           [this](std::size_t lane, double time) { return origin(lane % viewCount(), time); });
}

Colour StageDrawing::colourOf(const Theme& theme, std::size_t lane, int body) const {
    const int hue = m_palette.hueOf(static_cast<int>(lane), body);
    return hue == noLane ? theme.mutedText : m_palette.colourOf(theme, hue);
}

std::vector<std::size_t> StageDrawing::lanesIn(std::size_t view) const {
    std::vector<std::size_t> lanes(m_sceneries.size() / viewCount());
    std::iota(lanes.begin(), lanes.end(), view);
    return lanes;
}

Vec2 StageDrawing::origin(std::size_t view, double time) const {
    if (!m_options.follow) {
        return {};
    }
    const Vec2 body = m_results->lanes[view].recording->frameAt(time).bodies[m_options.body].position;
    // Over nearly level ground the camera only tracks sideways, so that bumps move the body and not the world.
    const Bounds& motion = m_extent.bounds;
    const bool level = motion.size().y < 1.3 * m_bounds.size().y;
    return {body.x, level ? motion.centre().y - m_bounds.centre().y : body.y};
}

Arrangement StageDrawing::arrange(const Rect& rectangle, const Bounds& bounds, const Theme& theme,
                                  int columnsBefore) const {
    const double header = m_options.captions ? headerHeight : 0;
    Margins padding = m_options.freeBody ? Margins{56, 22 + header, 56, 30} : Margins{26, 11 + header, 26, 18};
    padding.top = std::max(padding.top, 18.0);
    padding.right += m_options.energyBars ? EnergyBars::width : 0;
    ArrangementRequest request{rectangle,        viewCount(),       bounds.size(), padding * theme.scale,
                               m_options.layout, 190 * theme.scale, columnsBefore};
    // How far the arrows reach depends on the scale, so the views are arranged twice.
    const Arrangement first = view::arrange(request);
    const Margins arrows = m_arrows.overhang(bounds, first.views.front().size(), first.pixelsPerMetre, theme);
    const double gap = 4 * theme.scale;
    request.padding = request.padding | Margins{arrows.left + gap, arrows.top + (4 + header) * theme.scale,
                                                arrows.right + gap, arrows.bottom + gap};
    // A ground leaves the scale bar no corner, so in a narrow view it goes under the lane's label.
    const bool hasGround = std::ranges::count(scenery(0).outlines, ShapeType::Plane, &Scenery::Outline::type) > 0;
    if (hasGround && first.views.front().width() < 280 * theme.scale) {
        request.padding.top += header * theme.scale;
    }
    return view::arrange(request);
}

void StageDrawing::draw(const Canvas& canvas, std::size_t view, double time, const std::string& hint) const {
    const std::vector<std::size_t> lanes = lanesIn(view);
    drawGrid(canvas);
    std::vector<Frame> frames;
    for (const std::size_t lane : lanes) {
        if (lane == view || scenery(lane).start.bodies != scenery(view).start.bodies ||
            scenery(lane).outlines != scenery(view).outlines) {
            drawFixedBodies(canvas, scenery(lane));
        }
        frames.push_back(m_results->lanes[lane].recording->frameAt(time));
    }
    for (const std::size_t lane : lanes) {
        drawTrails(canvas, lane, frames[lane - view]);
    }
    for (const std::size_t lane : lanes) {
        drawMechanism(canvas, lane, frames[lane - view], lanes.size() > 1 ? 0.6 : 1);
    }
    LabelLayout labels(canvas);
    const Rect room = canvas.camera.view.adjusted(2, m_options.captions ? canvas.px(headerHeight) : 2, -2, -2);
    for (const std::size_t lane : lanes) {
        const LaneResult& result = m_results->lanes[lane];
        const Frame& frame = frames[lane - view];
        const auto colour = [&](int body) { return colourOf(canvas.theme, lane, body); };
        if (lane == view || result.answer != m_results->lanes[lane - 1].answer) {
            drawGhosts(canvas, lane, time);
        }
        drawHand(canvas, *result.model, frame);
        m_arrows.draw(canvas, room, {result, scenery(lane), frame, origin(view, time), colour, lane == view}, labels);
        if (m_options.body >= 0) {
            drawPointerTo(canvas, frame.bodies[m_options.body].position, colour(m_options.body));
        }
    }
    m_measured.draw(canvas, *m_results->lanes[view].model, frames.front(), time, &labels);
    if (m_options.energyBars) {
        drawBars(canvas, view, frames, labels);
    }
    ViewCaptions captions = captionsAt(view, time);
    captions.hint = hint;
    drawText(canvas, view, frames.front(), captions, labels);
}

void StageDrawing::drawStrobe(const Canvas& canvas, std::size_t view, std::span<const double> times) const {
    drawGrid(canvas);
    for (const std::size_t lane : lanesIn(view)) {
        drawFixedBodies(canvas, scenery(lane));
    }
    for (const std::size_t lane : lanesIn(view)) {
        const Recording& recording = *m_results->lanes[lane].recording;
        drawTrails(canvas, lane, recording.frameAt(times.back()));
        for (const double time : times) {
            if (time <= recording.endTime()) {
                Drawing exposure;
                const Canvas faded{exposure, canvas.camera, canvas.theme};
                const Frame frame = recording.frameAt(time);
                drawMechanism(faded, lane, frame, 0.6);
                m_measured.draw(faded, recording.model(), frame, time, nullptr);
                canvas.drawing.add(
                    Drawing::Group{.items = std::move(exposure.items), .opacity = 0.3 + 0.7 * time / times.back()});
            }
        }
    }
    LabelLayout labels(canvas);
    drawText(canvas, view, scenery(view).start, {captionsAt(view, times.back()).lanes}, labels);
}

void StageDrawing::drawTrails(const Canvas& canvas, std::size_t lane, const Frame& frame) const {
    // The parts of a mechanism move together, so one trail says it all.
    const std::size_t most = m_options.allBodies ? limits::series : m_results->scene.joints.empty() ? 3 : 1;
    const std::vector<int> bodies = scenery(lane).markedBodies(most, m_options.body);
    for (const int body : m_options.trails ? bodies : std::vector<int>()) {
        drawTrail(canvas, *m_results->lanes[lane].recording, frame, body, colourOf(canvas.theme, lane, body),
                  trailSegments / (m_sceneries.size() * bodies.size()),
                  !m_results->lanes[lane].model->method().isAutomatic());
    }
}

void StageDrawing::drawMechanism(const Canvas& canvas, std::size_t lane, const Frame& frame, double fillOpacity) const {
    const Colour colour = colourOf(canvas.theme, lane);
    const bool isShared = viewCount() < m_sceneries.size();
    const Colour linkColour = isShared ? colour : canvas.theme.mutedText;
    drawLinks(canvas, scenery(lane), frame, linkColour);
    drawMovingBodies(canvas, scenery(lane), frame,
                     {colour, fillOpacity, m_options.body, m_sceneries.size() > 1 && !m_palette.isByBody()});
    drawPivots(canvas, scenery(lane), frame, canvas.theme.text);
}

void StageDrawing::drawGhosts(const Canvas& canvas, std::size_t lane, double time) const {
    const Answer& answer = *m_results->lanes[lane].answer;
    if (const double shown = std::min(time, answer.end); m_options.ghost && answer.covers(shown)) {
        const Frame frame = answer.frameAt(shown);
        for (const int body : scenery(lane).markedBodies(12, m_options.body)) {
            drawGhost(canvas, scenery(lane).outlines[body], frame.bodies[body]);
        }
    }
}

void StageDrawing::drawBars(const Canvas& canvas, std::size_t view, std::span<const Frame> frames,
                            LabelLayout& labels) const {
    std::vector<EnergyBars::Amounts> amounts;
    for (const Frame& frame : frames) {
        const std::size_t lane = view + amounts.size();
        amounts.push_back(m_bars.amountsIn(*m_results->lanes[lane].model, frame));
        amounts.back().colour = colourOf(canvas.theme, lane);
    }
    Rect box = canvas.camera.view.adjusted(0, canvas.px(headerHeight + 4), -canvas.px(10), -canvas.px(4));
    box.setLeft(box.right() - canvas.px(EnergyBars::width - 6));
    box.setHeight(std::min(box.height(), canvas.px(184)));
    m_bars.draw(canvas, box, scenery(view), amounts);
    labels.reserve(box);
}

void StageDrawing::drawText(const Canvas& canvas, std::size_t view, const Frame& frame, const ViewCaptions& captions,
                            LabelLayout& labels) const {
    if (m_options.captions) {
        drawCaptions(canvas, captions, scenery(view), labels);
        addBodyLabels(canvas, scenery(view), frame, labels);
        labels.draw();
    }
}

ViewCaptions StageDrawing::captionsAt(std::size_t view, double time) const {
    ViewCaptions captions;
    bool anyGhost = false;
    bool allExact = true;
    for (const std::size_t lane : lanesIn(view)) {
        captions.lanes.push_back(m_captions[lane]);
        if (time < m_results->lanes[lane].recording->endTime()) {
            captions.lanes.back().warning.clear();
        }
        if (const Answer& answer = *m_results->lanes[lane].answer; answer.covers(time)) {
            anyGhost = true;
            allExact = allExact && answer.kind == AnswerKind::Exact;
        }
    }
    if (m_options.ghost && anyGhost && !scenery(view).moving.empty()) {
        captions.ghostName = allExact ? say("exact") : say("reference");
    }
    return captions;
}

void drawUnrunScene(const Canvas& canvas, const Scenery& scenery) {
    drawGrid(canvas);
    drawFixedBodies(canvas, scenery);
    drawLinks(canvas, scenery, scenery.start, canvas.theme.mutedText);
    drawMovingBodies(canvas, scenery, scenery.start, {canvas.theme.lane(1), 0.85});
    drawPivots(canvas, scenery, scenery.start, canvas.theme.text);
    LabelLayout labels(canvas);
    drawCaptions(canvas, {}, scenery, labels);
    addBodyLabels(canvas, scenery, scenery.start, labels);
    labels.draw();
}

void drawDividers(Drawing& drawing, const Arrangement& arrangement, const Theme& theme) {
    const std::vector<Rect>& views = arrangement.views;
    const std::size_t columns = std::clamp<std::size_t>(arrangement.columns, 1, views.size());
    const Rect whole = Rect::between(views.front().snapped().topLeft(),
                                     {views[columns - 1].snapped().right(), views.back().snapped().bottom()});
    for (std::size_t column = 1; column < columns; ++column) {
        drawing.fill({views[column].snapped().left(), whole.top(), 1, whole.height()}, theme.border);
    }
    for (std::size_t first = columns; first < views.size(); first += columns) {
        drawing.fill({whole.left(), views[first].snapped().top(), whole.width(), 1}, theme.border);
    }
}

} // namespace impetus::view
