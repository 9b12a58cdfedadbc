#include "core/view/stage/picture.h"

#include <algorithm>
#include <map>
#include <numbers>
#include <sstream>

namespace impetus::view {
namespace {

std::istringstream attributeOf(std::string_view element, const std::string& name) {
    const std::size_t start = element.find(' ' + name + "=\"") + name.size() + 3;
    std::istringstream value(std::string(element.substr(start, element.find('"', start) - start)));
    value.imbue(std::locale::classic());
    return value;
}

template <class Value>
Value nextIn(std::istringstream&& text) {
    Value value{};
    text >> value;
    return value;
}

Vec2 nextPointIn(std::istream& text) {
    Vec2 point;
    text >> point.x >> point.y;
    return point;
}

Polyline pointsOfCircle(std::string_view element) {
    const auto number = [&](const std::string& name) { return nextIn<double>(attributeOf(element, name)); };
    Polyline points(number("r") < 20 ? 24 : 72);
    for (int i = 0; i < std::ssize(points); ++i) {
        const double angle = 2 * std::numbers::pi * i / static_cast<double>(points.size());
        points[i] = Vec2{number("cx"), number("cy")} + rotated({number("r"), 0}, angle);
    }
    return points;
}

Polyline pointsOfPath(std::istringstream path) {
    constexpr int partsOfCurve = 6;
    Polyline points;
    for (char command = 0; path >> command && command != 'Z';) {
        const Vec2 next = nextPointIn(path);
        if (command != 'Q') {
            points.push_back(next);
            continue;
        }
        const Vec2 from = points.back();
        const Vec2 to = nextPointIn(path);
        for (int part = 1; part <= partsOfCurve; ++part) {
            const double s = double(part) / partsOfCurve;
            points.push_back((1 - s) * (1 - s) * from + 2 * s * (1 - s) * next + s * s * to);
        }
    }
    return points;
}

} // namespace

const Picture* Picture::named(std::string_view name) {
    static const std::map<std::string_view, Picture> pictures = [] {
        const std::map<std::string_view, std::string_view> files{
#include <pictures.inc>
        };
        std::map<std::string_view, Picture> all;
        for (const auto& [id, svg] : files) {
            all.emplace(id, Picture(svg));
        }
        return all;
    }();
    const auto found = pictures.find(name);
    return found == pictures.end() ? nullptr : &found->second;
}

Picture::Picture(std::string_view svg) {
    std::istringstream viewBox = attributeOf(svg, "viewBox");
    nextPointIn(viewBox);
    const Vec2 box = nextPointIn(viewBox);
    size = nextIn<double>(attributeOf(svg, "width")) / box.x * box;
    for (std::size_t at = svg.find(" class="); at != std::string_view::npos; at = svg.find(" class=", at + 1)) {
        const std::string_view element = svg.substr(at, svg.find('>', at) - at);
        const bool isCircle = element.find(" r=") != std::string_view::npos;
        Part& part =
            m_parts.emplace_back(Part{nextIn<std::string>(attributeOf(element, "class")),
                                      isCircle ? pointsOfCircle(element) : pointsOfPath(attributeOf(element, "d")),
                                      isCircle || element.find('Z') != std::string_view::npos});
        isRound = isRound || (isCircle && part.points.front() == Vec2{box.x, box.y / 2});
        for (Vec2& point : part.points) {
            point = {2 * point.x / box.x - 1, 1 - 2 * point.y / box.y};
            top = std::max(top, point.y);
        }
    }
}

void Picture::draw(const Canvas& canvas, Vec2 centre, Vec2 across, Vec2 up, const Inks& inks) const {
    const double reach = std::max(length(across), length(up));
    if (!canvas.shows(centre, 2 * top * length(up) + 2 * length(across))) {
        return;
    }
    const Pen pen{inks.edge, canvas.theme.lineWidth(reach < canvas.px(28) ? 1.1 : 1.7), Pen::RoundCap, Pen::RoundJoin};
    const auto faded = [&](const Colour& colour) { return withAlpha(colour, inks.fill.alpha); };
    for (const Part& part : m_parts) {
        Polyline points(part.points.size());
        std::ranges::transform(part.points, points.begin(),
                               [&](Vec2 point) { return centre + point.x * across + point.y * up; });
        if (!part.isClosed) {
            for (std::size_t i = 1; i < points.size(); ++i) {
                canvas.line(points[i - 1], points[i], pen);
            }
        } else if (part.role == "dark") {
            canvas.polygon(points, {}, faded(blend(canvas.theme.text, canvas.theme.surface, 0.18)));
        } else {
            canvas.polygon(points, pen,
                           part.role == "body"    ? inks.fill
                           : part.role == "deep"  ? faded(inks.edge)
                           : part.role == "light" ? faded(canvas.theme.surface)
                                                  : Colour());
        }
    }
}

void Picture::draw(const Canvas& canvas, Vec2 centre, Vec2 right, const Inks& inks) const {
    const Vec2 up = right.x < 0 ? perp(right) : -perp(right);
    draw(canvas, centre, canvas.px(size.x / 2) * right, canvas.px(size.y / 2) * up, inks);
}

} // namespace impetus::view
