#include "core/view/stage/readouts.h"

#include "core/base/text/message.h"
#include "core/scene/schema/moving_frame.h"
#include "core/view/drawing/numbers.h"
#include "core/view/figures/series.h"

#include <numbers>

namespace impetus::view {
namespace {

/// Three digits of the whole scale, so that the number does not jump about.
std::string readingText(double value, double scale) {
    if (!std::isfinite(value)) {
        return "–";
    }
    const int decimals = scale > 0 ? 2 - static_cast<int>(std::floor(std::log10(scale))) : 0;
    const double shown = std::abs(value) < 0.5 * std::pow(10.0, -std::max(decimals, 0)) ? 0 : value;
    return decimals < -3 || decimals > 5 ? readableNumber(shown, 3)
                                         : (shown < 0 ? "−" : "") + fixedNumber(std::abs(shown), std::max(decimals, 0));
}

} // namespace

Readouts::Readouts(const Results& results) {
    for (const Readout& readout : results.scene.readouts) {
        const Series series = Series::drawn(results.scene, readout.formula);
        const bool isAngle = readout.unit.empty() && series.unit == "rad";
        Dial& dial = m_dials.emplace_back(Dial{readout.label.empty() ? series.name : onOneLine(readout.label, 60),
                                               isAngle                ? "°"
                                               : readout.unit.empty() ? series.ownUnit
                                                                      : onOneLine(readout.unit, 20),
                                               isAngle ? 180 / std::numbers::pi : 1});
        for (const LaneResult& lane : results.lanes) {
            const Gauge& gauge = dial.gauges.emplace_back(*lane.model, readout.formula, Gauge::AsValue,
                                                          frameOf(lane.model->scene(), lane.model->lane()));
            const std::size_t count = lane.recording->size();
            for (std::size_t back = 0; back < count; back += count / 200 + 1) {
                if (const double value = dial.factor * gauge.read(lane.recording->frame(count - 1 - back));
                    std::isfinite(value)) {
                    dial.low = std::min(dial.low, value);
                    dial.high = std::max(dial.high, value);
                }
            }
        }
        // What only rounds about zero reads zero.
        if (dial.high - dial.low < 1e-9 && results.lanes.front().model->canCollide()) {
            dial.high = 1;
        }
    }
}

double Readouts::height(std::size_t lanes) const {
    return static_cast<double>(m_dials.size()) * (34 + 20 * static_cast<double>(lanes));
}

void Readouts::draw(const Canvas& canvas, const Rect& box, std::span<const Needle> needles) const {
    const double pitch = box.height() / static_cast<double>(m_dials.size());
    for (std::size_t i = 0; i < m_dials.size(); ++i) {
        drawDial(canvas, {box.left(), box.top() + static_cast<double>(i) * pitch, box.width(), pitch - canvas.px(4)},
                 m_dials[i], needles);
    }
}

void Readouts::drawDial(const Canvas& canvas, const Rect& row, const Dial& dial, std::span<const Needle> needles) {
    const Theme& theme = canvas.theme;
    canvas.drawing.add(
        Drawing::Boxes{{row.adjusted(-3, 0, 3, 0)}, withAlpha(theme.surface, 0.92), {theme.border}, canvas.px(5)});
    const double lines = static_cast<double>(std::max<std::size_t>(needles.size(), 1));
    const double heading = std::min(canvas.px(18), 0.4 * row.height());
    const Rect face = row.adjusted(canvas.px(3), heading, 0, -canvas.px(1));
    const Font small = theme.font(std::min(12.5, 0.8 * heading / canvas.px(1))).shrunkTo(dial.label, face.width());
    canvas.drawing.write({small.elided(dial.label, face.width()),
                          {face.left(), row.top(), face.width(), heading},
                          small,
                          theme.text,
                          Align::Start});

    const double radius = std::min(canvas.px(17), face.height() / 1.7);
    const Vec2 hub{face.left() + radius, face.centre().y + 0.25 * radius};
    const auto pointAt = [&](double share, double reach) {
        return hub + reach * radius * onScreen(rotated({0, 1}, (0.5 - share) * 4 * std::numbers::pi / 3));
    };
    Polyline arc;
    for (int i = 0; i <= 24; ++i) {
        arc.push_back(pointAt(i / 24.0, 1));
    }
    canvas.drawing.add(Drawing::Path{arc, canvas.pen(theme.mutedText, 1.3)});
    for (int tick = 0; tick <= 6; ++tick) {
        canvas.line(pointAt(tick / 6.0, 0.75), pointAt(tick / 6.0, 1), canvas.pen(theme.mutedText, 1));
    }

    const Rect numbers = face.adjusted(2 * radius + canvas.px(2), 0, -canvas.px(1), 0);
    const auto write = [&](double line, const std::string& number, const Colour& colour) {
        const std::string text = dial.unit == "°" ? number + dial.unit : joined({number, dial.unit});
        const Font font = theme.font(std::min(17.0, 0.85 * numbers.height() / lines / canvas.px(1)), true);
        const double shrink = std::min(1.0, numbers.width() / font.widthOf(text));
        canvas.drawing.write({text,
                              {numbers.left(), numbers.top() + line * numbers.height() / lines, numbers.width(),
                               numbers.height() / lines},
                              theme.font(std::floor(shrink * font.pixels) / theme.scale, true),
                              colour,
                              Align::End});
    };
    if (needles.empty()) {
        write(0, "?", theme.text);
    }
    for (const Needle& needle : needles) {
        const double value = dial.factor * dial.gauges[needle.lane].read(needle.frame);
        if (const double share = (value - dial.low) / (dial.high - dial.low); std::isfinite(share)) {
            canvas.line(hub, pointAt(std::clamp(share, 0.0, 1.0), 0.95), canvas.pen(needle.colour, 2.2));
        }
        write(static_cast<double>(&needle - needles.data()), readingText(value, std::max(dial.high, -dial.low)),
              needles.size() > 1 ? needle.colour : theme.text);
    }
}

} // namespace impetus::view
