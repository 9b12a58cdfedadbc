#include "ui/charts/plot_header.h"

#include "ui/charts/plot_style.h"

#include <QFontMetricsF>

namespace impetus {
namespace {

std::vector<LegendKey> keysOf(const Figure& figure, const Plot& plot) {
    std::vector<LegendKey> keys;
    const auto add = [&keys](const LegendKey& key, const QPen& sharedPen = Qt::NoPen) {
        const auto same = std::ranges::find(keys, key.label, &LegendKey::label);
        if (same == keys.end() && !key.label.isEmpty()) {
            keys.push_back(key);
        } else if (same != keys.end() && same->pen != key.pen) {
            same->pen = sharedPen;
        }
    };
    for (const Layer& layer : figure.layers) {
        add({.label = layer.label, .fill = colourOfShade(layer.shade, plot.theme)});
    }
    for (const Region& region : figure.regions) {
        add({.label = region.label, .lane = region.lane, .fill = withAlpha(plot.colourOf(region.lane), 0.25)});
    }
    for (const CurveRole role : {CurveRole::Result, CurveRole::Answer, CurveRole::Guide, CurveRole::Ghost}) {
        for (const Curve& curve : figure.curves) {
            if (curve.role == role) {
                add({curve.label, penOf(curve, plot), role == CurveRole::Result ? curve.lane : noLane},
                    penOf({.role = role, .stroke = curve.stroke}, plot));
            }
        }
    }
    for (const Mark& mark : figure.marks) {
        if (std::ranges::find(keys, mark.kind, &LegendKey::mark) == keys.end()) {
            keys.push_back({.label = nameOf(mark.kind), .mark = mark.kind});
        }
    }
    return keys;
}

struct LegendRows {
    std::vector<LegendKey> keys;
    std::vector<Caption> labels;
    double bottom = 0;
};

/// Fills rows from left to right, going round the corner.
LegendRows flowKeys(std::vector<LegendKey> keys, const Plot& plot, QSizeF corner, const QFont& font) {
    const QFontMetricsF metrics(font);
    const double em = font.pixelSize();
    const double row = 1.4 * em;
    const double right = plot.size.width() - 0.3 * em;
    const auto startAt = [&](double top) { return (top < corner.height() - 0.3 * em ? corner.width() : 0) + 0.7 * em; };

    LegendRows rows;
    QPointF at(startAt(0), std::max(0.0, (corner.height() - row) / 2));
    for (LegendKey& key : keys) {
        const double sample = (key.pen.style() == Qt::NoPen ? 1.1 : 1.6) * em;
        const QString label = metrics.elidedText(key.label.simplified(), Qt::ElideMiddle, right - 3 * em);
        const double width = metrics.horizontalAdvance(label);
        while (at.x() + sample + 0.3 * em + width > right && at.x() > em) {
            at = {startAt(at.y() + row), at.y() + row};
        }
        key.box = {at, QSizeF(sample, row)};
        rows.labels.push_back({label,
                               {key.box.right() + 0.3 * em, at.y(), width, row},
                               font,
                               plot.theme.text,
                               Qt::AlignLeft | Qt::AlignVCenter});
        at.rx() = rows.labels.back().box.right() + 0.9 * em;
    }
    rows.bottom = std::max(corner.height(), keys.empty() ? 0 : at.y() + row);
    rows.keys = std::move(keys);
    return rows;
}

double addNote(Plot& plot, const QString& note, double top) {
    const QFont font = plot.theme.font(11);
    const QFontMetricsF metrics(font);
    const double margin = 0.7 * font.pixelSize();
    const double width = plot.size.width() - 2 * margin;
    const double lines = std::max(2.0, std::floor(0.2 * plot.size.height() / metrics.height()));
    const QString text = metrics.elidedText(note, Qt::ElideRight, (lines - 0.15) * width);
    const int flags = Qt::AlignLeft | Qt::AlignTop | Qt::TextWordWrap;
    const QRectF box(margin, top + 0.2 * margin, width, metrics.boundingRect({0, 0, width, 1}, flags, text).height());
    plot.captions.push_back({text, box, font, plot.theme.mutedText, flags});
    return box.bottom();
}

} // namespace

double addHeader(Plot& plot, const Figure& figure, QSizeF corner) {
    const bool live = !corner.isEmpty();
    if (!live) {
        const QFont font = plot.theme.font(14, true);
        const QFontMetricsF metrics(font);
        const QString title = metrics.elidedText(figure.title.simplified(), Qt::ElideRight, 0.95 * plot.size.width());
        corner = {metrics.horizontalAdvance(title) + font.pixelSize(), 1.5 * font.pixelSize()};
        plot.captions.push_back({title, {QPointF(), corner}, font, plot.theme.text});
    }
    if (!figure.message.isEmpty()) {
        return corner.height();
    }
    std::vector<LegendKey> keys = keysOf(figure, plot);
    LegendRows rows = flowKeys(keys, plot, corner, plot.theme.font(12));
    // A legend that cannot stay beside the title reads better wholly under it, if that costs no row.
    LegendRows under = flowKeys(keys, plot, {plot.size.width(), corner.height()}, plot.theme.font(12));
    if (under.bottom <= rows.bottom) {
        rows = std::move(under);
    }
    if (rows.bottom > 0.22 * plot.size.height()) {
        rows = flowKeys(keys, plot, corner, plot.theme.font(10.5));
    }
    if (live && rows.bottom > 0.4 * plot.size.height()) {
        // In a crowded window the curves come first: the stage names the lanes too.
        std::erase_if(keys, [](const LegendKey& key) { return key.lane != noLane; });
        rows = flowKeys(keys, plot, corner, plot.theme.font(10.5));
    }
    plot.keys = rows.keys;
    plot.captions.insert(plot.captions.end(), rows.labels.begin(), rows.labels.end());
    return figure.note.isEmpty() ? rows.bottom : addNote(plot, figure.note, rows.bottom);
}

} // namespace impetus
