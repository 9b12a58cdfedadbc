#pragma once

#include "core/edit/links.h"
#include "core/scene/schema/parameters.h"

// Links and forces as they are drawn, with numbers that suit the bodies that they act on.
namespace impetus::edit {

/// A point of the world, and the body that is taken hold of there. With no body it is the world itself.
struct Attachment {
    std::optional<std::size_t> body;
    Vec2 point;
};

/// The smallest body within `reach` other than `except`. The point moves to its centre or a corner if one is near.
Attachment attachmentAt(const Scene& scene, Vec2 point, double reach, std::optional<std::size_t> except = {});

/// Nothing unless the two are on different bodies, and one of those can move. That one becomes a.
std::optional<Ends> endsBetween(const Scene& scene, Attachment one, Attachment other);

/// Adds one at its natural length, stiff enough for about one swing a second of the heaviest body that springs tie it
/// to. Those springs follow suit, unless they have been given a stiffness of their own.
Item addSpring(Scene& scene, const Ends& ends, Spring::Acts acts = Spring::Acts::Both);
Joint rodBetween(const Ends& ends);
Joint pinBetween(const Ends& ends);
/// `direction` is in the world.
Joint slotBetween(const Scene& scene, const Ends& ends, Vec2 direction);
/// Stiff enough for about one swing a second.
TorsionSpring torsionSpringBetween(const Scene& scene, const Ends& ends);

/// The damped spring that turns a slot into a suspension. It sags by a fifth of the wheel's radius under b's weight.
Spring suspensionOf(const Scene& scene, const Joint& slot);
/// Turns a wheel clockwise, with enough torque to take it and b up a slope.
Motor motorFor(const Scene& scene, const Joint& joint);

} // namespace impetus::edit
