#include "core/view/plots/clearance.h"

#include <algorithm>

namespace impetus::view {

template <class Visit>
void Clearance::forEachCellOf(const Rect& box, Visit visit) const {
    const auto indexOf = [this](double place, int count) {
        return std::clamp(static_cast<int>(place / m_cell), 0, count - 1);
    };
    for (int row = indexOf(box.top(), m_rows); row <= indexOf(box.bottom(), m_rows); ++row) {
        for (int column = indexOf(box.left(), m_columns); column <= indexOf(box.right(), m_columns); ++column) {
            visit(row * m_columns + column);
        }
    }
}

Clearance::Clearance(const Plot& plot)
    : m_cell(2 * plot.theme.scale), m_columns(static_cast<int>(plot.size.x / m_cell) + 1),
      m_rows(static_cast<int>(plot.size.y / m_cell) + 1), m_taken(static_cast<std::size_t>(m_columns) * m_rows) {
    const auto takeBand = [this](const Polyline& upper, const Polyline& lower) {
        const Polyline under = beadsOf(lower, m_cell);
        for (const Vec2 bead : under.empty() ? Polyline() : beadsOf(upper, m_cell)) {
            take(boundsOf({bead, *std::ranges::lower_bound(under.begin(), under.end() - 1, bead.x, {}, &Vec2::x)}));
        }
    };
    for (const auto& [pane, layer] : plot.layers) {
        takeBand(layer.points, layer.lower);
    }
    for (const Trace& trace : plot.traces) {
        for (const Polyline& line : trace.shape.lines) {
            take(line, trace.pen.width);
        }
        for (const Band& band : trace.shape.bands) {
            takeBand(band.upper, band.lower);
        }
        for (const std::vector<Line>* lines : {&trace.bars, &trace.crosses}) {
            std::ranges::for_each(*lines, [this](const Line& line) { take(Polyline{line.from, line.to}); });
        }
        for (const Vec2 speck : trace.shape.specks) {
            take(Rect::about(speck, {m_cell, m_cell}));
        }
        for (const Vec2 marker : trace.markers) {
            take(Rect::about(marker, 1.2 * Vec2{trace.markerSize, trace.markerSize}));
        }
    }
    for (const Annotation& annotation : plot.annotations) {
        take(annotation.caption.box);
    }
    for (const std::vector<Annotation>* annotations : {&plot.annotations, &plot.endValues}) {
        for (const Annotation& annotation : *annotations) {
            std::ranges::for_each(annotation.lines, [this](const Drawing::Path& path) { take(path.points); });
        }
    }
}

bool Clearance::isClear(const Rect& box) const {
    bool isFree = true;
    forEachCellOf(box, [&](int cell) { isFree = isFree && !m_taken[cell]; });
    return isFree;
}

bool Clearance::isClear(const Polyline& line) const {
    return std::ranges::all_of(beadsOf(line, m_cell), [this](Vec2 bead) { return isClear(Rect(bead, {})); });
}

void Clearance::take(const Rect& box) {
    forEachCellOf(box, [this](int cell) { m_taken[cell] = true; });
}

void Clearance::take(const Polyline& line, double width) {
    for (const Vec2 bead : beadsOf(line, m_cell)) {
        take(Rect::about(bead, {width + m_cell, width + m_cell}));
    }
}

} // namespace impetus::view
