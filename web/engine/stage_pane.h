#pragma once

#include "core/edit/hold.h"
#include "core/view/stage/stage_shot.h"
#include "web/engine/played_scene.h"

namespace impetus::web {

/// The page's stage, and the hand on it.
class StagePane {
public:
    /// When something was done: in the scene, and by the real clock.
    struct Moment {
        double time = 0;
        double now = 0;
        double speed = 1;
    };

    void setFrame(Vec2 size, const Theme& theme);

    void press(const PlayedScene& played, Vec2 pixel, const Moment& moment);
    void move(PlayedScene& played, Vec2 pixel, const Moment& moment);
    /// Records a grab, if one is due.
    void follow(PlayedScene& played, const Moment& moment);
    /// Returns the body, if the press was only a tap on it.
    std::optional<int> release(PlayedScene& played, const Moment& moment, bool mayFlick);
    bool isPressed() const { return m_hold || m_gripOnStart; }
    bool isGrabbing() const { return m_hold && m_hold->hasGrabbed(); }

    Drawing drawing() const;

    StageShot shot;

private:
    Vec2 m_size;
    std::optional<Hold> m_hold;
    int m_heldBody = -1;
    /// From the finger to an equation's start, while that is held.
    std::optional<Vec2> m_gripOnStart;
    /// A drag stays with the view where it began.
    std::size_t m_view = 0;
};

} // namespace impetus::web
