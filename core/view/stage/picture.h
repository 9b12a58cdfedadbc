#pragma once

#include "core/view/stage/canvas.h"

namespace impetus::view {

/// A drawing from resources/pictures, about its centre, with y up and its view box from -1 to 1 both ways. It is in the
/// little of SVG that those use: circles, and paths of M, L, Q and Z, each with a class that says how it is coloured.
class Picture {
public:
    /// Null if there is none of that name.
    static const Picture* named(std::string_view name);

    struct Inks {
        Colour edge;
        Colour fill;
    };
    /// `across` and `up` lead from its centre to the right and the top of its view box, in pixels.
    void draw(const Canvas& canvas, Vec2 centre, Vec2 across, Vec2 up, const Inks& inks) const;
    /// The same, facing along a unit vector and as large as its file says.
    void draw(const Canvas& canvas, Vec2 centre, Vec2 right, const Inks& inks) const;

    /// In pixels: the least at which it can be made out.
    Vec2 size;
    /// How far it reaches above its centre, as a parachute does beyond its view box.
    double top = 1;
    /// Its view box is filled by a circle.
    bool isRound = false;

private:
    explicit Picture(std::string_view svg);

    struct Part {
        std::string role;
        Polyline points;
        bool isClosed = false;
    };
    std::vector<Part> m_parts;
};

} // namespace impetus::view
