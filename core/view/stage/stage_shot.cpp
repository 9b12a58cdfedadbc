#include "core/view/stage/stage_shot.h"

#include "core/edit/typed_equations.h"

namespace impetus::view {
namespace {

bool differOnlyInInputs(Scene a, const Scene& b) {
    a.inputs = b.inputs;
    return a == b;
}

/// The camera stays while the motion fits and still fills most of the view, so that a slider visibly changes it.
bool stillSuits(const Bounds& held, const Bounds& wanted) {
    return held.grown(0.02 * held.longerSide()).contains(wanted) && wanted.longerSide() > 0.5 * held.longerSide();
}

/// The same for a plane whose axes have scales of their own.
bool stillSuitsPlane(const Bounds& held, const Bounds& wanted) {
    const auto inShares = [&](Vec2 point) {
        return Vec2{(point.x - held.low.x) / held.size().x, (point.y - held.low.y) / held.size().y};
    };
    const Bounds shares{inShares(wanted.low), inShares(wanted.high)};
    return Bounds{{0, 0}, {1, 1}}.grown(0.03).contains(shares) && std::min(shares.size().x, shares.size().y) > 0.5;
}

} // namespace

void StageShot::setResults(std::shared_ptr<const Results> results) {
    const auto before = std::exchange(m_results, std::move(results));
    m_drawing.reset();
    if (m_results) {
        m_drawing.emplace(m_results, m_options);
    }
    if (isEditing()) {
        return;
    }
    if (!before || !m_results) {
        fit();
        return;
    }
    if (before->scene != m_results->scene || before->until != m_results->until) {
        m_playedWith =
            before->scene.inputs != m_results->scene.inputs && differOnlyInInputs(before->scene, m_results->scene);
    }
    reframe();
}

void StageShot::carryOn(const Framing& framing) {
    m_bounds = framing.bounds;
    m_arrangement.columns = framing.columns;
    m_playedWith = framing.playedWith;
    reframe();
}

void StageShot::reframe() {
    const bool steered = m_zoom != 1 || m_pan != Vec2{};
    const Bounds& wanted = m_drawing->bounds();
    if (!m_locked && !m_playedWith && !steered &&
        !(m_results->scene.isEquation() ? stillSuitsPlane : stillSuits)(m_bounds, wanted)) {
        // A run that is not yet complete may still grow, so it never draws the camera in.
        m_results->complete ? void(m_bounds = wanted) : m_bounds.add(wanted);
    }
    rearrange();
}

void StageShot::setOptions(const StageOptions& options) {
    const StageOptions before = std::exchange(m_options, options);
    if (options == before || !m_results) {
        return;
    }
    m_drawing.emplace(m_results, m_options);
    const bool newSubject = options.follow != before.follow || (options.follow && options.body != before.body);
    if (!isEditing() && (newSubject || options.layout != before.layout)) {
        fit();
    } else {
        rearrange();
    }
}

void StageShot::setEditedScene(const Scene* scene) {
    const bool wasEditing = isEditing();
    m_edited.reset();
    if (scene != nullptr) {
        m_edited.emplace(*scene);
    }
    if (isEditing() != wasEditing) {
        fit();
    }
}

void StageShot::setFrame(const Rect& rectangle, const Theme& theme) {
    m_rectangle = rectangle;
    m_theme = theme;
    m_arrangement.columns = 0;
    rearrange();
}

void StageShot::fit() {
    m_zoom = 1;
    m_pan = {};
    m_playedWith = false;
    m_arrangement.columns = 0;
    if (m_edited) {
        m_bounds = startingBounds(*m_edited);
        if (!m_edited->moving.empty()) {
            // Room to build in, and to see where things will go.
            m_bounds = m_bounds.grown(0.25 * m_bounds.longerSide());
            if (m_drawing && !m_options.follow) {
                m_bounds.add(m_drawing->bounds().within(m_bounds.grown(8 * m_bounds.longerSide())));
            }
        }
    } else if (m_drawing) {
        m_bounds = m_drawing->bounds();
    }
    rearrange();
}

void StageShot::zoom(double factor, std::size_t view, Vec2 about) {
    const Vec2 before = camera(view).toWorld(about);
    m_zoom = std::clamp(m_zoom * factor, 1e-4, 1e4);
    m_pan += before - camera(view).toWorld(about);
}

void StageShot::pan(Vec2 pixels) {
    m_pan += Vec2{-pixels.x, pixels.y / m_arrangement.stretch} / (m_arrangement.pixelsPerMetre * m_zoom);
}

Camera StageShot::camera(std::size_t view) const {
    view = std::min(view, m_arrangement.views.size() - 1);
    const Vec2 origin = m_drawing && !isEditing() ? m_drawing->origin(view, m_time) : Vec2{};
    return m_arrangement.camera(view, origin + m_bounds.centre() + m_pan, m_zoom);
}

std::size_t StageShot::viewAt(Vec2 point) const {
    const auto& views = m_arrangement.views;
    const auto distance = [point](const Rect& view) { return length(view.centre() - point); };
    return std::ranges::min_element(views, {}, distance) - views.begin();
}

StageShot::Hit StageShot::bodyAt(std::size_t view, Vec2 point, double tolerance) const {
    Hit hit;
    const auto look = [&](const Scenery& scenery, const Frame& frame) {
        const int body = scenery.bodyAt(frame.bodies, point, tolerance);
        if (body >= 0 && (!hit.moves || !scenery.outlines[body].fixed)) {
            hit = {body, !scenery.outlines[body].fixed, frame.bodies[body].position};
        }
    };
    if (m_edited) {
        look(*m_edited, m_edited->start);
    } else if (m_drawing) {
        for (const std::size_t lane : m_drawing->lanesIn(std::min(view, m_drawing->viewCount() - 1))) {
            look(m_drawing->scenery(lane), m_results->lanes[lane].recording->frameAt(m_time));
        }
    }
    return hit;
}

bool StageShot::isOnStart(std::size_t view, Vec2 pixel, double reach) const {
    return m_results && m_results->scene.isEquation() &&
           length(camera(view).toScreen(startInPlane(m_results->scene)) - pixel) <= reach * m_theme.scale;
}

void StageShot::draw(const Canvas& canvas, std::size_t view, const std::string& hint) const {
    if (m_edited) {
        drawUnrunScene(canvas, *m_edited);
    } else if (m_drawing) {
        m_drawing->draw(canvas, view, m_time, hint, m_isPredicting && m_time <= 0);
    }
}

void StageShot::rearrange() {
    if (m_drawing && !isEditing()) {
        m_arrangement = m_drawing->arrange(m_rectangle, m_bounds, m_theme, m_arrangement.columns);
    } else {
        m_arrangement = arrange({.rectangle = m_rectangle, .size = m_bounds.size(), .padding = {24, 24, 24, 24}});
    }
}

} // namespace impetus::view
