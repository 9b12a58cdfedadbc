#include "web/engine/reply.h"

#include <utility>

namespace impetus::web {

namespace {

/// In the order of Op in canvas_player.ts.
enum class Op { Look, Lines, Loops, Disc, Box, Text, Enter, Leave };

class Writer {
public:
    explicit Writer(Reply& reply) : m_tape(reply.tape), m_texts(reply.json["texts"]) {}

    void operator()(const Drawing::Path& path) {
        use(path.pen);
        put(Op::Lines, 1);
        putLine(path.points);
    }

    void operator()(const Drawing::Area& area) {
        use(area.pen, area.fill);
        put(Op::Loops, area.winds, area.loops.size());
        std::ranges::for_each(area.loops, [&](const Polyline& loop) { putLine(loop); });
    }

    void operator()(const Drawing::Lines& batch) {
        use(batch.pen);
        put(Op::Lines, batch.lines.size());
        for (const Line& line : batch.lines) {
            put(2, line.from.x, line.from.y, line.to.x, line.to.y);
        }
    }

    void operator()(const Drawing::Disc& disc) {
        use(disc.pen, disc.fill);
        put(Op::Disc, disc.centre.x, disc.centre.y, disc.radius);
    }

    void operator()(const Drawing::Boxes& batch) {
        use(batch.pen, batch.fill);
        for (const Rect& box : batch.boxes) {
            put(Op::Box, box.left(), box.top(), box.width(), box.height(), batch.cornerRadius);
        }
    }

    void operator()(const Drawing::Text& text) {
        use({}, text.colour);
        put(Op::Text, m_texts.size(), m_texts.size() + 1, text.place.x, text.place.y, text.across, text.turned);
        m_texts.push_back(text.text);
        m_texts.push_back(web::cssOf(text.font));
    }

    void operator()(const Drawing::Axes& axes) {
        const Rect& area = axes.area;
        Drawing::Lines grid{{}, axes.grid};
        for (const double x : axes.x) {
            grid.lines.push_back({area.topLeft() + Vec2{x, 0}, area.bottomLeft() + Vec2{x, 0}});
        }
        for (const double y : axes.y) {
            grid.lines.push_back({area.bottomLeft() - Vec2{0, y}, area.bottomRight() - Vec2{0, y}});
        }
        (*this)(grid);
        for (const Drawing::Axes::Series& series : axes.series) {
            if (series.fill.isVisible()) {
                Polyline outline = series.points;
                outline.insert(outline.end(), series.lower.rbegin(), series.lower.rend());
                (*this)(Drawing::Area{{outline}, series.pen, series.fill});
            } else {
                (*this)(Drawing::Path{series.points, series.pen});
            }
        }
    }

    void operator()(const Drawing::Group& group) {
        const Rect clip = group.clip.value_or(Rect());
        put(Op::Enter, group.clip.has_value(), clip.left(), clip.top(), clip.width(), clip.height(), group.shift.x,
            group.shift.y, group.opacity);
        putAll(group.items);
        put(Op::Leave);
        m_look.reset();
    }

    void putAll(const std::vector<Drawing::Item>& items) {
        for (const Drawing::Item& item : items) {
            std::visit(*this, item);
        }
    }

    template <class... Numbers>
    void put(Numbers... numbers) {
        (m_tape.push_back(static_cast<float>(numbers)), ...);
    }

private:
    void putLine(const Polyline& points) {
        put(points.size());
        for (const Vec2 point : points) {
            put(point.x, point.y);
        }
    }

    /// A float holds the 24 bits of a colour exactly.
    void use(const Pen& pen, const Colour& fill = {}) {
        if (std::exchange(m_look, std::pair(pen, fill)) == std::pair(pen, fill)) {
            return;
        }
        const std::span<const double> dashes = dashesOf(pen.stroke);
        put(Op::Look, fill.rgb, fill.alpha, pen.colour.rgb, pen.colour.alpha, pen.width, pen.cap, pen.join,
            dashes.size());
        for (const double dash : dashes) {
            put(dash * pen.width);
        }
    }

    std::vector<float>& m_tape;
    Json& m_texts;
    std::optional<std::pair<Pen, Colour>> m_look;
};

} // namespace

Json Reply::record(const Drawing& drawing) {
    const std::size_t start = tape.size();
    Writer(*this).putAll(drawing.items);
    return Json::array({start, tape.size()});
}

Json Reply::record(std::span<const Rect> boxes) {
    const std::size_t start = tape.size();
    Writer writer(*this);
    for (const Rect& box : boxes) {
        writer.put(box.left(), box.top(), box.right(), box.bottom());
    }
    return Json::array({start, tape.size()});
}

std::string cssOf(const Font& font) {
    std::string family = font.family;
    std::erase_if(family, [](char letter) { return letter == '"' || letter == '\\' || letter == '\n'; });
    const bool isGeneric = family == "serif" || family == "monospace";
    return joined({font.italic ? "italic" : "", font.bold ? "bold" : "", std::to_string(font.pixels) + "px",
                   family.empty() ? ""
                   : isGeneric    ? family + ','
                                  : '"' + family + "\",",
                   "sans-serif"});
}

} // namespace impetus::web
