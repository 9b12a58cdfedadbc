#include "core/view/plots/callout.h"

#include "core/base/text/number_text.h"
#include "core/view/plots/plot_content.h"
#include "core/view/plots/plot_style.h"

namespace impetus::view {
namespace {

std::string pointText(Vec2 point, const Figure& figure) {
    return joined({figure.amount(point.x, figure.x.unit), figure.amount(point.y, figure.y.unit)}, listSeparator());
}

double thicknessAt(const Layer& layer, double x) {
    const auto after = std::ranges::upper_bound(layer.upper, x, {}, &Vec2::x);
    const auto i = static_cast<std::size_t>(after - layer.upper.begin()) - 1;
    const std::size_t next = std::min(i + 1, layer.upper.size() - 1);
    const double across = layer.upper[next].x - layer.upper[i].x;
    return std::lerp(layer.upper[i].y - layer.lower[i].y, layer.upper[next].y - layer.lower[next].y,
                     across > 0 ? (x - layer.upper[i].x) / across : 0);
}

/// The time of the step that is nearest to a time, if one is within reach.
double snappedTime(const Figure& figure, double time, double reach) {
    double snapped = time;
    for (const Curve& curve : figure.curves) {
        const auto next =
            std::ranges::lower_bound(curve.steps, time, {}, [&](std::size_t i) { return curve.times[i]; });
        for (auto step = next - (next == curve.steps.begin() ? 0 : 1); step != curve.steps.end() && step <= next;
             ++step) {
            if (curve.role == CurveRole::Result && std::abs(curve.times[*step] - time) < reach) {
                snapped = curve.times[*step];
                reach = std::abs(snapped - time);
            }
        }
    }
    return snapped;
}

Callout nearestPoint(const Figure& figure, const Plot& plot, Vec2 pixel, double until) {
    Callout callout{.anchor = pixel};
    double nearest = 30 * plot.theme.scale;
    const auto offer = [&](int pane, Vec2 point, const std::string& label, const Colour& colour) {
        const Vec2 place = plot.pixelOf(pane, point);
        const double distance = std::hypot(place.x - pixel.x, place.y - pixel.y);
        if (distance <= nearest) {
            nearest = distance;
            callout.points = {place};
            callout.lines = {{label, pointText(point, figure), colour}};
        }
        return distance <= nearest;
    };
    for (const Curve& curve : figure.curves) {
        for (std::size_t i = 0; i < curve.points.size(); i += curve.points.size() / 20'000 + 1) {
            const bool timed = !curve.times.empty();
            if ((!timed || curve.times[i] <= until) &&
                offer(curve.pane, curve.points[i], nameOf(curve), plot.colourOf(curve)) && timed) {
                callout.lines.push_back({say("Time"), figure.amount(curve.times[i], "s")});
            }
        }
    }
    for (const Dot& dot : figure.dots) {
        const auto region = std::ranges::find(figure.regions, dot.pane, &Region::pane);
        offer(dot.pane, dot.place, region == figure.regions.end() ? std::string() : region->label,
              plot.colourOf(dot.lane));
    }
    return callout;
}

} // namespace

std::string nameOf(const Curve& curve) {
    return joined({curve.label, curve.series}, ", ");
}

std::string Callout::text() const {
    Words parts;
    for (const Line& line : lines) {
        parts.push_back(line.label + ' ' + line.value);
    }
    return joined(parts, "; ");
}

Callout calloutAtTime(const Figure& figure, const Plot& plot, int pane, double time) {
    Callout callout{{{say("Time"), figure.amount(time, "s")}}, {}, plot.panes[pane].centre()};
    for (const Layer& layer : figure.layers) {
        if (layer.pane == pane && time >= layer.upper.front().x && time <= layer.upper.back().x) {
            callout.lines.push_back({layer.label, figure.amount(thicknessAt(layer, time), figure.y.unit),
                                     colourOfShade(layer.shade, plot.theme)});
        }
    }
    for (const Curve& curve : figure.curves) {
        const std::optional<Vec2> point = curve.pane == pane ? pointAt(curve, time, plot) : std::nullopt;
        if (point && isFinite(*point) && curve.role != CurveRole::Ghost) {
            const std::string value =
                figure.xIsTime ? figure.amount(point->y, figure.y.unit) : pointText(*point, figure);
            callout.lines.push_back({nameOf(curve), value, plot.colourOf(curve)});
            callout.points.push_back(plot.pixelOf(pane, *point));
        }
    }
    return callout;
}

Callout calloutAtPixel(const Figure& figure, const Plot& plot, Vec2 pixel, double until) {
    const int pane = plot.paneAt(pixel);
    if (pane < 0) {
        return {};
    }
    if (!figure.xIsTime) {
        return nearestPoint(figure, plot, pixel, until);
    }
    const double reach = 14 * plot.theme.scale / plot.panes[pane].width() * plot.x.range.span();
    const double time = snappedTime(figure, plot.x.valueAt(plot.fractionsAt(pane, pixel).x), reach);
    Callout callout = time <= until ? calloutAtTime(figure, plot, pane, time) : Callout();
    callout.anchor = pixel;
    return callout;
}

void drawCallout(Drawing& drawing, const Callout& callout, const Plot& plot) {
    if (callout.lines.empty()) {
        return;
    }
    const Theme& theme = plot.theme;
    const Font font = theme.font(12);
    const double em = font.pixels;
    const double row = font.height();
    double pitch = 0;
    for (const Callout::Line& line : callout.lines) {
        pitch = std::max(pitch, std::min(14 * em, font.widthOf(line.label)) + font.widthOf(line.value) + 3 * em);
    }
    // In a short chart they stand in columns.
    const auto mostRows = static_cast<std::size_t>(std::max(1.0, (plot.size.y - em) / row));
    const auto mostColumns = static_cast<std::size_t>(std::max(1.0, plot.size.x / pitch));
    std::vector<Callout::Line> lines = callout.lines;
    if (const std::size_t most = mostRows * mostColumns; lines.size() > most) {
        lines[most - 1] = {sayCount(lines.size() - most + 1, "and one more", "and {count} more")};
        lines.resize(most);
    }
    const std::size_t columns = (lines.size() + mostRows - 1) / mostRows;
    const std::size_t rows = (lines.size() + columns - 1) / columns;
    const double width = static_cast<double>(columns) * pitch;
    Rect box(0, 0, width, static_cast<double>(rows) * row + 0.6 * em);
    const bool toTheRight = callout.anchor.x + 2 * em + width < plot.size.x;
    box.moveTo({std::max(1.0, toTheRight ? callout.anchor.x + 1.5 * em : callout.anchor.x - 1.5 * em - width),
                std::max(1.0, std::min(std::max(plot.area().top(), callout.anchor.y - box.height() / 2),
                                       plot.size.y - box.height() - 1))});

    for (const Vec2& point : callout.points) {
        if (plot.paneAt(point) >= 0) {
            drawing.add(Drawing::Disc{point, 0.45 * em, {theme.text, theme.lineWidth(1.2)}});
        }
    }
    drawing.add(Drawing::Boxes{{box}, withAlpha(theme.surface, 0.95), {theme.border}, 0.3 * em});
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const Callout::Line& line = lines[i];
        const auto [column, down] = std::div(static_cast<int>(i), static_cast<int>(rows));
        const Rect text(box.left() + column * pitch + 1.5 * em, box.top() + 0.3 * em + down * row, pitch - 2 * em, row);
        if (line.colour.isVisible()) {
            drawing.fill(Rect(text.left() - em, text.centre().y - 0.3 * em, 0.6 * em, 0.6 * em), line.colour);
        }
        const std::string label = font.elided(onOneLine(line.label), 14 * em + 1, Align::Middle);
        drawing.write({label, text, font, theme.mutedText, Align::Start});
        drawing.write({line.value, text, font, theme.text, Align::End});
    }
}

} // namespace impetus::view
