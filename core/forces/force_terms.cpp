#include "core/forces/force_terms.h"

#include "core/formula/linear_form.h"
#include "core/formula/tape.h"

#include <set>

namespace impetus {

ForceTerms::ForceTerms(const Scene& scene, const FormulaLaw& law)
    : scope(scene, law.potential.empty() ? Scope::OfForce : Scope::OfPotential, law.body),
      potential(scope.graph.constant(0)), power(potential) {
    law.potential.empty() ? addForce(law) : addPotential(law.potential);
    std::erase_if(loads, [](const Load& load) { return load.term.isZero(); });
    std::set<int> named;
    for (const Reading& reading : std::span(scope.readings()).subspan(Scope::time + 1)) {
        named.insert(reading.subject.body);
    }
    bodies.assign(named.begin(), named.end());
    if (std::ranges::all_of(bodies, [&](int body) { return scene.bodies[body].fixed; })) {
        potential = power = scope.graph.constant(0);
    }
}

/// F = -dU/dx.
void ForceTerms::addPotential(const std::string& formula) {
    potential = scope.add(formula);
    const auto slopeBy = [this](int input) { return derivatives({&potential, 1}, input).front(); };
    power = slopeBy(Scope::time);
    for (int input = Scope::time + 1; input < std::ssize(scope.readings()); ++input) {
        const Reading& reading = scope.readings()[input];
        loads.push_back({reading.subject.body, reading.coordinate(), -slopeBy(input)});
    }
}

void ForceTerms::addForce(const FormulaLaw& law) {
    const int body = static_cast<int>(findItem(scope.scene(), law.body).value().index);
    for (const std::string& formula : {law.fx, law.fy, law.torque}) {
        const int axis = static_cast<int>(loads.size());
        loads.push_back({body, axis, formula.empty() ? scope.graph.constant(0) : scope.add(formula)});
        power = power + loads.back().term * scope.term(coordinateIds[3 + axis], body);
    }
}

std::vector<Term> ForceTerms::loadTerms() const {
    std::vector<Term> terms(loads.size());
    std::ranges::transform(loads, terms.begin(), &Load::term);
    return terms;
}

std::vector<ForceTerms::Slope> ForceTerms::slopes() const {
    std::vector<Slope> found;
    for (int input = Scope::time + 1; input < std::ssize(scope.readings()) && !loads.empty(); ++input) {
        const std::vector<Term> column = derivatives(loadTerms(), input);
        for (std::size_t load = 0; load < loads.size(); ++load) {
            if (!column[load].isZero()) {
                found.push_back({load, input, column[load]});
            }
        }
    }
    return found;
}

std::vector<double> ForceTerms::switchTimes(double until) const {
    return loads.empty() ? std::vector<double>() : switchTimesOf(loadTerms(), Scope::time, until);
}

double ForceTerms::startingPotential() const {
    return Tape({&potential, 1}).value([this](int input) {
        if (input == Scope::time) {
            return 0.0;
        }
        const Reading& reading = scope.readings()[input];
        const Body& body = scope.scene().bodies[reading.subject.body];
        return std::array{body.position.x, body.position.y, body.angle}.at(reading.coordinate());
    });
}

} // namespace impetus
