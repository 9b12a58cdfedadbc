#include "core/view/stage/view_captions.h"

#include "core/base/numerics/round_step.h"
#include "core/scene/schema/unit_names.h"
#include "core/view/drawing/numbers.h"
#include "core/view/drawing/typeset.h"
#include "core/view/stage/picture.h"

namespace impetus::view {
namespace {

double gridSpacing(const Canvas& canvas) {
    return 1 / roundStep(canvas.camera.pixelsPerMetre / std::min(canvas.px(110), canvas.camera.view.width() / 3.5));
}

/// Lays captions out like words, line after line.
class CaptionFlow {
public:
    CaptionFlow(const Canvas& canvas, LabelLayout& labels)
        : m_canvas(canvas), m_labels(labels),
          m_room(canvas.camera.view.adjusted(canvas.px(9), canvas.px(5), -canvas.px(6), 0)), m_next(m_room.topLeft()),
          m_lineHeight(std::max(canvas.px(18), canvas.sizeOf({}, canvas.theme.font(13.5, true)).y)) {}

    void addLane(const LaneCaption& caption, bool withDetail) {
        const Theme& theme = m_canvas.theme;
        const Font bold = theme.font(13.5, true);
        if (!caption.label.empty()) {
            const double marker = caption.hasMarker ? m_canvas.px(13) : 0;
            makeRoom(marker + m_canvas.sizeOf(caption.label, bold).x);
            if (caption.hasMarker) {
                m_canvas.drawing.add(laneMarker(caption.lane, m_next + Vec2{m_canvas.px(5), m_lineHeight / 2},
                                                m_canvas.px(9), theme.lane(caption.lane)));
            }
            m_next.x += marker;
            write(caption.label, bold, theme.text);
        }

        const bool roomForTwoLines = m_room.height() > 6 * m_lineHeight;
        const Font plain = theme.font(13);
        const double warningWidth = caption.warning.empty() ? 0 : m_canvas.sizeOf(caption.warning, bold).x;
        if (withDetail && (roomForTwoLines || fits(m_canvas.sizeOf(caption.detail, plain).x + warningWidth))) {
            add(caption.detail, plain, theme.mutedText);
        }
        add(caption.warning, bold, theme.warning);
        m_next.x += m_canvas.px(8);
    }

    void addNote(const std::string& note) { add(note, m_canvas.theme.font(13), m_canvas.theme.text); }

private:
    bool fits(double width) const { return m_next.x + width <= m_room.right(); }
    void newLine() { m_next = {m_room.left(), m_next.y + m_lineHeight}; }

    void makeRoom(double width) {
        if (!fits(width) && m_next.x > m_room.left()) {
            newLine();
        }
    }

    void add(const std::string& text, const Font& font, const Colour& colour) {
        if (!text.empty()) {
            makeRoom(m_canvas.sizeOf(text, font).x);
            write(text, font, colour);
        }
    }

    /// In as many lines as there is room for, up to four. The last may be too long.
    Words linesOf(std::string text, const Font& font) const {
        Words lines;
        for (Vec2 at = m_next; !text.empty(); at = {m_room.left(), at.y + m_lineHeight}) {
            // The dials may take all of a narrow view's second line.
            const bool mayWrap = lines.size() < 3 && at.y + 2 * m_lineHeight <= m_room.bottom() &&
                                 m_labels.isFree({m_room.left(), at.y + 1.5 * m_lineHeight, m_room.width() / 3, 1});
            std::string line(font.firstLine(text, mayWrap ? m_room.right() - at.x - m_canvas.px(6) : HUGE_VAL));
            // After a comma if there is one, so that no number loses its unit.
            if (const std::size_t comma = line.rfind(", ");
                line.size() < text.size() && !line.ends_with(',') && comma != std::string::npos && !hasMaths(line)) {
                line.resize(comma + 1);
            }
            text = std::string(trimmed(text.substr(line.size())));
            lines.push_back(line);
        }
        return lines;
    }

    /// What is too long for its lines is set smaller, and only then is cut short.
    void write(const std::string& text, Font font, const Colour& colour) {
        const int smallest = 2 * font.pixels / 3;
        font = font.fittedTo(text, m_room.right() - m_next.x - m_canvas.px(6));
        Words lines = linesOf(text, font);
        while (font.pixels > smallest &&
               !fits(m_canvas.sizeOf(lines.back(), font).x - (lines.size() > 1 ? m_next.x - m_room.left() : 0))) {
            --font.pixels;
            lines = linesOf(text, font);
        }
        for (const std::string& line : lines) {
            writeLine(line, font, colour);
            if (&line != &lines.back()) {
                newLine();
            }
        }
    }

    void writeLine(std::string line, const Font& font, const Colour& colour) {
        if (!fits(m_canvas.sizeOf(line, font).x)) {
            line = font.elided(line, m_room.right() - m_next.x - m_canvas.px(6));
        }
        const Vec2 size = m_canvas.sizeOf(line, font);
        const Rect box(m_next + Vec2{0, (m_lineHeight - size.y) / 2}, size);
        if (m_canvas.camera.view.contains(box)) {
            m_canvas.caption(box, line, font, colour);
            m_labels.reserve(box.adjusted(-m_canvas.px(13), 0, 0, 0));
        }
        m_next.x += size.x + m_canvas.px(2);
    }

    const Canvas& m_canvas;
    LabelLayout& m_labels;
    Rect m_room;
    Vec2 m_next;
    double m_lineHeight;
};

bool crossesScenery(const Canvas& canvas, const Scenery& scenery, const Rect& box) {
    constexpr int probes = 8;
    const double reach = box.height() / 2 / canvas.camera.pixelsPerMetre;
    for (int i = 0; i <= probes; ++i) {
        const Vec2 probe{box.left() + box.width() * i / probes, box.centre().y};
        if (scenery.isNearFixedBody(canvas.camera.toWorld(probe), reach)) {
            return true;
        }
    }
    return false;
}

/// Reserves a corner. What moves has no say, or the text would jump about during play.
std::optional<Rect> takeCorner(const Canvas& canvas, Vec2 size, const Scenery& scenery, LabelLayout& labels) {
    const Rect room = canvas.camera.view.adjusted(canvas.px(6), canvas.px(6), -canvas.px(6), -canvas.px(4));
    const double right = room.right() - size.x;
    const double bottom = room.bottom() - size.y;
    std::vector<Rect> free;
    for (const Vec2 corner : {Vec2{right, room.top()}, Vec2{right, bottom}, Vec2{room.left(), bottom},
                              Vec2{right, room.top() + canvas.px(19)}, Vec2{right, room.top() + canvas.px(38)}}) {
        if (labels.isFree({corner, size})) {
            free.emplace_back(corner, size);
        }
    }
    if (free.empty()) {
        return {};
    }
    const auto clear =
        std::ranges::find_if(free, [&](const Rect& box) { return !crossesScenery(canvas, scenery, box); });
    const Rect box = clear == free.end() ? free.front() : *clear;
    labels.reserve(box);
    return box;
}

/// The key to the ghost, if it fits, and then the scale bar.
void drawScale(const Canvas& canvas, const ViewCaptions& captions, const Scenery& scenery, LabelLayout& labels) {
    const std::string& ghostName = captions.ghostName;
    const Font font = canvas.theme.font(12);
    const double metres = gridSpacing(canvas);
    const double bar = metres * canvas.camera.pixelsPerMetre;
    const std::string text = scenery.amount(metres, "m");
    const Vec2 textSize = canvas.sizeOf(text, font);
    const double barWidth = captions.hasScale ? bar + textSize.x + canvas.px(6) : 0;
    double keyWidth = ghostName.empty() ? 0 : canvas.sizeOf(ghostName, font).x + canvas.px(20);
    keyWidth = barWidth + keyWidth < canvas.camera.view.width() - canvas.px(12) ? keyWidth : 0;
    const std::optional<Rect> box = takeCorner(canvas, {barWidth + keyWidth, textSize.y}, scenery, labels);
    if (!box) {
        return;
    }
    const Colour colour = canvas.theme.mutedText;
    canvas.drawing.fill(box->snapped(), withAlpha(canvas.theme.surface, 0.85));
    const Vec2 start{box->left() + keyWidth + canvas.px(4), box->centre().y};
    const Vec2 end = start + Vec2{bar, 0};
    const Vec2 tick{0, canvas.px(3.5)};
    if (captions.hasScale) {
        canvas.caption({box->topRight() - Vec2{textSize.x, 0}, textSize}, text, font, colour);
        for (const Line& line : {Line{start, end}, Line{start - tick, start + tick}, Line{end - tick, end + tick}}) {
            canvas.drawing.line(line, canvas.pen(colour, 1.2));
        }
    }
    if (keyWidth > 0) {
        canvas.caption({box->topLeft() + Vec2{canvas.px(13), 0}, canvas.sizeOf(ghostName, font)}, ghostName, font,
                       colour);
        canvas.disc({box->left() + canvas.px(7), start.y}, canvas.px(5), canvas.pen(canvas.theme.exact, 1.2));
    }
}

/// Counted from the origin.
std::vector<double> gridLinesInView(const Canvas& canvas, bool isLevel) {
    const Rect& view = canvas.camera.view;
    const double step = gridSpacing(canvas) * canvas.camera.pixelsPerMetre;
    const Vec2 corner = canvas.camera.toWorld(view.bottomLeft());
    const double first = std::floor((isLevel ? corner.y : corner.x) / gridSpacing(canvas));
    std::vector<double> lines;
    for (int i = 0; std::abs(first) < 1e9 && step > 4 && (i - 2) * step < (isLevel ? view.height() : view.width());
         ++i) {
        lines.push_back(first + i);
    }
    return lines;
}

} // namespace

void drawGrid(const Canvas& canvas) {
    const Rect& view = canvas.camera.view;
    const double spacing = gridSpacing(canvas);
    const double step = spacing * canvas.camera.pixelsPerMetre;
    const Vec2 corner = canvas.camera.toWorld(view.topLeft());
    const Vec2 first = canvas.at({std::ceil(corner.x / spacing) * spacing, std::floor(corner.y / spacing) * spacing});
    if (!(step > 4) || !canvas.shows(first, step)) {
        return;
    }
    const Colour colour = blend(canvas.theme.grid, canvas.theme.surface, 0.4);
    for (int i = 0; first.x + i * step < view.right(); ++i) {
        canvas.drawing.fill(Rect(std::floor(first.x + i * step), view.top(), 1, view.height()).snapped(), colour);
    }
    for (int i = 0; first.y + i * step < view.bottom(); ++i) {
        canvas.drawing.fill(Rect(view.left(), std::floor(first.y + i * step), view.width(), 1).snapped(), colour);
    }
}

void drawClouds(const Canvas& canvas) {
    const Rect& view = canvas.camera.view;
    const double spacing = gridSpacing(canvas);
    const Colour grey = blend(canvas.theme.grid, canvas.theme.surface, 0.25);
    for (const double line : gridLinesInView(canvas, true)) {
        // To either side of what falls, in an order that does not soon repeat.
        const double aside = (std::fmod(line, 4) == 0 ? 1 : -1) * (0.33 + 0.08 * std::sin(2.4 * line));
        const Vec2 at{view.centre().x + aside * view.width(), canvas.at({0, (line - 0.5) * spacing}).y};
        if (std::fmod(line, 2) == 0) {
            Picture::named("cloud")->draw(canvas, at, {1, 0}, {Colour(), grey});
        }
    }
}

void drawMilestones(const Canvas& canvas, const Scenery& scenery, bool isFall, const LabelLayout& labels) {
    const Rect& view = canvas.camera.view;
    const double spacing = gridSpacing(canvas);
    const Font font = canvas.theme.font(11.5);
    for (const double line : gridLinesInView(canvas, isFall)) {
        const Vec2 at = canvas.at({line * spacing, line * spacing});
        const std::string text = withUnit(scenery.unitNames, readableNumber(line * spacing + 0.0, 10), "m");
        const Vec2 size = canvas.sizeOf(text, font);
        const Rect box(isFall ? Vec2{view.left() + canvas.px(4), at.y - size.y}
                              : Vec2{at.x + 1, view.bottom() - size.y - canvas.px(2)},
                       size);
        if (labels.isFree(box) && (isFall || size.x < spacing * canvas.camera.pixelsPerMetre)) {
            canvas.caption(box, text, font, canvas.theme.mutedText);
        }
    }
}

void drawCaptions(const Canvas& canvas, const ViewCaptions& captions, const Scenery& scenery, LabelLayout& labels) {
    CaptionFlow flow(canvas, labels);
    const bool shareDetail =
        std::ranges::adjacent_find(captions.lanes, std::not_equal_to(), &LaneCaption::detail) == captions.lanes.end();
    for (const LaneCaption& lane : captions.lanes) {
        flow.addLane(lane, shareDetail && &lane == &captions.lanes.back());
    }
    for (const std::string& note : captions.notes) {
        flow.addNote(note);
    }
    drawScale(canvas, captions, scenery, labels);
    if (captions.hint.empty()) {
        return;
    }
    const Font font = canvas.theme.font(12);
    if (const std::optional<Rect> box = takeCorner(canvas, canvas.sizeOf(captions.hint, font), scenery, labels)) {
        canvas.caption(*box, captions.hint, font, canvas.theme.mutedText);
    }
}

void drawPointerTo(const Canvas& canvas, Vec2 position, const Colour& colour) {
    const Vec2 middle = canvas.camera.view.centre();
    const Vec2 target = canvas.at(position);
    const auto visible = canvas.clipped(Line{middle, target});
    if (visible && !canvas.shows(target, canvas.px(10))) {
        const Vec2 outward = (visible->to - middle) / length(visible->to - middle);
        canvas.arrow(visible->to - canvas.px(20) * outward, visible->to - canvas.px(4) * outward, colour, 4);
    }
}

} // namespace impetus::view
