#pragma once

#include "core/physics/simulation/state.h"
#include "core/scene/types/rope_course.h"
#include "core/view/drawing/drawing.h"

#include <optional>
#include <span>

namespace impetus::view {

class Picture;

/// A scene with its names looked up, ready to draw. Whatever names a missing body is left out.
struct Scenery {
    explicit Scenery(const Scene& scene);

    struct Outline {
        ShapeType type = ShapeType::Point;
        /// To the farthest point.
        double radius = 0;
        std::vector<Vec2> corners;
        bool fixed = false;
        bool collides = true;
        /// None unless the body has one of its own.
        Colour colour;
        std::string label;
        /// A disc's inertia over m r², which says where its mass lies.
        double inertiaFactor = 0.5;
        /// Of a track, in the world.
        std::vector<Vec2> line;
        /// Where the charts tell it from other bodies by colour.
        std::optional<int> hue;
        const Picture* picture = nullptr;
        /// Its picture may be larger than it is, since nothing can touch it.
        bool isAlone = false;
        bool facesLeft = false;
        double surfaceSpeed = 0;

        bool operator==(const Outline&) const = default;
    };

    /// A point of a body's frame, or of the world if the body is -1.
    struct Anchor {
        int body = -1;
        Vec2 point;

        Vec2 in(std::span<const BodyState> bodies) const;
    };

    enum class LinkKind { Spring, TorsionSpring, Rod, Pin, Slot, Rope, Weld, Bead };
    struct Link {
        LinkKind kind = LinkKind::Spring;
        /// Among the scene's forces for a spring, or else among its joints.
        std::size_t index = 0;
        Anchor a;
        /// For a link with one anchor, the point of b where a's anchor starts.
        Anchor b;
        /// A slot's unit direction in b's frame.
        Vec2 axis;
        /// A spring's natural length or its starting one, whichever is more.
        double length = 0;
        std::optional<RopeCourse> course;
        /// Of a spring that only pushes or only pulls, its natural length is `length`.
        Spring::Acts acts = Spring::Acts::Both;
    };

    /// The body drawn on top at a point, or else the nearest within `tolerance`; -1 if none is.
    int bodyAt(std::span<const BodyState> bodies, Vec2 point, double tolerance) const;
    bool isNearFixedBody(Vec2 point, double reach) const;
    /// A body, and the moving bodies that springs and joints tie it to.
    std::vector<int> assemblyOf(int body) const;
    /// For each body, whether its assembly is tied to the world or to a fixed body.
    std::vector<bool> tethered() const;
    /// The bodies that get a trail, an arrow or a ghost: all that move, or only the chosen one if there are more.
    std::vector<int> markedBodies(std::size_t most, int chosen) const;

    /// A number and its SI unit, under the names that the scene has for its units.
    std::string amount(double value, std::string_view unit) const;

    std::vector<Outline> outlines;
    std::vector<int> moving;
    std::vector<Link> links;
    /// The scene as written.
    Frame start;
    std::string unitNames;
    /// The level of each fluid, by its place among the scene's forces.
    std::vector<std::pair<std::size_t, double>> waters;
};

} // namespace impetus::view
