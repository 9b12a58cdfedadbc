#include "core/view/figures/axis_scale.h"

#include "core/base/numerics/round_step.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace impetus::view {
namespace {

int decadeOf(double value) {
    return static_cast<int>(std::floor(std::log10(std::abs(value)) + 1e-9));
}

double magnitudeOf(Interval range) {
    return std::max(std::abs(range.low), std::abs(range.high));
}

/// The round step that puts at most so many ticks on the span.
double tickStep(double span, int mostTicks) {
    return roundStep(span / std::max(2, mostTicks - 1) * (1 - 1e-9));
}

/// Parts and multiples of a right angle.
double stepInDegrees(double span, int mostTicks) {
    const double least = span / std::max(2, mostTicks - 1) * (1 - 1e-9);
    for (const double step : {15.0, 30.0, 45.0, 90.0, 180.0}) {
        if (step >= least) {
            return least > 10 ? step : roundStep(least);
        }
    }
    return 360 * std::max(1.0, roundStep(least / 360));
}

/// What to subtract so that labels stay short: the number with the fewest digits that lies in or beside the range.
double offsetFor(Interval range) {
    if (magnitudeOf(range) < 2e3 * range.span()) {
        return 0;
    }
    const double middle = range.low + range.span() / 2;
    for (int digits = 1; digits < 17; ++digits) {
        const double rounded = roundedTo(middle, digits);
        if (std::abs(rounded - middle) <= 10 * range.span()) {
            return rounded;
        }
    }
    return middle;
}

/// The multiples of the step in the range, as counts of steps.
std::vector<double> multiplesIn(Interval range, double step) {
    const double first = std::ceil(range.low / step - 1e-6);
    const auto count = static_cast<int>(std::floor(range.high / step + 1e-6) - first) + 1;
    std::vector<double> multiples(static_cast<std::size_t>(std::max(0, count)));
    for (std::size_t i = 0; i < multiples.size(); ++i) {
        multiples[i] = first + static_cast<double>(i);
    }
    return multiples;
}

std::string axisTitle(const Axis& axis, double offset, int exponent) {
    std::string title = axis.name;
    if (offset != 0) {
        title += (offset > 0 ? " − " : " + ") + readableNumber(std::abs(offset), 0);
    }
    const std::string unit = exponent == 0 ? axis.unit : joined({"×" + powerOfTen(exponent), axis.unit});
    return unit.empty() ? title : title + " (" + unit + ")";
}

AxisScale linearScale(const Axis& axis, Interval range, int mostTicks) {
    const double offset = offsetFor(range);
    const Interval shifted{range.low - offset, range.high - offset};
    const double step = (axis.unit == "°" && offset == 0 ? stepInDegrees : tickStep)(range.span(), mostTicks);
    const int decade = decadeOf(magnitudeOf(shifted));
    const int exponent = decade >= 5 || decade <= -3 ? decade : 0;
    const int decimals = std::max(0, exponent - decadeOf(step));

    AxisScale scale{range, false, {}, axisTitle(axis, offset, exponent)};
    for (const double multiple : multiplesIn(shifted, step)) {
        const double shown = multiple * (step / std::pow(10.0, exponent));
        scale.ticks.push_back({std::clamp((multiple * step - shifted.low) / range.span(), 0.0, 1.0),
                               multiple == 0 ? "0" : replaced(fixedNumber(shown, decimals), "-", "−")});
    }
    return scale;
}

/// Ticks for less than a few decades: at 1, 2 and 5 if there are enough of those, otherwise evenly spaced values.
std::vector<double> valuesWithinDecades(Interval range, int mostTicks) {
    const Interval values{std::pow(10.0, range.low), std::pow(10.0, range.high)};
    std::vector<double> ticks;
    for (const double decade : multiplesIn({range.low - 1, range.high}, 1)) {
        for (const double multiple : {1.0, 2.0, 5.0}) {
            const double value = multiple * std::pow(10.0, decade);
            if (value >= values.low && value <= values.high) {
                ticks.push_back(value);
            }
        }
    }
    if (ticks.size() < 2 && isDrawable(values)) {
        const double step = tickStep(values.span(), mostTicks);
        ticks = multiplesIn(values, step);
        std::ranges::transform(ticks, ticks.begin(), [step](double multiple) { return multiple * step; });
    }
    return ticks;
}

AxisScale logarithmicScale(const Axis& axis, Interval range, int mostTicks) {
    AxisScale scale{range, true, {}, axisTitle(axis, 0, 0)};
    const bool showsEachDecade = range.span() < mostTicks - 1;
    for (const double decade :
         range.span() < 40 ? multiplesIn({range.low - 1, range.high}, 1) : std::vector<double>()) {
        for (int multiple = 1; multiple <= (showsEachDecade ? 9 : 1); ++multiple) {
            if (const double place = (decade + std::log10(multiple) - range.low) / range.span();
                place > 0 && place < 1) {
                scale.minorTicks.push_back(place);
            }
        }
    }
    if (range.span() < 2 || (range.span() < 3 && 3 * range.span() < mostTicks)) {
        for (const double value : valuesWithinDecades(range, mostTicks)) {
            scale.ticks.push_back({std::clamp(scale.fractionOf(value), 0.0, 1.0), readableNumber(value, 12)});
        }
        return scale;
    }
    const double step = std::max(1.0, tickStep(range.span(), mostTicks));
    const bool plain = magnitudeOf(range) < 4;
    for (const double multiple : multiplesIn(range, step)) {
        const double exponent = multiple * step;
        scale.ticks.push_back({std::clamp((exponent - range.low) / range.span(), 0.0, 1.0),
                               plain || exponent == 0 ? readableNumber(std::pow(10.0, exponent))
                                                      : powerOfTen(static_cast<int>(exponent))});
    }
    return scale;
}

} // namespace

double AxisScale::fractionOf(double value) const {
    const double coordinate = coordinateOf(value, logarithmic);
    return std::isfinite(coordinate) ? std::clamp((coordinate - range.low) / range.span(), -1e100, 1e100)
                                     : std::numeric_limits<double>::quiet_NaN();
}

double AxisScale::valueAt(double fraction) const {
    return logarithmic ? std::pow(10.0, coordinateAt(fraction)) : coordinateAt(fraction);
}

double coordinateOf(double value, bool logarithmic) {
    return logarithmic ? std::log10(value) : value;
}

bool isDrawable(Interval range) {
    return range.span() >= std::max(1e-318, 4 * std::numeric_limits<double>::epsilon() * magnitudeOf(range)) &&
           magnitudeOf(range) < 1e305;
}

Interval roundedRange(Interval range, bool logarithmic, int mostTicks) {
    range = {std::clamp(range.low, -1e303, 1e303), std::clamp(range.high, -1e303, 1e303)};
    if (logarithmic && range.span() < 0.5) {
        range = {range.low - 0.25, range.high + 0.25};
    } else if (!isDrawable(range)) {
        const double size = magnitudeOf(range);
        const double room = std::max(1e-318, range.span() > 0 ? 1e-15 * size : size > 0 ? size / 10 : 1.0);
        range = {range.low - room, range.high + room};
    }
    const double offset = logarithmic ? 0 : offsetFor(range);
    const double step = tickStep(range.span(), mostTicks);
    // Data that passes a tick by less than the margin does not cost a whole further step.
    const double slack = 0.02 * range.span();
    const double grain = step / 2;
    const Interval round{offset + grain * std::floor((range.low - offset + slack) / grain),
                         offset + grain * std::ceil((range.high - offset - slack) / grain)};
    const double margin = 0.035 * range.span();
    return {std::min(range.low, round.low - margin), std::max(range.high, round.high + margin)};
}

AxisScale scaleAxis(const Axis& axis, Interval range, int mostTicks) {
    const auto scaleWith = axis.logarithmic ? logarithmicScale : linearScale;
    const AxisScale scale = scaleWith(axis, range, mostTicks);
    // One tick gives no scale. Room for seven always holds two.
    return scale.ticks.size() >= 2 ? scale : scaleWith(axis, range, 7);
}

} // namespace impetus::view
