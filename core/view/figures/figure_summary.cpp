#include "core/view/figures/figure_summary.h"

#include "core/view/drawing/typeset.h"

namespace impetus::view {
namespace {

constexpr std::size_t mostCurvesTold = 10;

std::string courseOf(const std::string& name, std::vector<Vec2> points, bool isScattered, const Figure& figure) {
    std::erase_if(points, [](Vec2 point) { return !isFinite(point); });
    if (points.empty()) {
        return {};
    }
    const auto text = [&](double y) { return figure.amount(y, figure.y.unit, 3); };
    const auto [least, most] = std::ranges::minmax(points, {}, &Vec2::y);
    const std::string first = text(points.front().y);
    const std::string last = text(points.back().y);
    if (isScattered) {
        return sayCount(points.size(), "{curve}: one point, at {least}.",
                        "{curve}: {count} points, from {least} to {most}.", name, text(least.y), text(most.y));
    }
    if (text(least.y) == text(most.y)) {
        return say("{curve}: stays at {value}.", name, first);
    }
    const auto isAnEnd = [&](Vec2 point) { return text(point.y) == first || text(point.y) == last; };
    return isAnEnd(least) && isAnEnd(most)
               ? say("{curve}: goes from {first} to {last}.", name, first, last)
               : say("{curve}: begins at {first} and ends at {last}, and ranges from {least} to {most}.", name, first,
                     last, text(least.y), text(most.y));
}

} // namespace

std::string summaryOf(const Figure& figure, bool unspoilt) {
    if (!figure.message.empty()) {
        return spelledOut(joined({figure.title, figure.message}, ": "));
    }
    Words sentences{say("{y} against {x}.", figure.y.name, figure.x.name)};
    if (unspoilt) {
        return spelledOut(joined({sentences.front(), say("The curves are hidden until they are played.")}));
    }
    const auto tell = [&](const std::string& name, const std::vector<Vec2>& points, bool isScattered) {
        if (sentences.size() <= mostCurvesTold) {
            sentences.push_back(courseOf(name.empty() ? figure.y.name : name, points, isScattered, figure));
        }
    };
    for (const Layer& layer : figure.layers) {
        std::vector<Vec2> thickness = layer.upper;
        for (std::size_t i = 0; i < thickness.size(); ++i) {
            thickness[i].y -= layer.lower[i].y;
        }
        tell(layer.label, thickness, false);
    }
    for (const Curve& curve : figure.curves) {
        if (curve.role != CurveRole::Ghost && curve.role != CurveRole::LeftOut && !curve.isPresent &&
            (curve.role != CurveRole::Guide || !curve.label.empty())) {
            tell(joined({curve.label, curve.series, curve.finding}, ", "), curve.points, curve.isScattered);
        }
    }
    for (const Dot& dot : figure.dots) {
        if (std::ranges::count(sentences, dot.warning) == 0) {
            sentences.push_back(dot.warning);
        }
    }
    sentences.push_back(figure.note);
    std::ranges::transform(sentences, sentences.begin(), [](const std::string& text) { return spelledOut(text); });
    return joined(sentences);
}

} // namespace impetus::view
