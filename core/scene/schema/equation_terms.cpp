#include "core/scene/schema/equation_terms.h"

#include "core/base/formula/enclosure.h"
#include "core/base/numerics/outcome.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace impetus::scene {
namespace {

/// Whether the outputs may pass a pole between two times. The bounds grow tighter as the stretch is halved.
bool mayTear(const Tape& tape, double from, double to, int& halvingsLeft) {
    bool isTorn = false;
    tape.run(
        [&](int /*input*/) {
            return Enclosure({from, to}, {1, 1});
        },
        [&](std::size_t /*output*/, const Enclosure& bounds) { isTorn = isTorn || bounds.isTorn; });
    const double middle = std::midpoint(from, to);
    halvingsLeft -= isTorn ? 1 : 0;
    return isTorn &&
           (halvingsLeft < 0 || mayTear(tape, from, middle, halvingsLeft) || mayTear(tape, middle, to, halvingsLeft));
}

std::vector<double> outputsOf(const Tape& tape, double time, std::span<const double> values = {}) {
    std::vector<double> outputs;
    tape.run([&](int input) { return input == Scope::time ? time : values[input - 1]; },
             [&](std::size_t /*output*/, double value) { outputs.push_back(value); });
    return outputs;
}

} // namespace

EquationTerms::EquationTerms(const Scene& scene) : scope(scene, Scope::OfRate), invariant(scope.graph.constant(0)) {
    for (const Item item : itemsOf(scene, {Part::Unknown})) {
        scope.term({findQuantity(Quantity::OfUnknown, ""), {.item = item}});
    }
    for (const SceneUnknown& unknown : scene.unknowns) {
        rates.push_back(scope.add(unknown.rate));
    }
    if (!scene.invariant.empty()) {
        invariant = scope.add(scene.invariant);
    }
}

std::vector<EquationTerms::Slope> EquationTerms::slopes() const {
    std::vector<Slope> found;
    for (int rate = 0; rate < std::ssize(rates); ++rate) {
        const std::span<const Term> one(&rates[rate], 1);
        for (const Tape tape(one); const int input : tape.inputs()) {
            if (input != Scope::time) {
                found.push_back({rate, input - 1, derivatives(one, input).front()});
            }
        }
    }
    return found;
}

TypedSolution::TypedSolution(const Scene& scene) {
    const std::vector<SceneUnknown>& unknowns = scene.unknowns;
    const auto isTyped = [](const SceneUnknown& unknown) { return !unknown.exact.empty(); };
    if (!std::ranges::all_of(unknowns, isTyped)) {
        if (const auto first = std::ranges::find_if(unknowns, isTyped); first != unknowns.end()) {
            culprit = static_cast<int>(first - unknowns.begin());
            fault = Phrase("{key} does not act, because not every unknown has an exact formula.");
        }
        return;
    }
    Scope scope(scene, Scope::OfSolution);
    std::vector<Term> terms;
    std::ranges::transform(unknowns, std::back_inserter(terms),
                           [&](const SceneUnknown& one) { return scope.add(one.exact); });
    values = Tape(terms);
    const Tape slopes(derivatives(terms, Scope::time));
    const Tape rates(EquationTerms(scene).rates);

    // Off the round times, at which a formula may have a corner.
    constexpr int looks = 499;
    constexpr double agreement = 1e-9;
    const std::vector<double> soon = outputsOf(values, scene.duration / looks);
    double time = 0;
    for (int look = 0; look <= looks; ++look) {
        horizon = std::exchange(time, scene.duration * look / looks);
        const std::vector<double> now = outputsOf(values, time);
        int halvings = 200;
        if (look > 0 && (mayTear(values, horizon, time, halvings) ||
                         !std::ranges::all_of(now, [](double value) { return std::abs(value) <= divergenceLimit; }))) {
            return;
        }
        // How far a rate moves as each unknown is rounded tells how closely it can agree.
        std::vector<double> nudged = now;
        const std::vector<double> slope = outputsOf(slopes, time);
        const std::vector<double> rate = outputsOf(rates, time, now);
        for (std::size_t i = 0; i < now.size(); ++i) {
            nudged[i] +=
                agreement *
                (std::abs(now[i]) + std::abs(unknowns[i].start) + std::abs(slope[i]) * scene.duration / looks) /
                std::sqrt(static_cast<double>(i) + 1);
        }
        const std::vector<double> nearRate = outputsOf(rates, time, nudged);
        for (std::size_t i = 0; i < now.size(); ++i) {
            const double size = std::abs(now[i]) + std::abs(soon[i]);
            const double allowed =
                std::abs(nearRate[i] - rate[i]) + agreement * (std::abs(rate[i]) + size / scene.duration);
            const bool startsOff = look == 0 && !(std::abs(now[i] - unknowns[i].start) <= agreement * size);
            if (startsOff || (look > 0 && look < looks && !(std::abs(slope[i] - rate[i]) <= allowed))) {
                horizon = 0;
                culprit = static_cast<int>(i);
                fault = startsOff ? Phrase("{key} does not act, because it does not begin at the unknown's start.")
                                  : Phrase("{key} does not act, because it does not solve the equation.");
                return;
            }
        }
    }
    horizon = scene.duration;
}

PhaseAxes planeOf(const Scene& scene) {
    const std::vector<SceneUnknown>& unknowns = scene.unknowns;
    const auto placeOf = [&](const std::string& formula, SceneUnknown::Role role, int other) {
        if (!formula.empty()) {
            const Item item = readingIn(scene, formula).subject.item;
            return item.part == Part::Unknown ? static_cast<int>(item.index) : -1;
        }
        int place = -1;
        for (int i = static_cast<int>(unknowns.size()) - 1; i >= 0; --i) {
            if (i != other && (place < 0 || unknowns[i].part == role || unknowns[place].part != role)) {
                place = i;
            }
        }
        return place;
    };
    using enum SceneUnknown::Role;
    const int chosen = scene.view.up.empty() ? -1 : placeOf(scene.view.up, Velocity, -1);
    const int across = unknowns.size() < 2 ? -1 : placeOf(scene.view.across, Position, chosen);
    return {across, placeOf(scene.view.up, across < 0 ? Position : Velocity, across)};
}

std::string errorUnitOf(const Scene& scene) {
    if (!scene.isEquation()) {
        return "m";
    }
    const std::string& unit = scene.unknowns.front().unit;
    return std::ranges::count(scene.unknowns, unit, &SceneUnknown::unit) == std::ssize(scene.unknowns) ? unit : "";
}

} // namespace impetus::scene
