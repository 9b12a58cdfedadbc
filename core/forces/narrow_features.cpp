#include "core/forces/narrow_features.h"

#include "core/forces/force_terms.h"

#include <algorithm>
#include <numeric>

namespace impetus {
namespace {

/// Sums, products and sines cannot make a force that is quiet everywhere but in one small place.
bool canBeNarrow(Operation operation) {
    using enum Operation;
    return isSwitch(operation) || std::ranges::count(std::array{Exp, Tanh, Atan, Divide, Power}, operation) > 0;
}

std::vector<Term> landmarksOf(const std::vector<Term>& loads) {
    ExpressionGraph& graph = *loads.front().graph;
    std::vector<int> nodes = graph.nodesUnder(loads);
    std::ranges::reverse(nodes);
    std::vector<bool> isInner(nodes.front() + 1);
    std::vector<Term> landmarks;
    for (const int index : nodes) {
        const auto [operation, operands, number] = graph[index];
        const Term second{&graph, operands[1]};
        if (isSwitch(operation)) {
            landmarks.push_back(Term{&graph, operands[0]} - second);
        } else if (isInner[index] &&
                   (operation == Operation::Name || operation == Operation::Add || operation == Operation::Subtract ||
                    operation == Operation::Sin || operation == Operation::Cos)) {
            landmarks.push_back({&graph, index});
        }
        const bool onlyScales = operation == Operation::Divide && second.constant();
        for (const int operand : operands) {
            isInner[operand] = isInner[operand] || isInner[index] || (canBeNarrow(operation) && !onlyScales);
        }
    }
    return landmarks;
}

/// A switch on a velocity may chatter without end, and could not bear any shorter steps.
std::vector<Term> bordersOf(const std::vector<Term>& loads, const std::vector<Reading>& readings) {
    ExpressionGraph& graph = *loads.front().graph;
    std::vector<Term> borders;
    for (const int index : graph.nodesUnder(loads)) {
        if (const auto [operation, operands, number] = graph[index]; isSwitch(operation)) {
            const Term border = Term{&graph, operands[0]} - Term{&graph, operands[1]};
            const Tape tape({&border, 1});
            if (std::ranges::none_of(tape.inputs(), [&](int input) { return readings[input].coordinate() >= 3; })) {
                borders.push_back(border);
            }
        }
    }
    return borders;
}

} // namespace

NarrowFeatures::NarrowFeatures(const ForceTerms& terms) {
    for (const Reading& reading : terms.scope.readings()) {
        m_inputs.emplace_back(reading.subject.body, reading.coordinate());
    }
    if (const std::vector<Term> loads = terms.loadTerms(); !loads.empty()) {
        const std::vector<Term> landmarks = landmarksOf(loads);
        m_landmarkCount = landmarks.size();
        m_landmarks = landmarks.empty() ? Tape() : Tape(landmarks);
        m_borders = Tape(bordersOf(loads, terms.scope.readings()));
        m_loads = Tape(loads);
    }
}

std::vector<double> NarrowFeatures::valuesOf(const Tape& tape, const Course& course, double time) const {
    const auto read = [&](int input) {
        const auto [body, coordinate] = m_inputs[input];
        if (coordinate < 0) {
            return time;
        }
        const BodyState at = course(body, time);
        return std::array{at.position.x, at.position.y, at.angle, at.velocity.x, at.velocity.y, at.spin}.at(coordinate);
    };
    std::vector<double> values;
    tape.run(read, [&](std::size_t /*output*/, double value) { values.push_back(value); });
    return values;
}

double NarrowFeatures::zeroOf(std::size_t landmark, const Course& course, double start, double end) const {
    const bool wasAbove = valuesOf(m_landmarks, course, start)[landmark] > 0;
    for (int halving = 0; halving < 36; ++halving) {
        const double middle = std::midpoint(start, end);
        ((valuesOf(m_landmarks, course, middle)[landmark] > 0) == wasAbove ? start : end) = middle;
    }
    return end;
}

bool NarrowFeatures::switchesWithin(const Course& course, double start, double end) const {
    return !std::ranges::equal(valuesOf(m_borders, course, start), valuesOf(m_borders, course, end),
                               [](double before, double after) { return (before > 0) == (after > 0); });
}

bool NarrowFeatures::hideWithin(const Course& course, double start, double end) const {
    const std::vector<double> before = valuesOf(m_landmarks, course, start);
    const std::vector<double> after = valuesOf(m_landmarks, course, end);
    std::vector<double> zeros;
    for (std::size_t i = 0; i < before.size(); ++i) {
        if ((before[i] > 0) != (after[i] > 0)) {
            zeros.push_back(zeroOf(i, course, start, end));
        }
    }
    if (zeros.empty()) {
        return false;
    }
    // A load that the step resolves stays near what its values and slopes at the two ends lead one to expect.
    constexpr double nudge = 1.0 / 1024;
    const auto loadsAt = [&](double share) { return valuesOf(m_loads, course, std::lerp(start, end, share)); };
    const std::array ends{loadsAt(0), loadsAt(nudge), loadsAt(1 - nudge), loadsAt(1)};
    const auto isUnexpected = [&](double time) {
        const std::vector<double> loads = valuesOf(m_loads, course, std::clamp(time, start, end));
        for (std::size_t i = 0; i < loads.size(); ++i) {
            const double slopes = (std::abs(ends[1][i] - ends[0][i]) + std::abs(ends[3][i] - ends[2][i])) / nudge;
            const double room = std::abs(ends[3][i] - ends[0][i]) + slopes + 1e-6 * std::abs(ends[0][i]);
            if (std::abs(loads[i] - std::midpoint(ends[0][i], ends[3][i])) > room) {
                return true;
            }
        }
        return false;
    };
    return std::ranges::any_of(zeros, [&](double zero) {
        // Its width is not known, and the force of a barrier is zero at its very centre.
        for (int scale = 2; scale < 32; scale += 2) {
            const double offset = std::ldexp(end - start, -scale);
            if (isUnexpected(zero - offset) || isUnexpected(zero + offset)) {
                return true;
            }
        }
        return false;
    });
}

} // namespace impetus
