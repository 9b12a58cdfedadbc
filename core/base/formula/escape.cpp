#include "core/base/formula/escape.h"

#include <algorithm>
#include <numeric>

namespace impetus::base {

namespace {

class EscapeSearch {
public:
    EscapeSearch(const Tape& tape, const Course& course, std::span<const RealInterval> allowed, int mostHalvings)
        : m_tape(tape), m_allowed(allowed), m_halvingsLeft(mostHalvings) {
        m_inputs.reserve(tape.inputs().size());
        std::ranges::transform(tape.inputs(), std::back_inserter(m_inputs), course);
    }

    std::optional<double> within(double from, double to) {
        constexpr double narrowest = 1e-15;
        constexpr double sampleSpacing = 1.0 / 32;
        const Finding finding = examine(from, to);
        if (finding == Finding::Inside) {
            return std::nullopt;
        }
        if (finding == Finding::Unsure && to - from <= narrowest && isOutsideAt(to)) {
            return wellPast(to);
        }
        if (finding == Finding::OneWay || to - from <= (--m_halvingsLeft < 0 ? sampleSpacing : narrowest)) {
            return isOutsideAt(to) ? std::optional(to) : std::nullopt;
        }
        const std::optional<double> early = within(from, std::midpoint(from, to));
        return early ? early : within(std::midpoint(from, to), to);
    }

private:
    /// What can leave only one way is outside at the end, if anywhere.
    enum class Finding { Inside, OneWay, Unsure };

    void runAt(double share, const auto& use) const {
        m_tape.run([share, input = m_inputs.begin()](int /*number*/) mutable { return input++->at(share); }, use);
    }

    bool isOutsideAt(double share) const {
        bool outside = false;
        runAt(share, [&](std::size_t i, double value) {
            outside |= !RealInterval{value, value}.isWithin(m_allowed[i]);
        });
        return outside;
    }

    /// The course is only near the truth, so the very edge of a jump is a poor place to look. This is about half way to
    /// where it may be back.
    double wellPast(double edge) const {
        const auto staysOutsideTo = [&](double to) {
            bool stays = false;
            m_tape.run([&, input = m_inputs.begin()](int /*number*/) mutable { return input++->over(edge, to); },
                       [&](std::size_t i, const Enclosure& bounds) {
                           stays |= bounds.value.high < m_allowed[i].low || bounds.value.low > m_allowed[i].high;
                       });
            return stays;
        };
        double reach = 1 - edge;
        while (reach > 0 && edge + reach > edge && !staysOutsideTo(edge + reach)) {
            reach /= 2;
        }
        return reach == 1 - edge ? 1 : edge + 0.75 * reach;
    }

    Finding examine(double from, double to) {
        Finding finding = Finding::Inside;
        m_reaches.clear();
        m_tape.run([&, input = m_inputs.begin()](int /*number*/) mutable { return input++->over(from, to); },
                   [&](std::size_t i, const Enclosure& bounds) {
                       if (bounds.value.isWithin(m_allowed[i])) {
                           return;
                       }
                       finding = Finding::OneWay;
                       if (bounds.rate.straddlesZero()) {
                           m_reaches.resize(m_allowed.size(), NAN);
                           m_reaches[i] = bounds.rate.magnitude() * (to - from) / 2;
                       }
                   });
        // By the mean value theorem. This bound is the closer one where large terms cancel.
        if (!m_reaches.empty()) {
            runAt(std::midpoint(from, to), [&](std::size_t i, double middle) {
                if (!RealInterval{middle - m_reaches[i], middle + m_reaches[i]}.isWithin(m_allowed[i]) ||
                    (std::isinf(m_reaches[i]) && !std::isfinite(middle))) {
                    finding = Finding::Unsure;
                }
            });
        }
        return finding;
    }

    const Tape& m_tape;
    std::span<const RealInterval> m_allowed;
    int m_halvingsLeft;
    /// In the order in which the tape reads them.
    std::vector<Cubic> m_inputs;
    /// By output: how far it can get from its value in the middle, or NaN if that need not be asked.
    std::vector<double> m_reaches;
};

} // namespace

Cubic Cubic::between(double first, double firstSlope, double last, double lastSlope) {
    const double rise = last - first;
    return {{first, firstSlope, 3 * rise - 2 * firstSlope - lastSlope, firstSlope + lastSlope - 2 * rise}};
}

Cubic Cubic::through(const std::array<double, 4>& values) {
    const double p = values[1] - values[0];
    const double q = values[2] - values[0];
    const double r = values[3] - values[0];
    return {{values[0], 9 * p - 4.5 * q + r, -22.5 * p + 18 * q - 4.5 * r, 13.5 * (p - q) + 4.5 * r}};
}

// A polynomial stays between its Bezier points.
Enclosure Cubic::over(double from, double to) const {
    const Cubic rate = slope();
    const double width = to - from;
    const double leaving = rate.at(from);
    const double arriving = rate.at(to);
    const auto [low, high] =
        std::minmax({at(from), at(from) + leaving * width / 3, at(to) - arriving * width / 3, at(to)});
    const auto [slowest, fastest] = std::minmax({leaving, leaving + rate.slope().at(from) * width / 2, arriving});
    return {{low, high}, {slowest, fastest}};
}

std::optional<double> firstEscape(const Tape& tape, const Course& course, std::span<const RealInterval> allowed,
                                  int mostHalvings) {
    return EscapeSearch(tape, course, allowed, mostHalvings).within(0, 1);
}

bool canBeNarrow(std::span<const Term> terms) {
    using enum Operation;
    if (terms.empty()) {
        return false;
    }
    const ExpressionGraph& graph = *terms.front().graph;
    return std::ranges::any_of(graph.nodesUnder(terms), [&](int index) {
        const auto& [operation, operands, number] = graph[index];
        return std::ranges::count(std::array{Exp, Tanh, Atan, Cosh, Power}, operation) > 0 ||
               (operation == Divide && graph[operands[1]].operation != Number);
    });
}

std::vector<RealInterval> expectedOf(const Tape& tape, const Course& course) {
    constexpr double nudge = 1.0 / 1024;
    constexpr double leastPulse = 1e-6;
    const std::array shares{0.0, nudge, 1 - nudge, 1.0};
    std::vector<std::array<double, 4>> samples;
    for (std::size_t k = 0; k < shares.size(); ++k) {
        tape.run([&](int input) { return course(input).at(shares[k]); },
                 [&](std::size_t output, double value) {
                     samples.resize(std::max(samples.size(), output + 1));
                     samples[output][k] = value;
                 });
    }
    std::vector<RealInterval> expected;
    for (const auto& [first, second, penultimate, last] : samples) {
        const double slopes = (std::abs(second - first) + std::abs(last - penultimate)) / nudge;
        const double room = std::abs(last - first) + slopes + leastPulse * std::abs(first);
        expected.push_back({(first + last) / 2 - room, (first + last) / 2 + room});
    }
    return expected;
}

} // namespace impetus::base
