#include "core/quantities/gauge.h"

#include "core/quantities/scope.h"
#include "core/simulation/model.h"

#include <limits>

namespace impetus {
namespace {

Term crossingOf(Scope& scope, std::string_view text, const Expression& formula) {
    if (!isComparison(formula.operation)) {
        return scope.add(text, formula) + (isCondition(formula) ? -0.5 : 0);
    }
    const Term left = scope.add(text, formula.operands[0]);
    const Term right = scope.add(text, formula.operands[1]);
    return formula.operation == Operation::Less || formula.operation == Operation::LessOrEqual ? right - left
                                                                                               : left - right;
}

} // namespace

Gauge::Gauge(const Model& model, std::string_view formula, Mode mode) : m_model(model) {
    const Expression expression = parseFormula(formula);
    m_isStrict =
        mode == AsCrossing && (expression.operation == Operation::Less || expression.operation == Operation::Greater);
    for (std::size_t revision = 0; revision <= model.revisionCount(); ++revision) {
        Scope scope(model.revision(revision).scene(), Scope::OfReading);
        const Term term = mode == AsCrossing ? crossingOf(scope, formula, expression) : scope.add(formula, expression);
        m_tapes.emplace_back(std::span(&term, 1));
        m_readings = scope.readings();
    }
}

double Gauge::read(const Frame& frame, Swings& swings) const {
    const Model& model = m_model.under(frame.controls);
    const double value = m_tapes[frame.controls.revision].value([&](int input) {
        const auto& [quantity, subject] = m_readings[input];
        const double read = quantity->read(model, frame, subject);
        if (!quantity->is(Quantity::Winds) || std::isnan(read)) {
            return read;
        }
        swings.resize(m_readings.size());
        constexpr double turn = 2 * std::numbers::pi;
        return swings[input] = read + turn * std::nearbyint((swings[input] - read) / turn);
    });
    return m_isStrict && value == 0 ? -std::numeric_limits<double>::min() : value;
}

double Gauge::read(const Frame& frame) const {
    Swings none;
    return read(frame, none);
}

bool Gauge::uses(Quantity::Trait trait) const {
    return std::ranges::any_of(m_readings, [&](const Reading& reading) { return reading.quantity->is(trait); });
}

} // namespace impetus
