#pragma once

#include "core/scene/schema/parameters.h"

#include <cstddef>
#include <string>

namespace impetus::edit {

// What keeps a force doing what its maker meant.

/// A spring with no rest length takes its starting distance, so it would never be stretched by a move. Each that the
/// edit has stretched keeps the length that it had. A suspension goes on fitting its wheel.
void keepRestLengths(const Scene& before, Scene& after);
/// Gives each such spring on a body the length that it has now.
void fixRestLengths(Scene& scene, std::size_t body);

/// That of a sphere of the body's size.
double usualDragArea(const Body& body);
/// Quadratic drag does nothing until some body has an area. If none has, each that moves gets the usual one.
void giveDragAreas(Scene& scene);
/// Adds uniform gravity, unless something pulls already.
void addGravity(Scene& scene);
/// Gives a body drag, and two inputs that open a parachute, at the top of a throw or else half way through the run.
/// Returns the input of its area.
Item addParachute(Scene& scene, std::size_t body);
bool hasQuadraticDrag(const Scene& scene);
/// Whether it is a typed force that changes with the time.
bool isDriven(const SceneForce& force);
/// Whether it uses a place or a velocity.
bool followsMotion(const SceneForce& force);

/// The first fluid, or null.
SceneForce* waterIn(Scene& scene);
/// Gives a body that has a volume about the density of wood. With its usual mass, it would bounce off water.
void makeWooden(Body& body);

/// A sentence on why a force acts on nothing. Empty if it does act.
std::string whyIdle(const Scene& scene, std::size_t force);

} // namespace impetus::edit
