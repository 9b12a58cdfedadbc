#include "core/physics/simulation/equations/equations.h"

#include "core/base/formula/escape.h"
#include "core/base/numerics/tolerances.h"
#include "core/scene/schema/equation_terms.h"

#include <algorithm>
#include <cmath>

namespace impetus::physics {

Equations::Equations(const Scene& scene) {
    EquationTerms terms(scene);
    m_rates = Tape(terms.rates);
    m_invariant = Tape({&terms.invariant, 1});
    m_canBeNarrow = canBeNarrow(terms.rates);

    std::vector<Term> slopes;
    for (const auto& [rate, unknown, term] : terms.slopes()) {
        m_pattern.push_back({rate, unknown});
        slopes.push_back(term);
    }
    m_slopes = slopes.empty() ? Tape() : Tape(slopes);
    for (std::size_t i = 0; i < terms.rates.size(); ++i) {
        const SceneUnknown::Role part = scene.unknowns[i].part;
        m_dependsOnItself.at(static_cast<std::size_t>(part)) |=
            std::ranges::any_of(Tape({&terms.rates[i], 1}).inputs(), [&](int input) {
                return part == (input == Scope::time ? SceneUnknown::Role::Position : scene.unknowns[input - 1].part);
            });
    }

    ExpressionGraph& graph = terms.scope.graph;
    std::vector<Term> sides;
    for (const int index : graph.nodesUnder(terms.rates)) {
        const auto [operation, operands, number] = graph[index];
        m_hasSwitches = m_hasSwitches || isSwitch(operation);
        if (isComparison(operation) || operation == Operation::Sign) {
            sides.push_back({&graph, index});
        }
    }
    m_sides = sides.empty() ? Tape() : Tape(sides);
}

void Equations::findRates(double t, Values y, std::vector<double>& rates) const {
    rates.resize(y.size());
    m_rates.run(Input{t, y}, [&](std::size_t i, double rate) { rates[i] = rate; });
}

std::vector<Entry> Equations::jacobian(double t, Values y) const {
    std::vector<Entry> entries = m_pattern;
    m_slopes.run(Input{t, y},
                 [&](std::size_t i, double slope) { entries[i].value = std::isfinite(slope) ? slope : 0; });
    return entries;
}

std::size_t Equations::sidesAt(double t, Values y) const {
    std::size_t sides = 0;
    m_sides.run(Input{t, y}, [&](std::size_t /*output*/, double side) {
        sides = 3 * sides + (side > 0 ? 2 : side < 0 ? 0 : 1);
    });
    return sides;
}

bool Equations::hidesPulse(double t, double h, Values from, Values to) const {
    if (!m_canBeNarrow && !m_hasSwitches) {
        return false;
    }
    const Course course = [&](int input) { return Cubic::line(Input{t, from}(input), Input{t + h, to}(input)); };
    return firstEscape(m_rates, course, expectedOf(m_rates, course), tolerance::halvingsForPulse).has_value();
}

} // namespace impetus::physics
