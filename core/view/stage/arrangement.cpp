#include "core/view/stage/arrangement.h"

namespace impetus::view {
namespace {

Arrangement inColumns(const ArrangementRequest& request, int columns) {
    const int count = static_cast<int>(request.views);
    const int rows = (count + columns - 1) / columns;
    const Rect& whole = request.rectangle;
    const Vec2 size{std::floor(whole.width() / columns), std::floor(whole.height() / rows)};
    Arrangement arrangement{.columns = columns, .padding = request.padding};
    for (int i = 0; i < count; ++i) {
        const int row = i / columns;
        arrangement.views.emplace_back(whole.topLeft() + Vec2{i % columns * size.x, row * size.y}, size);
    }
    // In a small view the padding gives way, so that some room is always left.
    const Margins& padding = request.padding;
    const double across = std::min(1.0, 0.4 * size.x / (padding.left + padding.right));
    const double down = std::min(1.0, 0.62 * size.y / (padding.top + padding.bottom));
    arrangement.padding = {across * padding.left, down * padding.top, across * padding.right, down * padding.bottom};
    const Vec2 room{std::max(1.0, size.x - across * padding.left - across * padding.right),
                    std::max(1.0, size.y - down * padding.top - down * padding.bottom)};
    arrangement.pixelsPerMetre = std::min(room.x / request.size.x, room.y / request.size.y);
    return arrangement;
}

double meritOf(const Arrangement& arrangement, const ArrangementRequest& request) {
    const Vec2 size = arrangement.views.front().size();
    const double cramped = std::min({1.0, size.x / request.leastWidth, size.y / (0.3 * request.leastWidth)});
    const double habit = arrangement.columns == request.columnsBefore ? 1.25 : 1;
    // Stacked lanes share their x axis, which makes them the easiest to compare.
    const double stacked = arrangement.columns == 1 ? 1.15 : 1;
    return arrangement.pixelsPerMetre * cramped * cramped * cramped * habit * stacked;
}

} // namespace

Camera Arrangement::camera(std::size_t view, Vec2 centre, double zoom) const {
    const double scale = pixelsPerMetre * zoom;
    const Vec2 shift{padding.right - padding.left, (padding.top - padding.bottom) / stretch};
    return {centre + shift / (2 * scale), scale, views[view], stretch};
}

Arrangement arrange(const ArrangementRequest& request) {
    const int count = static_cast<int>(request.views);
    const int least = request.layout == LaneLayout::Grid ? std::min(2, count) : 1;
    const int most = request.layout == LaneLayout::Stacked ? 1 : count;
    Arrangement best = inColumns(request, least);
    for (int columns = least + 1; columns <= most; ++columns) {
        Arrangement other = inColumns(request, columns);
        if (meritOf(other, request) > meritOf(best, request)) {
            best = std::move(other);
        }
    }
    return best;
}

} // namespace impetus::view
