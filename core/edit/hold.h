#pragma once

#include "core/scene/types/scene.h"

#include <deque>

namespace impetus::edit {

/// A body under a pressed button or a finger, whose path becomes grabs, a release and perhaps a flick.
/// `now` is in real seconds, so that the hand feels the same at any playback speed.
class Hold {
public:
    Hold(std::string body, Vec2 bodyPosition, Vec2 pointer, double metresPerPixel, double now);

    void moveTo(Vec2 pointer, double now);
    /// A new grab, if the pointer has moved enough since the last.
    std::optional<Grab> dueGrab(const Scene& scene, double playbackSpeed, double now);
    /// Records the release of a body that has been grabbed, and a flick if it is thrown and not put down.
    void letGo(Scene& scene, double time, double playbackSpeed, bool mayFlick) const;

    /// False while the press may still be a click.
    bool hasGrabbed() const { return m_lastGrab.has_value(); }
    /// Where the body's centre is pulled to.
    Vec2 target() const { return m_path.back().target; }

private:
    struct Sample {
        double seconds = 0;
        Vec2 target;
    };

    std::string m_body;
    Sample m_pressed;
    Vec2 m_pointerAtPress;
    double m_metresPerPixel;
    /// The recent path, oldest first.
    std::deque<Sample> m_path;
    std::optional<Sample> m_lastGrab;
};

} // namespace impetus::edit
