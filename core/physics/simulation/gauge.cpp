#include "core/physics/simulation/gauge.h"

#include "core/physics/simulation/free_body.h"
#include "core/physics/simulation/model.h"
#include "core/physics/simulation/readers.h"
#include "core/scene/schema/scope.h"

#include <limits>

namespace impetus::physics {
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

Gauge::Gauge(const Model& model, std::string_view formula, Mode mode, const std::string& seenFrom) : m_model(model) {
    const Expression expression = parseFormula(formula);
    m_isStrict =
        mode == AsCrossing && (expression.operation == Operation::Less || expression.operation == Operation::Greater);
    for (std::size_t revision = 0; revision <= model.revisionCount(); ++revision) {
        Scope scope(model.revision(revision).scene(), mode == AsCrossing ? Scope::OfCrossing : Scope::OfReading);
        scope.seeFrom(seenFrom);
        const Term term = mode == AsCrossing ? crossingOf(scope, formula, expression) : scope.add(formula, expression);
        m_tapes.emplace_back(std::span(&term, 1));
        m_readings = scope.readings();
    }
}

const Tape& Gauge::tapeFor(const Frame& frame) const {
    return m_tapes[frame.controls.revision];
}

double Gauge::readInput(const Frame& frame, Swings& swings, int input) const {
    const double read = valueIn(m_model.under(frame.controls), frame, m_readings[input]);
    if (!m_readings[input].quantity->is(Quantity::Winds) || std::isnan(read)) {
        return read;
    }
    swings.resize(m_readings.size());
    constexpr double turn = 2 * std::numbers::pi;
    return swings[input] = read + turn * std::nearbyint((swings[input] - read) / turn);
}

double Gauge::read(const Frame& frame, Swings& swings) const {
    const double value = tapeFor(frame).value([&](int input) { return readInput(frame, swings, input); });
    return value == 0 && m_isStrict ? atEquality() : value;
}

void Gauge::readInputs(const Frame& frame, Swings& swings, std::vector<double>& inputs) const {
    inputs.resize(m_readings.size());
    for (const int input : tapeFor(frame).inputs()) {
        inputs[input] = readInput(frame, swings, input);
    }
}

double Gauge::valueOf(const Frame& frame, std::span<const double> inputs) const {
    return tapeFor(frame).value([&](int input) { return inputs[input]; });
}

bool Gauge::isOfCoordinates() const {
    return std::all_of(m_readings.begin() + Scope::time + 1, m_readings.end(),
                       [](const Reading& reading) { return reading.coordinate() >= 0; });
}

double Gauge::read(const Frame& frame) const {
    Swings none;
    return read(frame, none);
}

bool Gauge::isIndeterminateIn(const Frame& frame) const {
    const auto isOpen = [&](const Reading& reading) {
        const Quantity& quantity = *reading.quantity;
        const auto [body, item] = reading.subject;
        if (quantity.id == "tension" && item.part == Part::Joint) {
            const auto span = std::ranges::find(m_model.joints(), static_cast<int>(item.index), &JointLaw::source);
            return frame.joints[span - m_model.joints().begin()].isIndeterminate;
        }
        const bool isOfContacts = quantity.is(Quantity::OfContacts);
        return (isOfContacts || quantity.owner == Quantity::OfForceOnBody) &&
               std::ranges::any_of(forcesOn(m_model, frame, body), [&](const AppliedForce& force) {
                   return force.isIndeterminate &&
                          (isOfContacts ? force.kind == ForceKind::Normal : force.source == reading.subject.item);
               });
    };
    return (std::ranges::any_of(frame.contacts, &Contact::isIndeterminate) ||
            std::ranges::any_of(frame.joints, &JointLoad::isIndeterminate)) &&
           std::ranges::any_of(m_readings, isOpen);
}

bool Gauge::uses(Quantity::Trait trait) const {
    return std::ranges::any_of(m_readings, [&](const Reading& reading) { return reading.quantity->is(trait); });
}

} // namespace impetus::physics
