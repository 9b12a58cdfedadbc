#pragma once

#include "core/scene/types/scene.h"

// What the rest of the program needs to know of each kind of force, shape and joint. Ask here, and do not test for a
// kind: a new one that lacks its traits then fails to compile, where a test would fall through in silence.
namespace impetus::scene {

enum class ForceKind { Weight, Drag, Gravitation, Spring, Push, Normal, Friction, Joint, Motor, Upthrust };

struct ForceTraits {
    enum Scope { EachBody, EachPair, NamedBodies };

    /// How a free-body diagram shows it.
    ForceKind kind;
    Scope scope;
    bool hasJacobians;
    /// It acts between two points.
    bool hasTwoAnchors = false;

    /// How many terms one evaluation has, in a scene of so many bodies, and how many blocks its Jacobians have.
    double terms(double bodies) const {
        return scope == EachPair ? bodies * bodies / 2 : scope == EachBody ? bodies : 1;
    }
    double blocks(double bodies) const { return !hasJacobians ? 0 : (scope == EachBody ? 1 : 4) * terms(bodies); }
};

ForceTraits traitsOf(const ForceLaw& law);
/// The two ends of a force that has them, or null.
const Ends* endsOf(const ForceLaw& law);
Ends* endsOf(ForceLaw& law);
/// The one body that a force names, or null.
std::string* bodyOf(ForceLaw& law);

struct ShapeTraits {
    /// Without any, a body does not turn, and meets only those that have some.
    bool hasExtent;
    /// Its outline is a circle of the shape's radius, and not a list of corners.
    bool isRound;
    /// It is always fixed, and has neither a radius nor corners.
    bool isSurface = false;
};

ShapeTraits traitsOf(ShapeType type);

inline bool isSolid(const Body& body) {
    return body.collides && traitsOf(body.shape.type).hasExtent;
}

/// As far as the two bodies themselves go. A joint between them may still keep them apart.
inline bool canMeet(const Body& a, const Body& b) {
    return &a != &b && a.collides && b.collides && !(a.fixed && b.fixed) && (isSolid(a) || isSolid(b));
}

struct JointTraits {
    /// Without one, it holds the centre of a.
    bool hasAnchor = true;
    /// Each end has an anchor of its own. Otherwise both start at anchor a, and b carries a.
    bool hasTwoAnchors = false;
    bool hasAxis = false;
    bool takesMotor = false;
    /// It has a length and guides, can go slack, and lets its bodies collide.
    bool isFlexible = false;
    /// Its b is a track.
    bool followsTrack = false;
    /// JointTree knows what it leaves free, so a lane may step it in joint coordinates.
    bool fitsTree = false;
};

JointTraits traitsOf(JointType type);

} // namespace impetus::scene
