#include "core/scene/schema/force_terms.h"

#include "core/base/formula/tape.h"
#include "core/base/numerics/tolerances.h"

#include <set>

namespace impetus::scene {

namespace {

double crawlIn(const Scene& scene) {
    double speed = 0;
    double size = 0;
    for (const Body& body : scene.bodies) {
        speed = std::max(speed, length(body.velocity));
        size = std::max(size, length(body.position - scene.bodies.front().position));
    }
    return tolerance::crawl * (speed > 0 ? speed : (size > 0 ? size : 1) / scene.duration);
}

} // namespace

ForceTerms::ForceTerms(const Scene& scene, const FormulaLaw& law, Switches mode)
    : scope(scene, law.potential.empty() ? Scope::OfForce : Scope::OfPotential, law.body),
      potential(scope.graph.constant(0)), power(potential), m_mode(mode) {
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
    for (const FormulaSwitch& found : m_found) {
        addSwitch(found);
    }
}

ForceTerms::ForceTerms(const Scene& scene, const std::function<std::vector<Term>(Scope&)>& leads)
    : scope(scene, Scope::OfForce), potential(scope.graph.constant(0)), power(potential), m_mode(Locked) {
    for (const Term lead : leads(scope)) {
        addSwitch({lead});
    }
}

Term ForceTerms::termOf(const std::string& formula) {
    const Term term = formula.empty() ? scope.graph.constant(0) : scope.add(formula);
    const auto isVelocity = [this](int input) { return scope.readings()[input].coordinate() >= 3; };
    return m_mode == Locked ? locked(term, {isVelocity, crawlIn(scope.scene())}, m_found) : term;
}

void ForceTerms::addSwitch(const FormulaSwitch& found) {
    Switch own{found, {scope.rateOf(found.lead)}};
    own.rates.push_back(scope.rateOf(own.rates.front()));
    for (const Tape lead({&found.lead, 1}); const int input : lead.inputs()) {
        if (input >= Scope::time) {
            own.inputs.push_back(input);
            own.rates.push_back(derivatives({&found.lead, 1}, input).front());
        }
    }
    switches.push_back(std::move(own));
}

/// F = -dU/dx.
void ForceTerms::addPotential(const std::string& formula) {
    potential = termOf(formula);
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
        loads.push_back({body, axis, termOf(formula)});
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

} // namespace impetus::scene
