#include "core/view/stage/trail_drawing.h"

namespace impetus::view {
namespace {

struct Trail {
    /// From the newest to the oldest.
    std::vector<Line> lines;
    std::vector<Vec2> dots;
};

/// Joins points into as few lines as stay within a third of a pixel of them.
class TrailBuilder {
public:
    TrailBuilder(const Canvas& canvas, Vec2 first) : m_canvas(canvas), m_from(first), m_to(first) {}

    void lineTo(Vec2 point) {
        const Vec2 chord = point - m_from;
        const Vec2 sofar = m_to - m_from;
        m_bend += std::abs(chord.x * sofar.y - chord.y * sofar.x) / std::max(length(chord), 1e-9);
        if (!(m_bend < 0.6) || length(chord) < length(sofar)) {
            endLine();
        }
        m_to = point;
    }

    void endLine() {
        if (const auto visible = m_canvas.clipped(Line{m_from, m_to}); visible && visible->from != visible->to) {
            trail.lines.push_back(*visible);
        }
        m_from = m_to;
        m_bend = 0;
    }

    Trail trail;

private:
    const Canvas& m_canvas;
    Vec2 m_from;
    Vec2 m_to;
    double m_bend = 0;
};

/// Walks back through the frames, in longer strides where they are close together on the screen.
Trail trailOf(const Canvas& canvas, const Recording& recording, const Frame& now, const PlaceIn& placeIn,
              std::size_t segments) {
    const auto pointAt = [&](std::size_t index) { return canvas.at(placeIn(recording.frame(index))); };
    const std::size_t longestStride = recording.size() / 500 + 1;
    Vec2 last = canvas.at(placeIn(now));
    TrailBuilder builder(canvas, last);
    std::size_t index = recording.indexAt(now.time) + 1;
    std::size_t stride = 1;
    for (std::size_t visits = 0; index > 0 && visits < 12 * segments && builder.trail.lines.size() < segments;
         ++visits) {
        stride = std::min(stride, index);
        const Vec2 point = pointAt(index - stride);
        const double gap = length(point - last);
        if (gap > 4 && stride > 1) {
            stride /= 2;
            continue;
        }
        index -= stride;
        if (recording.stride() == 1 && recording.isResult(index) && builder.trail.dots.size() < segments) {
            const double step = index > 0 ? length(point - pointAt(index - 1)) : gap;
            if (step > canvas.px(3.5)) {
                builder.trail.dots.push_back(point);
            }
        }
        if (gap > 0.5) {
            builder.lineTo(point);
            last = point;
        }
        stride = gap < 1.5 ? std::min(2 * stride, longestStride) : stride;
    }
    builder.endLine();
    return std::move(builder.trail);
}

/// 1, falling to 0 over the last third of what may be drawn. Sixteen in a row are alike, and so are drawn together.
double fading(std::size_t index, std::size_t count) {
    return std::clamp(3 * (1 - static_cast<double>(index - index % 16) / static_cast<double>(count)), 0.0, 1.0);
}

} // namespace

void drawTrail(const Canvas& canvas, const Recording& recording, const Frame& now, const PlaceIn& placeIn,
               const Colour& colour, std::size_t segments, bool showsSteps) {
    const Trail trail = trailOf(canvas, recording, now, placeIn, segments);
    const bool sparse = recording.size() < 80;
    for (std::size_t i = 0; i < trail.lines.size(); ++i) {
        canvas.drawing.line(trail.lines[i], canvas.pen(withAlpha(colour, 0.55 * fading(i, segments)), 1.5), !sparse);
    }
    for (std::size_t i = 0; i < trail.dots.size() && showsSteps; ++i) {
        canvas.disc(trail.dots[i], canvas.px(sparse ? 2.7 : 1.6), {}, withAlpha(colour, fading(i, segments)), true);
    }
}

void drawTrail(const Canvas& canvas, std::span<const Vec2> points, Vec2 tip, const Pen& pen, std::size_t segments) {
    TrailBuilder builder(canvas, canvas.at(tip));
    for (std::size_t index = points.size(); index > 0 && builder.trail.lines.size() < segments; --index) {
        if (isFinite(points[index - 1])) {
            builder.lineTo(canvas.at(points[index - 1]));
        }
    }
    builder.endLine();
    const std::vector<Line>& lines = builder.trail.lines;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        Pen faded = pen;
        faded.colour.alpha *= static_cast<float>(lines.size() < segments ? 1 : fading(i, segments));
        canvas.drawing.line(lines[i], faded, lines.size() > 150);
    }
}

} // namespace impetus::view
