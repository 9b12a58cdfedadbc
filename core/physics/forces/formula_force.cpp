#include "core/physics/forces/formula_force.h"

#include "core/base/formula/escape.h"
#include "core/physics/forces/laws.h"
#include "core/scene/schema/force_terms.h"

namespace impetus::physics {

FormulaForce::Tapes::Tapes(const ForceTerms& terms, std::shared_ptr<const FormulaInputs> read)
    : inputs(std::move(read)), potential({&terms.potential, 1}) {
    std::vector<Term> outputs;
    for (const auto& [body, axis, term] : terms.loads) {
        loaded.push_back({body, axis});
        outputs.push_back(term);
    }
    outputs.push_back(terms.power);
    loads = Tape(outputs);

    outputs.clear();
    for (const auto& [load, input, term] : terms.slopes()) {
        entries.emplace_back(loaded[load], inputs->coordinates[input]);
        outputs.push_back(term);
    }
    slopes = Tape(outputs);
}

FormulaForce::FormulaForce(const ForceTerms& terms, bool dissipates)
    : m_bodies(terms.bodies), m_dissipates(dissipates), m_canBeNarrow(canBeNarrow(terms.loadTerms())),
      m_plain(terms, std::make_shared<FormulaInputs>(terms)) {
    m_dependsOnVelocity = std::ranges::any_of(Tape(terms.loadTerms()).inputs(),
                                              [this](int i) { return m_plain.inputs->coordinates[i].index >= 3; });
}

FormulaForce::FormulaForce(const Scene& scene, const FormulaLaw& law, const BodyTable& bodies, SwitchTable* switches)
    : FormulaForce(ForceTerms(scene, law), law.dissipates) {
    if (const ForceTerms terms(scene, law, ForceTerms::Locked); switches != nullptr && !terms.switches.empty()) {
        m_locked.emplace(terms, switches->add(terms, bodies));
        for (const FormulaInputs::Side& side : m_locked->inputs->sides) {
            if (std::ranges::count(m_switches, side.id) == 0) {
                m_switches.push_back(side.id);
            }
        }
    }
}

// The branch with every held switch on its upper side is mixed with those in which one of them is on its lower.
void FormulaForce::forEachBranch(const Motion& motion, Tape Tapes::*wanted, const auto& use) const {
    const auto readPlain = [&](int input) { return m_plain.inputs->coordinates[input].in(motion); };
    const SwitchState* states = motion.switches();
    if (!m_locked || states == nullptr) {
        use(m_plain, readPlain, 1.0);
        return;
    }
    const auto useBranch = [&](int lowered, double weight) {
        const auto read = [&, &inputs = *m_locked->inputs](int input) {
            if (input < 0) {
                if (const auto [id, sense] = inputs.sides[sideInput(input)]; states[id].isHeld) {
                    return id == lowered ? -sense : sense;
                }
            }
            return inputs.read(input, motion);
        };
        // A branch may have no value beyond its switch, as max(0, x)^1.5 has none.
        double sum = 0;
        (*m_locked.*wanted).run(read, [&](std::size_t /*output*/, double value) { sum += value; });
        if (std::isfinite(sum)) {
            use(*m_locked, read, weight);
        } else {
            use(m_plain, readPlain, weight);
        }
    };
    double rest = 1;
    for (const int id : m_switches) {
        if (states[id].isHeld) {
            useBranch(id, (1 - states[id].side) / 2);
            rest -= (1 - states[id].side) / 2;
        }
    }
    useBranch(-1, rest);
}

void FormulaForce::addLoads(const Motion& motion, Loads& loads) const {
    forEachBranch(motion, &Tapes::loads, [&](const Tapes& tapes, const auto& read, double weight) {
        double sum = 0;
        tapes.loads.run(read, [&](std::size_t output, double whole) {
            const double value = weight * whole;
            sum += value;
            if (output == tapes.loaded.size()) {
                // A load that is not finite spoils the power too, which is where the stepper looks for one.
                const double power = value + 0 * sum;
                if (m_dissipates) {
                    loads.dissipated -= power;
                } else {
                    loads.supplied += power;
                }
            } else if (const auto [body, axis] = tapes.loaded[output]; axis == 2) {
                loads.addTorque(body, value);
            } else {
                loads.addForce(body, axis == 0 ? Vec2{value, 0} : Vec2{0, value});
            }
        });
    });
}

void FormulaForce::addJacobians(const Motion& motion, Jacobians& jacobians) const {
    forEachBranch(motion, &Tapes::loads, [&](const Tapes& tapes, const auto& read, double weight) {
        tapes.slopes.run(read, [&](std::size_t output, double value) {
            const auto& [on, of] = tapes.entries[output];
            Block block{};
            // Newton's iteration can start from a point with no slope, as that of sqrt(x) at 0, if it ignores it.
            block[on.index][of.index % 3] = std::isfinite(value) ? weight * value : 0;
            if (of.index < 3) {
                jacobians.addByPosition(on.body, of.body, block);
            } else {
                jacobians.addByVelocity(on.body, of.body, block);
            }
        });
    });
}

double FormulaForce::potential(const Motion& motion) const {
    double sum = 0;
    forEachBranch(motion, &Tapes::potential, [&](const Tapes& tapes, const auto& read, double weight) {
        sum += weight * tapes.potential.value(read);
    });
    return sum;
}

std::shared_ptr<const Force> makeForce(const FormulaLaw& law, const ForceContext& context) {
    return std::make_shared<FormulaForce>(context.scene, law, context.table, context.switches);
}

} // namespace impetus::physics
