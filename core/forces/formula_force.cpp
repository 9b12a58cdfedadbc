#include "core/forces/force_terms.h"
#include "core/forces/laws.h"
#include "core/formula/tape.h"

namespace impetus {
namespace {

/// One coordinate of one body, counted as in `coordinateIds`. The time is -1.
struct Coordinate {
    int body = 0;
    int index = -1;

    double in(const Motion& motion) const {
        // clang-format off
        switch (index) {
        case 0:  return motion.position(body).x;
        case 1:  return motion.position(body).y;
        case 2:  return motion.angle(body);
        case 3:  return motion.velocity(body).x;
        case 4:  return motion.velocity(body).y;
        case 5:  return motion.spin(body);
        default: return motion.time();
        }
        // clang-format on
    }
};

/// Runs the tapes of a typed force and of its derivatives.
class FormulaForce final : public Force {
public:
    FormulaForce(const ForceTerms& terms, bool dissipates)
        : m_bodies(terms.bodies), m_dissipates(dissipates), m_potential({&terms.potential, 1}) {
        for (const Reading& reading : terms.scope.readings()) {
            m_inputs.push_back({reading.subject.body, reading.coordinate()});
        }
        std::vector<Term> outputs;
        for (const auto& [body, axis, term] : terms.loads) {
            m_loaded.push_back({body, axis});
            outputs.push_back(term);
        }
        m_dependsOnVelocity =
            std::ranges::any_of(Tape(outputs).inputs(), [this](int i) { return m_inputs[i].index >= 3; });
        outputs.push_back(terms.power);
        m_loads = Tape(outputs);
        outputs.clear();
        for (const auto& [load, input, term] : terms.slopes()) {
            m_entries.emplace_back(m_loaded[load], m_inputs[input]);
            outputs.push_back(term);
        }
        m_slopes = Tape(outputs);
    }

    void addLoads(const Motion& motion, Loads& loads) const override {
        double sum = 0;
        m_loads.run(readerOf(motion), [&](std::size_t output, double value) {
            sum += value;
            if (output == m_loaded.size()) {
                // A load that is not finite spoils the power too, which is where the stepper looks for one.
                const double power = value + 0 * sum;
                m_dissipates ? loads.dissipated -= power : loads.supplied += power;
            } else if (const auto [body, axis] = m_loaded[output]; axis == 2) {
                loads.addTorque(body, value);
            } else {
                loads.addForce(body, axis == 0 ? Vec2{value, 0} : Vec2{0, value});
            }
        });
    }

    void addJacobians(const Motion& motion, Jacobians& jacobians) const override {
        m_slopes.run(readerOf(motion), [&](std::size_t output, double value) {
            const auto& [on, of] = m_entries[output];
            Block block{};
            // Newton's iteration can start from a point with no slope, as that of sqrt(x) at 0, if it ignores it.
            block[on.index][of.index % 3] = std::isfinite(value) ? value : 0;
            of.index < 3 ? jacobians.addByPosition(on.body, of.body, block)
                         : jacobians.addByVelocity(on.body, of.body, block);
        });
    }

    double potential(const Motion& motion) const override { return m_potential.value(readerOf(motion)); }
    std::vector<int> tiedBodies() const override { return m_bodies; }
    bool dependsOnVelocity() const override { return m_dependsOnVelocity; }

private:
    struct Reader {
        const Coordinate* inputs;
        const Motion& motion;
        double operator()(int input) const { return inputs[input].in(motion); }
    };

    Reader readerOf(const Motion& motion) const { return {m_inputs.data(), motion}; }

    std::vector<int> m_bodies;
    bool m_dissipates;
    bool m_dependsOnVelocity = false;
    std::vector<Coordinate> m_inputs;
    /// The tape gives a load on each of these, and then the power.
    std::vector<Coordinate> m_loaded;
    Tape m_loads;
    /// The tape gives the derivative of the load on each first by each second.
    std::vector<std::pair<Coordinate, Coordinate>> m_entries;
    Tape m_slopes;
    Tape m_potential;
};

} // namespace

std::shared_ptr<const Force> makeForce(const FormulaLaw& law, const ForceContext& context) {
    return std::make_shared<FormulaForce>(ForceTerms(context.scene, law), law.dissipates);
}

} // namespace impetus
