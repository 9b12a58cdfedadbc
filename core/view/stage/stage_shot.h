#pragma once

#include "core/view/stage/stage_drawing.h"

namespace impetus::view {

/// What the window's stage looks at, and from where. It keeps the camera steady as results and edits come and go.
class StageShot {
public:
    void setResults(std::shared_ptr<const Results> results);
    void setOptions(const StageOptions& options);
    void setEditedScene(const Scene* scene);
    void setFrame(const Rect& rectangle, const Theme& theme);
    void setTime(double time) { m_time = time; }
    /// While a class predicts, the start of the run gives nothing away.
    void setPredicting(bool predicting) { m_isPredicting = predicting; }
    /// While locked, as during a drag, new results do not move the camera.
    void setLocked(bool locked) { m_locked = locked; }

    void fit();
    /// Keeps the world still under a point of a view.
    void zoom(double factor, std::size_t view, Vec2 about);
    void pan(Vec2 pixels);
    void moveCamera(Vec2 shift) { m_pan += shift; }

    /// How the camera has come to stand, for another shot of the same results to carry on from.
    struct Framing {
        Bounds bounds;
        int columns = 0;
        bool playedWith = false;
    };
    Framing framing() const { return {m_bounds, m_arrangement.columns, m_playedWith}; }
    void carryOn(const Framing& framing);

    const StageOptions& options() const { return m_options; }
    const Theme& theme() const { return m_theme; }
    const Arrangement& arrangement() const { return m_arrangement; }
    bool isEditing() const { return m_edited.has_value(); }
    Camera camera(std::size_t view) const;
    /// The nearest view to a point.
    std::size_t viewAt(Vec2 point) const;

    struct Hit {
        int body = -1;
        bool moves = false;
        Vec2 position;
    };
    Hit bodyAt(std::size_t view, Vec2 point, double tolerance) const;
    /// Whether a pixel is within so many of an equation's start, which can be dragged.
    bool isOnStart(std::size_t view, Vec2 pixel, double reach) const;
    bool isMoving(int body) const { return m_drawing && std::ranges::count(m_drawing->scenery(0).moving, body) > 0; }

    void draw(const Canvas& canvas, std::size_t view, const std::string& hint) const;

private:
    void reframe();
    void rearrange();

    std::shared_ptr<const Results> m_results;
    std::optional<StageDrawing> m_drawing;
    std::optional<Scenery> m_edited;
    StageOptions m_options;
    Theme m_theme;
    Rect m_rectangle{0, 0, 640, 400};
    double m_time = 0;

    Bounds m_bounds{{-5, -1}, {5, 4}};
    Arrangement m_arrangement{.views = {m_rectangle}};
    double m_zoom = 1;
    Vec2 m_pan;
    bool m_locked = false;
    bool m_isPredicting = false;
    /// The last edit was a live input, which must not move the camera under the hand.
    bool m_playedWith = false;
};

} // namespace impetus::view
