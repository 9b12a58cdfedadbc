#pragma once

#include "core/view/drawing/font.h"

#include <cstdint>
#include <variant>

namespace impetus::view {

struct Colour {
    /// None: nothing is drawn in it.
    constexpr Colour() = default;
    constexpr Colour(std::uint32_t redGreenBlue) : rgb(redGreenBlue), alpha(1) {}

    bool isVisible() const { return alpha > 0; }
    auto operator<=>(const Colour&) const = default;

    std::uint32_t rgb = 0;
    float alpha = 0;
};

Colour withAlpha(Colour colour, double alpha);
/// "#1b2330".
std::string cssOf(const Colour& colour);
/// `from` at 0 and `to` at 1.
Colour blend(const Colour& from, const Colour& to, double fraction);

enum class Stroke { Solid, LongDashed, Dotted, DashDotted, Dashed, DashDotDotted, Sparse, LongDashDotted };
/// Dashes and gaps in turn, in widths of the line.
std::span<const double> dashesOf(Stroke stroke);

struct Pen {
    enum Cap { SquareCap, FlatCap, RoundCap };
    enum Join { BevelJoin, MitreJoin, RoundJoin };

    Colour colour;
    double width = 1;
    Cap cap = SquareCap;
    Join join = BevelJoin;
    Stroke stroke = Stroke::Solid;

    auto operator<=>(const Pen&) const = default;
};

/// A label that is set in a box.
struct Caption {
    std::string text;
    Rect box;
    Font font;
    Colour colour;
    Align across = Align::Middle;
    Align down = Align::Middle;
    bool wraps = false;
    /// Reads upwards.
    bool turned = false;
    /// What to write in its place before the run, if it would give the answer away.
    std::optional<std::string> unspoilt;

    bool operator==(const Caption&) const = default;
};

/// In a box that just holds it, on as many lines as `width` needs. The place is the box's corner, side or centre.
Caption captionAt(Vec2 place, Align across, Align down, const std::string& text, const Font& font, const Colour& colour,
                  double width = HUGE_VAL);

/// A picture as a plain list, from back to front. Whatever plays it needs to know nothing of lessons.
/// An item that is `rough` is one of very many, and may be drawn in a quicker way that is off by part of a pixel.
struct Drawing {
    struct Path {
        Polyline points;
        Pen pen;
    };
    /// Closed loops. One inside another is a hole, unless they wind: then all that they go round is filled.
    struct Area {
        std::vector<Polyline> loops;
        Pen pen;
        Colour fill;
        bool winds = false;
    };
    struct Lines {
        std::vector<Line> lines;
        Pen pen;
        bool rough = false;
    };
    struct Disc {
        Vec2 centre;
        double radius = 0;
        Pen pen;
        Colour fill;
        bool rough = false;
    };
    struct Boxes {
        std::vector<Rect> boxes;
        Colour fill;
        Pen pen;
        double cornerRadius = 0;
    };
    /// One line, about a point of its baseline.
    struct Text {
        std::string text;
        Vec2 place;
        Font font;
        Colour colour;
        Align across = Align::Start;
        bool turned = false;
    };
    /// A grid, and curves that lie inside it.
    struct Axes {
        /// With a lower edge, it is the band between the two.
        struct Series {
            Polyline points;
            Pen pen;
            Polyline lower;
            Colour fill;
        };

        Rect area;
        /// Where the grid's lines are, from the left and from the bottom.
        std::vector<double> x;
        std::vector<double> y;
        Pen grid;
        std::vector<Series> series;
    };
    struct Group;
    using Item = std::variant<Path, Area, Lines, Disc, Boxes, Text, Axes, Group>;
    /// The clip is given before the shift. Nothing may rely on it to hide what is far outside, since SVG has none.
    struct Group {
        std::vector<Item> items;
        Vec2 shift;
        std::optional<Rect> clip;
        double opacity = 1;
    };

    template <class Kind>
    void add(Kind item) {
        items.emplace_back(std::move(item));
    }
    /// These two join the last item, if it looks the same.
    void line(const Line& line, const Pen& pen, bool rough = false);
    void fill(const Rect& box, const Colour& colour);
    void write(const Caption& caption);
    void append(Drawing other);

    std::vector<Item> items;
};

} // namespace impetus::view
