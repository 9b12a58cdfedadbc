#include "core/physics/simulation/model.h"

#include "core/physics/constraints/separation.h"
#include "core/physics/forces/laws.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/result_columns.h"
#include "core/scene/schema/revisions.h"
#include "core/scene/schema/scope.h"
#include "core/scene/types/traits.h"

#include <algorithm>

namespace impetus::physics {
namespace {

/// A duration this close to a whole number of steps is one, and leaves no sliver of a step.
constexpr double sliverOfStep = 1e-7;

/// A lane's own value of a parameter may change its coefficients.
Method ownMethodOf(const Scene& scene, std::size_t lane) {
    const Lane& plain = scene.lanes.at(lane);
    return methodOf(plain.formulas.empty() ? plain : applyLaneSettings(scene, lane).lanes[lane]);
}

std::pair<double, double> asFraction(double dt) {
    for (const double denominator : {std::round(1 / dt), 1e3, 1e6, 1e9}) {
        if (const double numerator = std::round(dt * denominator); numerator / denominator == dt) {
            return {numerator, denominator};
        }
    }
    return {dt, 1};
}

std::vector<double> reachesIn(const Scene& scene, const World& world) {
    std::vector<double> reaches(world.table.starts.size());
    const auto add = [&](int a, int b, double reach) {
        reaches[a] = std::max(reaches[a], reach);
        reaches[b] = std::max(reaches[b], reach);
    };
    for (const SceneForce& force : scene.forces) {
        if (const Ends* ends = endsOf(force.law); ends != nullptr && traitsOf(force.law).hasTwoAnchors) {
            const int a = world.table.indexOf(ends->a);
            const int b = world.table.indexOf(ends->b);
            add(a, b,
                length(pointOf(world.table.starts[a], ends->anchorA) - pointOf(world.table.starts[b], ends->anchorB)));
        }
    }
    for (const auto& joint : world.joints) {
        add(joint->a, joint->b, std::max(joint->span, length(joint->anchorA)));
    }
    return reaches;
}

void addTallied(const Scene& scene, const std::string& formula, std::vector<Subject>& tallied) {
    // Most scenes have none, and need not be parsed to know it.
    if (formula.find("work") == std::string::npos && formula.find("impulse") == std::string::npos) {
        return;
    }
    forEachNameIn(parseFormula(formula), [&](const Expression& name) {
        const std::optional<Reading> reading = findReading(scene, name.name);
        if (reading && reading->quantity->is(Quantity::Tallied) && std::ranges::count(tallied, reading->subject) == 0) {
            tallied.push_back(reading->subject);
        }
    });
}

std::vector<Subject> talliedIn(const Scene& scene) {
    std::vector<Subject> tallied;
    const auto add = [&](const std::string& formula) { addTallied(scene, formula, tallied); };
    for (const Chart& chart : scene.view.charts) {
        std::ranges::for_each(chart.y, add);
        add(chart.x);
    }
    std::ranges::for_each(scene.readouts, add, &Readout::formula);
    std::ranges::for_each(scene.data.matches, add, &Match::formula);
    add(scene.until);
    return tallied;
}

} // namespace

Model::Model(const Scene& scene, std::size_t lane, const std::vector<std::shared_ptr<const Force>>& extraForces)
    : Model(applyLaneSettings(scene, lane), scene.lanes.at(lane), ownMethodOf(scene, lane), extraForces) {
    addRevisions(extraForces);
}

std::shared_ptr<const Model> Model::readyFor(std::shared_ptr<const Model> model,
                                             std::span<const std::string> formulas) {
    std::vector<Subject> tallied = model->m_tallied;
    for (const std::string& formula : formulas) {
        addTallied(model->m_scene, formula, tallied);
    }
    if (tallied == model->m_tallied) {
        return model;
    }
    Scene scene = model->m_scene;
    for (const std::string& formula : formulas) {
        scene.readouts.push_back({formula});
    }
    const std::vector extraForces(model->m_forces.begin() + std::ssize(scene.forces), model->m_forces.end());
    const std::shared_ptr<Model> ready(new Model(std::move(scene), model->m_lane, model->m_method, extraForces));
    ready->addRevisions(extraForces);
    return ready;
}

void Model::addRevisions(const std::vector<std::shared_ptr<const Force>>& extraForces) {
    for (const std::size_t input : changesInOrder(m_scene)) {
        Scene revised = revisedScene(revision(revisionCount()).scene(), m_scene.inputs[input].action);
        std::unique_ptr<Model> model(new Model(std::move(revised), m_lane, m_method, extraForces));
        model->m_startingEnergy = m_startingEnergy;
        m_revisions.push_back(std::move(model));
    }
}

Model::Model(Scene own, Lane lane, Method method, const std::vector<std::shared_ptr<const Force>>& extraForces)
    : m_scene(std::move(own)), m_lane(std::move(lane)), m_method(std::move(method)),
      m_stepCount(std::max(1LL, std::llround(std::ceil(m_scene.duration / m_lane.dt - sliverOfStep)))),
      m_stepFraction(asFraction(m_lane.dt)), m_world(m_scene, m_lane.friction), m_packing(bodies()),
      m_inputs(m_scene.inputs), m_reaches(reachesIn(m_scene, m_world)) {
    m_packing.select(bodies().moving, {});
    Controls& controls = m_firstFrame.controls;

    const ForceContext context{m_scene, bodies(), &m_switches};
    for (const SceneForce& force : m_scene.forces) {
        m_forces.push_back(std::visit([&](const auto& law) { return makeForce(law, context); }, force.law));
        controls.enabled.push_back(force.enabled);
        m_hasFormulaForces |= std::holds_alternative<FormulaLaw>(force.law);
    }
    for (std::size_t i = 0; i < m_scene.forces.size(); ++i) {
        const auto* fluid = std::get_if<Fluid>(&m_scene.forces[i].law);
        for (std::size_t j = 0; fluid != nullptr && j < m_scene.forces.size(); ++j) {
            if (const auto* gravity = std::get_if<Uniform>(&m_scene.forces[j].law)) {
                m_upthrusts.push_back({i, j, makeUpthrust(*fluid, *gravity, context)});
            }
        }
    }
    m_tallied = talliedIn(m_scene);
    m_firstFrame.tallies.resize(m_tallied.size());
    std::ranges::copy(extraForces, std::back_inserter(m_forces));
    controls.enabled.resize(m_forces.size(), true);

    std::ranges::stable_sort(m_inputs, {}, &Input::time);
    for (const Input& input : m_inputs) {
        const Grab* grab = std::get_if<Grab>(&input.action);
        m_hands.push_back(grab != nullptr ? makeForce(*grab, context) : nullptr);
    }

    for (const Joint& joint : m_scene.joints) {
        controls.motors.push_back(joint.motor.value_or(Motor{}));
    }
    m_firstFrame.joints = m_world.startingLoads;
    Untangled apart = untangled(m_world);
    m_firstFrame.bodies = std::move(apart.bodies);
    m_tangle = apart.failure;
    m_wedged = apart.wedged;
    if (m_scene.isEquation()) {
        std::ranges::transform(m_scene.unknowns, std::back_inserter(m_firstFrame.unknowns), &SceneUnknown::start);
        m_equations.emplace(m_scene).findRates(0, m_firstFrame.unknowns, m_firstFrame.rates);
    }
    if (m_method.isReplay()) {
        m_stepCount = std::ssize(m_replay.emplace(m_scene, shownRunOf(m_lane)).times()) - 1;
        m_lane.dt = stepOf(m_lane);
    }
    m_startingEnergy = energy(m_firstFrame).error;
}

double Model::timeAt(long long step) const {
    if (m_replay && step <= m_stepCount) {
        return m_replay->times()[static_cast<std::size_t>(step)];
    }
    const auto [numerator, denominator] = m_stepFraction;
    return step < m_stepCount ? static_cast<double>(step) * numerator / denominator
                              : m_scene.duration + static_cast<double>(step - m_stepCount) * numerator / denominator;
}

double Model::lengthOfStep(long long step) const {
    const double left = m_scene.duration - timeAt(step);
    return step + 1 == m_stepCount && std::abs(left - m_lane.dt) > tolerance::rounding * m_scene.duration ? left
                                                                                                          : m_lane.dt;
}

Motion Model::motionIn(const Frame& frame, std::vector<double>& y) const {
    const std::size_t n = m_packing.coordinates();
    y.resize(2 * n);
    m_packing.pack(frame.bodies, y.data(), y.data() + n);
    return m_packing.motion(frame.time, y.data(), y.data() + n, frame.switches);
}

void Model::lockSwitches(Frame& frame) const {
    if (frame.switches.size() != m_switches.size()) {
        frame.switches.resize(m_switches.size());
        std::vector<double> y;
        m_switches.takeSides(motionIn(frame, y), frame.switches);
    }
}

const Force* Model::hand(const Controls& controls) const {
    return controls.grab < 0 ? nullptr : m_hands[controls.grab].get();
}

std::vector<const Force*> Model::activeForces(const Controls& controls) const {
    std::vector<const Force*> active;
    active.reserve(m_forces.size() + 1);
    for (std::size_t i = 0; i < m_forces.size(); ++i) {
        if (controls.enabled[i]) {
            active.push_back(under(controls).m_forces[i].get());
        }
    }
    for (const Upthrust* upthrust : activeUpthrusts(controls)) {
        active.push_back(upthrust->force.get());
    }
    if (const Force* force = hand(controls)) {
        active.push_back(force);
    }
    return active;
}

std::vector<const Model::Upthrust*> Model::activeUpthrusts(const Controls& controls) const {
    std::vector<const Upthrust*> active;
    for (const Upthrust& upthrust : under(controls).m_upthrusts) {
        if (controls.enabled[upthrust.fluid] && controls.enabled[upthrust.gravity]) {
            active.push_back(&upthrust);
        }
    }
    return active;
}

double Model::potential(const Frame& frame) const {
    const Controls& controls = frame.controls;
    if (m_equations) {
        return under(controls).m_equations->invariant(frame.time, frame.unknowns);
    }
    std::vector<double> y;
    const Motion motion = motionIn(frame, y);
    double sum = 0;
    for (std::size_t i = 0; i < m_forces.size(); ++i) {
        sum += controls.enabled[i] ? under(controls).m_forces[i]->potential(motion) : 0;
    }
    for (const Upthrust* upthrust : activeUpthrusts(controls)) {
        sum += upthrust->force->potential(motion);
    }
    return sum;
}

Energy Model::energy(const Frame& frame) const {
    Energy energy;
    for (const int body : bodies().moving) {
        energy.kinetic += bodies().kineticEnergy(body, frame.bodies[body]);
    }
    energy.potential = potential(frame);
    const auto& [drag, friction, impact, workIn] = frame.ledger;
    energy.error = energy.kinetic + energy.potential + drag + friction + impact - workIn - m_startingEnergy;
    return energy;
}

} // namespace impetus::physics
