#include "core/view/plots/legend.h"

#include "core/base/text/message.h"
#include "core/view/plots/plot_style.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace impetus::view {
namespace {

/// Answers that differ only in how far they reach share a key: "reference", for "reference (to 3 s)" and the like.
std::string answerLabel(const Figure& figure, const Curve& answer) {
    const bool allAlike = std::ranges::all_of(figure.curves, [&](const Curve& other) {
        return other.role != CurveRole::Answer || other.label == answer.label;
    });
    return allAlike ? answer.label : answer.label.substr(0, answer.label.find(" ("));
}

class KeyList {
public:
    /// Curves of several colours under one label get a key with none.
    void add(const LegendKey& key, const Pen& sharedPen = Pen()) {
        const auto same = std::ranges::find(keys, key.label, &LegendKey::label);
        if (same == keys.end() && !key.label.empty()) {
            keys.push_back(key);
        } else if (same != keys.end() && same->pen == Pen() && !same->mark && !same->fill.isVisible()) {
            same->pen = key.pen;
        } else if (same != keys.end() && same->pen.colour != key.pen.colour && sharedPen != Pen()) {
            same->pen = sharedPen;
        }
        const auto own = std::ranges::find(keys, key.label, &LegendKey::label);
        for (const std::string& finding : key.findings) {
            if (own != keys.end() && std::ranges::count(own->findings, finding) == 0) {
                own->findings.push_back(finding);
            }
        }
    }

    void addCurve(const Curve& curve, const Figure& figure, const Inks& inks) {
        const bool isResult = curve.role == CurveRole::Result;
        const Pen neutral = inks.penOf({.role = curve.role, .stroke = curve.stroke});
        LegendKey key{.label = curve.role == CurveRole::Answer ? answerLabel(figure, curve) : curve.label,
                      .pen = inks.penOf(curve),
                      .hue = isResult ? inks.hueOf(curve) : noLane,
                      .colour = inks.colourOf(curve),
                      .findings = Words(curve.finding.empty() ? 0 : 1, curve.finding)};
        if (isResult && curve.isColouredBySeries) {
            key.label = curve.series;
        } else if (!curve.series.empty() && (isResult || curve.role == CurveRole::Ghost)) {
            key.pen.stroke = Stroke::Solid;
        }
        if (curve.isOfData()) {
            key.ring = neutral;
        } else if (curve.isScattered && curve.role == CurveRole::Guide) {
            key.mark = MarkKind::Shortfall;
        }
        if (curve.isScattered) {
            key.pen = {};
        }
        add(key, isResult || curve.isScattered ? Pen() : neutral);
    }

    void addDashesOf(const Figure& figure, const Inks& inks) {
        for (const Curve& curve : figure.curves) {
            if (curve.role == CurveRole::Result && !curve.isColouredBySeries && !curve.isScattered) {
                add({.label = curve.series, .pen = inks.penOf({.series = curve.series})});
            }
        }
    }

    void addMarksOf(const Figure& figure, bool writesMarks) {
        for (const Mark& mark : figure.marks) {
            const auto same = std::ranges::find(keys, mark.kind, &LegendKey::mark);
            if (mark.isWritten && writesMarks) {
                continue;
            }
            const std::string label =
                mark.isWritten ? say("{event} at {time}", mark.label, figure.amount(mark.time, "s", 3)) : mark.label;
            if (std::ranges::count(keys, label, &LegendKey::label) > 0) {
                continue;
            }
            if (same == keys.end() || mark.isWritten) {
                keys.push_back({.label = label, .mark = mark.kind});
            } else if (same->label.find(label) == std::string::npos) {
                same->label += ", " + label;
            }
        }
    }

    std::vector<LegendKey> keys;
};

/// Where each key begins along its row. They stand in columns, unless that would take more rows than running on.
std::vector<double> startsOf(const std::vector<double>& widths, double room) {
    std::vector<double> starts;
    std::size_t rows = 0;
    for (std::size_t i = 0; i < widths.size(); ++i) {
        const bool fits = i > 0 && starts.back() + widths[i - 1] + widths[i] <= room;
        starts.push_back(fits ? starts.back() + widths[i - 1] : 0);
        rows += fits ? 0 : 1;
    }
    std::vector<double> columns(rows == 0 ? 0 : (widths.size() + rows - 1) / rows);
    for (std::size_t i = 0; i < widths.size(); ++i) {
        columns[i % columns.size()] = std::max(columns[i % columns.size()], widths[i]);
    }
    for (std::size_t i = 0; i < widths.size() && std::accumulate(columns.begin(), columns.end(), 0.0) <= room; ++i) {
        starts[i] = i % columns.size() == 0 ? 0 : starts[i - 1] + columns[i % columns.size() - 1];
    }
    return starts;
}

} // namespace

std::vector<LegendKey> keysOf(std::span<const Panel> panels, Inks inks, bool writesMarks) {
    KeyList list;
    const auto forEachFigure = [&](const std::function<void(const Figure&)>& add) {
        for (const Panel& panel : panels) {
            if (panel.figure->message.empty()) {
                inks.palette = panel.figure->palette;
                add(*panel.figure);
            }
        }
    };
    for (const CurveRole role : {CurveRole::Result, CurveRole::Answer, CurveRole::Guide, CurveRole::Ghost,
                                 CurveRole::Measured, CurveRole::LeftOut}) {
        forEachFigure([&](const Figure& figure) {
            for (const Curve& curve : figure.curves) {
                if (curve.role == role) {
                    list.addCurve(curve, figure, inks);
                }
            }
        });
        if (role == CurveRole::Result) {
            forEachFigure([&](const Figure& figure) { list.addDashesOf(figure, inks); });
        }
    }
    forEachFigure([&](const Figure& figure) {
        for (const Layer& layer : figure.layers) {
            list.add({.label = layer.label, .fill = colourOfShade(layer.shade, inks.theme)});
        }
    });
    forEachFigure([&](const Figure& figure) { list.addMarksOf(figure, writesMarks); });
    return list.keys;
}

Legend::Legend(std::vector<LegendKey> samples, const Theme& theme, double typeSize, double width, bool inOneColumn)
    : keys(std::move(samples)) {
    const Font font = theme.font(typeSize);
    const double em = font.pixels;
    const double gap = 1.1 * em;
    const auto isDashed = [&](const LegendKey& key) {
        return key.pen.stroke != Stroke::Solid && key.pen.width >= theme.lineWidth(theme.curveWidth);
    };
    // A whole pattern of dashes must show beside a marker.
    const double line =
        std::ranges::any_of(keys, isDashed) ? std::max(2 * em, 14 * theme.lineWidth(theme.curveWidth)) : 1.7 * em;
    std::vector<double> widths;
    for (LegendKey& key : keys) {
        const std::string label =
            font.elided(onOneLine(key.label), std::max(1.7 * (width - line), 30 * em), Align::Middle);
        const std::string text =
            key.findings.empty() ? label : say("{name}: {value}", label, joined(key.findings, ", "));
        key.box = {0, 0, key.pen == Pen() && !inOneColumn ? em : line, 0};
        const double room = width - key.box.width() - 0.4 * em;
        Caption& caption = labels.emplace_back(captionAt({}, Align::Start, Align::Start, text, font, theme.text, room));
        if (key.mark || !key.findings.empty()) {
            caption.unspoilt = key.mark ? "" : captionAt({}, Align::Start, Align::Start, label, font, {}, room).text;
        }
        widths.push_back(key.box.width() + 0.4 * em + caption.box.width() + gap);
    }
    const std::vector<double> starts = startsOf(widths, inOneColumn ? 0 : width + gap);
    for (std::size_t first = 0, end = 0; first < keys.size(); first = end, ++rows) {
        end = std::find(starts.begin() + static_cast<std::ptrdiff_t>(first) + 1, starts.end(), 0.0) - starts.begin();
        double height = 0;
        for (std::size_t i = first; i < end; ++i) {
            height = std::max(height, std::ceil(labels[i].box.height() + 0.12 * em));
        }
        for (std::size_t i = first; i < end; ++i) {
            keys[i].box = {starts[i], box.bottom(), keys[i].box.width(), height};
            labels[i].box.moveTo(keys[i].box.topRight() + Vec2{0.4 * em, (height - labels[i].box.height()) / 2});
            box.setWidth(std::max(box.width(), labels[i].box.right()));
        }
        box.setHeight(box.height() + height);
    }
}

void Legend::moveTo(Vec2 corner) {
    const auto move = [shift = corner - box.topLeft()](Rect& part) { part = part.translated(shift); };
    std::ranges::for_each(keys, move, &LegendKey::box);
    std::ranges::for_each(labels, move, &Caption::box);
    move(box);
}

void drawKey(Drawing& drawing, const LegendKey& key, const Inks& inks) {
    const Theme& theme = inks.theme;
    const Vec2 middle = key.box.centre();
    if (key.fill.isVisible()) {
        drawing.fill(Rect::about(middle, Vec2{11, 11} * theme.scale), key.fill);
    }
    if (key.ring != Pen()) {
        drawing.add(Drawing::Disc{middle, 3.5 * theme.scale, key.ring});
    }
    if (Pen pen = key.pen; pen != Pen()) {
        pen.cap = Pen::FlatCap;
        drawing.line({{key.box.left(), middle.y}, {key.box.right(), middle.y}}, pen);
    }
    if (key.hue != noLane) {
        drawLaneMarker(drawing, key.hue, middle, inks.markerSize(), key.colour, theme);
    }
    if (key.mark) {
        drawMark(drawing, {*key.mark, theme.text, middle}, theme);
    }
}

} // namespace impetus::view
