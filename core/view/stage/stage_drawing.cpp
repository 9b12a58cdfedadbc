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
    const auto sceneryOf = [&](const Scene& scene) {
        Scenery made(scene);
        for (const int body : options.names ? made.moving : std::vector<int>()) {
            made.outlines[body].label = onOneLine(shownName(scene.bodies[body]), 60);
        }
        for (const int body : m_palette.isByBody() ? made.moving : std::vector<int>()) {
            if (const int hue = m_palette.hueOf(noLane, body); hue != noLane) {
                made.outlines[body].hue = hue;
            }
        }
        return made;
    };
    for (std::size_t lane = 0; lane < m_results->lanes.size(); ++lane) {
        const Model& model = *m_results->lanes[lane].model;
        m_sceneries.push_back(sceneryOf(model.scene()));
        m_revisions.emplace_back();
        for (std::size_t revision = 1; revision <= model.revisionCount(); ++revision) {
            m_revisions.back().push_back(sceneryOf(model.revision(revision).scene()));
        }
        m_viewpoints.emplace_back(model);
        m_captions.push_back(captionOf(*m_results, lane));
        m_captions.back().hasMarker = !m_palette.isByBody();
    }
    m_options.freeBody = m_options.freeBody || (m_options.leverArms && m_options.captions);
    if (std::ranges::count(scenery(0).moving, m_options.body) == 0) {
        m_options.body = -1;
        m_options.follow = m_options.freeBody = false;
    }
    m_options.energyBars = m_options.energyBars && m_options.captions && !scenery(0).moving.empty();
    m_bars = m_options.energyBars ? EnergyBars(*m_results) : EnergyBars();
    m_readouts = m_options.readouts && m_options.captions ? Readouts(*m_results) : Readouts();
    for (std::size_t lane = 0; lane < m_sceneries.size(); ++lane) {
        m_marks.emplace_back(*m_results, lane, m_options);
    }
    m_extent = extentOf(*m_results, m_sceneries);
    m_bounds = m_options.follow ? followedBounds(scenery(0), m_options.body, m_extent.bounds) : m_extent.bounds;
    m_options.ghost = m_options.ghost && !m_results->scene.view.physics;
    if (m_results->scene.isEquation()) {
        m_bounds = m_plane.emplace(m_results, m_options).bounds();
        return;
    }
    m_arrows = StageArrows(*m_results, m_sceneries, m_options, m_extent.speed,
                           [this](std::size_t lane, double time) { return origin(lane % viewCount(), time); });
}

Colour StageDrawing::colourOf(const Theme& theme, std::size_t lane, int body) const {
    const int hue = m_palette.hueOf(static_cast<int>(lane), body);
    return hue == noLane ? theme.mutedText : m_palette.colourOf(theme, hue);
}

const Scenery& StageDrawing::sceneryIn(std::size_t lane, const Frame& frame) const {
    return frame.controls.revision == 0 ? scenery(lane) : m_revisions[lane][frame.controls.revision - 1];
}

BodyLook StageDrawing::lookOf(const Theme& theme, std::size_t lane, double fillOpacity) const {
    return {colourOf(theme, lane), fillOpacity, m_options.body, m_sceneries.size() > 1 && !m_palette.isByBody()};
}

std::vector<std::size_t> StageDrawing::lanesIn(std::size_t view) const {
    std::vector<std::size_t> lanes(m_sceneries.size() / viewCount());
    std::iota(lanes.begin(), lanes.end(), view);
    return lanes;
}

Vec2 StageDrawing::origin(std::size_t view, double time) const {
    if (!m_options.follow) {
        return m_viewpoints[view].moves() ? m_viewpoints[view].shiftIn(m_results->lanes[view].recording->frameAt(time))
                                          : Vec2();
    }
    const Vec2 body = m_results->lanes[view].recording->frameAt(time).bodies[m_options.body].position;
    // Over nearly level ground the camera only tracks sideways, so that bumps move the body and not the world.
    const Bounds& motion = m_extent.bounds;
    const bool level = !m_viewpoints[view].moves() && motion.size().y < 1.3 * m_bounds.size().y;
    return {body.x, level ? motion.centre().y - m_bounds.centre().y : body.y};
}

Arrangement StageDrawing::arrange(const Rect& rectangle, const Bounds& bounds, const Theme& theme,
                                  int columnsBefore) const {
    const double header = m_options.captions ? headerHeight : 0;
    Margins padding = m_options.freeBody ? Margins{56, 22 + header, 56, 30} : Margins{26, 11 + header, 26, 18};
    padding.top = std::max(padding.top, 18.0);
    padding.right += hasColumn() ? EnergyBars::width : 0;
    ArrangementRequest request{rectangle,        viewCount(),       bounds.size(), padding * theme.scale,
                               m_options.layout, 190 * theme.scale, columnsBefore};
    if (m_plane) {
        return m_plane->arrange(request, theme, hasColumn() ? EnergyBars::width : 0);
    }
    // How far the arrows reach depends on the scale, so the views are arranged twice.
    const Arrangement first = view::arrange(request);
    const Margins arrows = m_arrows.overhang(bounds, first.views.front().size(), first.pixelsPerMetre, theme);
    const double gap = 4 * theme.scale;
    request.padding =
        request.padding | Margins{arrows.left + gap, arrows.top + (4 + header) * theme.scale,
                                  arrows.right + gap + (hasColumn() ? EnergyBars::width * theme.scale : 0),
                                  arrows.bottom + gap};
    // A ground leaves the scale bar no corner, so in a narrow view it goes under the lane's label.
    const bool hasGround = std::ranges::count(scenery(0).outlines, ShapeType::Plane, &Scenery::Outline::type) > 0;
    if (hasGround && first.views.front().width() < 280 * theme.scale) {
        request.padding.top += header * theme.scale;
    }
    Arrangement arrangement = view::arrange(request);
    if (hasGround && !m_options.follow) {
        // Most of the height to spare is sky.
        Margins& own = arrangement.padding;
        own.top += 0.55 * std::max(0.0, arrangement.views.front().height() - own.top - own.bottom -
                                            bounds.size().y * arrangement.pixelsPerMetre);
    }
    return arrangement;
}

void StageDrawing::draw(const Canvas& canvas, std::size_t view, double time, const std::string& hint,
                        bool isVeiled) const {
    if (m_plane) {
        drawPlane(canvas, view, time, hint, isVeiled);
        return;
    }
    const std::vector<std::size_t> lanes = lanesIn(view);
    LabelLayout labels(canvas);
    drawGrid(canvas);
    std::vector<Frame> frames;
    for (const std::size_t lane : lanes) {
        const Frame& frame = frames.emplace_back(m_results->lanes[lane].recording->frameAt(time));
        if (lane == view || scenery(lane).start.bodies != scenery(view).start.bodies ||
            scenery(lane).outlines != scenery(view).outlines) {
            drawFixedBodies(canvas, sceneryIn(lane, frame), frame.time);
        }
    }
    const bool followsFall = m_options.follow && isFall(m_extent.bounds);
    if (m_options.captions && followsFall && scenery(view).waters.empty()) {
        drawClouds(canvas);
    }
    for (const std::size_t lane : lanes) {
        const Frame& frame = frames[lane - view];
        m_marks[lane].drawAreas(canvas, scenery(lane), frame, colourOf(canvas.theme, lane, m_options.body),
                                lane == view ? &labels : nullptr);
        drawTrails(canvas, lane, frame);
        m_marks[lane].drawCopies(canvas, scenery(lane), frame, lookOf(canvas.theme, lane, 1));
    }
    for (const std::size_t lane : lanes) {
        drawMechanism(canvas, lane, frames[lane - view], lanes.size() > 1 ? 0.6 : 1);
    }
    drawWater(canvas, sceneryIn(view, frames.front()), frames.front());

    const Rect room = canvas.camera.view.adjusted(2, m_options.captions ? canvas.px(headerHeight) : 2, -2, -2);
    for (const std::size_t lane : lanes) {
        const LaneResult& result = m_results->lanes[lane];
        const Frame& frame = frames[lane - view];
        const auto colour = [&](int body) { return colourOf(canvas.theme, lane, body); };
        if (lane == view || result.answer != m_results->lanes[lane - 1].answer) {
            drawGhosts(canvas, lane, time);
        }
        drawHand(canvas, *result.model, frame);
        m_arrows.draw(canvas, room, {result, scenery(lane), frame, origin(view, time), colour, lane == view, isVeiled},
                      labels);
        if (m_options.centreOfMass && !isVeiled && !scenery(lane).moving.empty()) {
            drawCentreOfMass(canvas, centreOfMassIn(*result.model, frame).position, labels);
        }
        if (m_options.body >= 0) {
            drawPointerTo(canvas, frame.bodies[m_options.body].position, colour(m_options.body));
        }
    }
    m_measured.draw(canvas, *m_results->lanes[view].model, frames.front(), time, &labels);
    if (hasColumn()) {
        drawColumn(canvas, view, frames, isVeiled, labels);
    }
    ViewCaptions captions = captionsAt(view, time);
    captions.hint = hint;
    drawText(canvas, view, frames.front(), captions, labels);
    if (m_options.captions && (m_options.follow || m_viewpoints[view].moves())) {
        drawMilestones(canvas, scenery(view), followsFall, labels);
    }
}

void StageDrawing::drawPlane(const Canvas& canvas, std::size_t view, double time, const std::string& hint,
                             bool isVeiled) const {
    const Rect area = m_plane->draw(canvas, lanesIn(view), time, isVeiled, hasColumn() ? EnergyBars::width : 0);
    LabelLayout labels(canvas);
    std::vector<Frame> frames;
    for (const std::size_t lane : lanesIn(view)) {
        frames.push_back(m_results->lanes[lane].recording->frameAt(time));
    }
    if (hasColumn()) {
        drawColumn(canvas, view, frames, isVeiled, labels);
    }
    // The numbers of the axes, and the name under them.
    labels.reserve(
        Rect::between({canvas.camera.view.left(), area.bottom()}, {area.right(), area.bottom() + canvas.px(18)}));
    labels.reserve(Rect::between({canvas.camera.view.left(), area.bottom()},
                                 {area.centre().x + canvas.px(45), canvas.camera.view.bottom()}));
    ViewCaptions captions = captionsAt(view, time);
    captions.hint = hint;
    captions.hasScale = false;
    drawText(canvas, view, frames.front(), captions, labels);
}

void StageDrawing::drawStrobe(const Canvas& canvas, std::size_t view, std::span<const double> times) const {
    drawGrid(canvas);
    for (const std::size_t lane : lanesIn(view)) {
        drawFixedBodies(canvas, scenery(lane));
    }
    for (const std::size_t lane : lanesIn(view)) {
        const Recording& recording = *m_results->lanes[lane].recording;
        // The camera stands where the lane's frame starts.
        const auto seenAt = [&](Drawing& drawing, const Frame& frame) {
            Camera camera = canvas.camera;
            camera.centre += m_viewpoints[lane].shiftIn(frame);
            return Canvas{drawing, camera, canvas.theme};
        };
        const Frame last = recording.frameAt(times.back());
        drawTrails(seenAt(canvas.drawing, last), lane, last);
        bool hasEnded = false;
        for (const double time : times) {
            // One that ends between two exposures still shows how it ended, unless it diverged.
            if (!std::exchange(hasEnded, time >= recording.endTime()) &&
                (time <= recording.endTime() || !recording.diverged())) {
                Drawing exposure;
                const Frame frame = recording.frameAt(time);
                const Canvas faded = seenAt(exposure, frame);
                drawMechanism(faded, lane, frame, 0.6);
                m_measured.draw(faded, recording.model(), frame, time, nullptr);
                canvas.drawing.add(
                    Drawing::Group{.items = std::move(exposure.items), .opacity = 0.3 + 0.7 * time / times.back()});
            }
        }
    }
    drawWater(canvas, scenery(view), scenery(view).start);
    LabelLayout labels(canvas);
    ViewCaptions captions = captionsAt(view, times.back());
    captions.ghostName.clear();
    drawText(canvas, view, scenery(view).start, captions, labels);
}

void StageDrawing::drawTrails(const Canvas& canvas, std::size_t lane, const Frame& frame) const {
    // The parts of a mechanism move together, so one trail says it all.
    const std::size_t most = m_options.allBodies ? limits::series : m_results->scene.joints.empty() ? 3 : 1;
    const std::vector<int> bodies = scenery(lane).markedBodies(most, m_options.body);
    const LaneResult& result = m_results->lanes[lane];
    const Viewpoint& seenFrom = m_viewpoints[lane];
    const Vec2 shift = seenFrom.shiftIn(frame);
    const std::size_t segments = trailSegments / (m_sceneries.size() * std::max<std::size_t>(bodies.size(), 1));
    for (const int body : m_options.trails ? bodies : std::vector<int>()) {
        const auto placeIn = [&](const Frame& then) {
            return then.bodies[body].position + shift - seenFrom.shiftIn(then);
        };
        drawTrail(canvas, *result.recording, frame, placeIn, colourOf(canvas.theme, lane, body), segments,
                  !result.model->method().isAutomatic());
    }
    if (m_options.trails && m_options.centreOfMass && scenery(lane).moving.size() <= limits::series) {
        const auto placeIn = [&](const Frame& then) {
            return centreOfMassIn(*result.model, then).position + shift - seenFrom.shiftIn(then);
        };
        drawTrail(canvas, *result.recording, frame, placeIn, canvas.theme.text, segments, false);
    }
}

void StageDrawing::drawMechanism(const Canvas& canvas, std::size_t lane, const Frame& frame, double fillOpacity) const {
    const Colour colour = colourOf(canvas.theme, lane);
    const bool isShared = viewCount() < m_sceneries.size();
    const Colour linkColour = isShared ? colour : canvas.theme.mutedText;
    const Scenery& now = sceneryIn(lane, frame);
    drawLinks(canvas, now, frame, linkColour);
    drawMovingBodies(canvas, now, frame, lookOf(canvas.theme, lane, fillOpacity));
    drawPivots(canvas, now, frame, canvas.theme.text);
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

/// The energy bars, and under them the readouts.
void StageDrawing::drawColumn(const Canvas& canvas, std::size_t view, std::span<const Frame> frames, bool isVeiled,
                              LabelLayout& labels) const {
    std::vector<EnergyBars::Amounts> amounts;
    std::vector<Readouts::Needle> needles;
    for (std::size_t i = 0; i < frames.size() && !isVeiled; ++i) {
        const Colour colour = colourOf(canvas.theme, view + i);
        needles.push_back({view + i, frames[i], colour});
        if (m_options.energyBars) {
            amounts.emplace_back(m_bars.amountsIn(*m_results->lanes[view + i].model, frames[i])).colour = colour;
        }
    }
    Rect box = canvas.camera.view.adjusted(0, canvas.px(headerHeight + 4), -canvas.px(10), -canvas.px(4));
    box.setLeft(box.right() - canvas.px(EnergyBars::width - 6));
    const double bars = m_options.energyBars ? 184 : 0;
    const double wanted = bars + m_readouts.height(frames.size());
    box.setHeight(std::min(box.height(), canvas.px(wanted)));
    const double share = bars / wanted;
    if (m_options.energyBars) {
        m_bars.draw(canvas, box.adjusted(0, 0, 0, (share - 1) * box.height()), scenery(view), amounts);
    }
    m_readouts.draw(canvas, box.adjusted(0, share * box.height(), 0, 0), needles);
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
    if (m_options.ghost && anyGhost && (m_plane || !scenery(view).moving.empty())) {
        captions.ghostName = allExact ? say("exact") : say("reference");
    }
    // Lanes whose frames differ say so in their labels, unless those are the teacher's own.
    const Viewpoint& seenFrom = m_viewpoints[view];
    if (const std::string words = frameWords(m_results->scene, seenFrom.name());
        seenFrom.moves() && m_captions[view].label.find(words) == std::string::npos) {
        captions.notes.push_back(say("Seen from {frame}", words));
    }
    if ((m_options.motionDiagram || m_options.sweptAreas) && view == 0) {
        const std::string interval = scenery(view).amount(m_marks[view].interval(), "s");
        captions.notes.push_back(m_options.sweptAreas ? say("Each area takes {interval}", interval)
                                                      : say("A copy every {interval}", interval));
    }
    return captions;
}

void drawUnrunScene(const Canvas& canvas, const Scenery& scenery) {
    drawGrid(canvas);
    drawFixedBodies(canvas, scenery);
    drawLinks(canvas, scenery, scenery.start, canvas.theme.mutedText);
    drawMovingBodies(canvas, scenery, scenery.start, {canvas.theme.lane(1), 0.85});
    drawPivots(canvas, scenery, scenery.start, canvas.theme.text);
    drawWater(canvas, scenery, scenery.start);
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
