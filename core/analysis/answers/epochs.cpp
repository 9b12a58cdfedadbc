#include "core/analysis/answers/epochs.h"

#include "core/analysis/answers/linear_loads.h"
#include "core/physics/simulation/inputs.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace impetus::analysis {
namespace {

/// Each returns whether the law has a closed form.
struct LoadAdder {
    Epoch& epoch;
    const BodyTable& table = epoch.model.bodies();
    const std::vector<Body>& bodies = epoch.model.scene().bodies;

    bool operator()(const Uniform& field) const {
        for (const int body : table.moving) {
            epoch.loads[body].force += table.masses[body] * field.acceleration;
        }
        return true;
    }
    bool operator()(const LinearDrag& drag) const {
        for (const int body : table.moving) {
            const double beta = drag.coefficientFor(bodies[body]) / table.masses[body];
            epoch.loads[body].rate += beta;
            epoch.loads[body].force += table.masses[body] * beta * drag.wind;
        }
        return true;
    }
    bool operator()(const Push& push) const {
        OwnLoad& load = epoch.loads[table.indexOf(push.body)];
        load.force += push.force + push.ramp * epoch.start.time;
        load.ramp += push.ramp;
        load.torque += push.torque;
        return true;
    }
    bool operator()(const QuadraticDrag& drag) const {
        return drag.density == 0 || std::ranges::all_of(table.moving, [&](int i) { return bodies[i].dragArea == 0; });
    }
    bool operator()(const Gravitation& gravitation) const {
        epoch.gravitation += bodies.size() == 2 ? gravitation.constant : 0;
        return gravitation.constant == 0 || bodies.size() <= 2;
    }
    bool operator()(const Spring& spring) const { return spring.acts == Spring::Acts::Both; }
    bool operator()(const Fluid& /*fluid*/) const { return false; }

    bool operator()(const TorsionSpring& spring) const {
        const std::array ends{table.indexOf(spring.ends.a), table.indexOf(spring.ends.b)};
        for (const int on : ends) {
            LinearLoad load{on, 2};
            for (const int of : ends) {
                const double sign = on == of ? -1 : 1;
                if (table.turns(on) && table.turns(of)) {
                    load.factors.push_back({of, 2, sign * spring.stiffness});
                    load.factors.push_back({of, 5, sign * spring.damping});
                    epoch.loads[on].torque -= sign * spring.stiffness * table.starts[of].angle;
                }
            }
            epoch.linearLoads.insert(epoch.linearLoads.end(), load.factors.empty() ? 0 : 1, load);
        }
        return true;
    }

    bool operator()(const FormulaLaw& law) const { return addLinearLoads(epoch, law); }

    void add(const Grab& grab) const {
        const int body = table.indexOf(grab.body);
        OwnLoad& load = epoch.loads[body];
        load.pull = grab.rate * grab.rate;
        load.rate += 2 * grab.rate;
        load.force += table.masses[body] * load.pull * grab.target;
    }
};

} // namespace

std::optional<Epoch> epochFrom(const Model& lane, Frame start) {
    while (start.controls.inputsApplied < lane.inputs().size() &&
           lane.inputs()[start.controls.inputsApplied].time <= start.time) {
        applyNextInput(lane, start);
    }
    start.contacts.clear();
    const Model& model = lane.under(start.controls);
    Epoch epoch{model, std::move(start), model.scene().duration, std::vector<OwnLoad>(model.scene().bodies.size())};
    const Controls& controls = epoch.start.controls;
    if (controls.inputsApplied < model.inputs().size()) {
        epoch.end = std::min(epoch.end, model.inputs()[controls.inputsApplied].time);
    }

    for (std::size_t i = 0; i < model.scene().forces.size(); ++i) {
        if (const auto* law = std::get_if<FormulaLaw>(&model.scene().forces[i].law); law && controls.enabled[i]) {
            epoch.end = std::min(epoch.end, nextSwitchIn(epoch, *law));
        }
    }
    const LoadAdder adder{epoch};
    for (std::size_t i = 0; i < model.scene().forces.size(); ++i) {
        if (controls.enabled[i] && !std::visit(adder, model.scene().forces[i].law)) {
            return std::nullopt;
        }
    }
    if (controls.grab >= 0) {
        adder.add(std::get<Grab>(model.inputs()[controls.grab].action));
    }
    return epoch;
}

std::vector<SpringGroup> springGroups(const Epoch& epoch) {
    const BodyTable& table = epoch.model.bodies();
    std::vector<SpringGroup> groups(table.starts.size());
    std::vector<int> owners(groups.size());
    std::iota(owners.begin(), owners.end(), 0);
    for (const int body : table.moving) {
        groups[body].bodies = {body};
    }
    const auto join = [&](int a, int b) -> SpringGroup& {
        int kept = owners[a];
        int merged = owners[b];
        if (groups[kept].bodies.size() < groups[merged].bodies.size()) {
            std::swap(kept, merged);
        }
        if (kept != merged && !groups[merged].bodies.empty()) {
            const SpringGroup taken = std::exchange(groups[merged], {});
            for (const int body : taken.bodies) {
                owners[body] = kept;
                groups[kept].bodies.push_back(body);
            }
            std::ranges::copy(taken.springs, std::back_inserter(groups[kept].springs));
            std::ranges::copy(taken.loads, std::back_inserter(groups[kept].loads));
        }
        return groups[kept];
    };
    for (std::size_t i = 0; i < epoch.model.scene().forces.size(); ++i) {
        const auto* spring = std::get_if<Spring>(&epoch.model.scene().forces[i].law);
        if (spring != nullptr && epoch.start.controls.enabled[i]) {
            join(table.indexOf(spring->ends.a), table.indexOf(spring->ends.b)).springs.push_back(spring);
        }
    }
    for (const LinearLoad& load : epoch.linearLoads) {
        join(load.body, load.body).loads.push_back(&load);
        for (const LinearLoad::Factor& factor : load.factors) {
            join(load.body, factor.body);
        }
    }
    std::erase_if(groups, [](const SpringGroup& group) { return group.bodies.empty(); });
    return groups;
}

} // namespace impetus::analysis
