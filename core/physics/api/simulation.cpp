#include "core/base/text/words.h"
#include "core/physics/simulation/health.h"
#include "core/physics/simulation/stepper.h"
#include "core/scene/checks/validation.h"
#include "core/scene/json/scene_reader.h"
#include "core/scene/schema/paths.h"

#include <impetus/simulation.h>

#include <algorithm>

namespace impetus {

using namespace physics;

namespace {

std::shared_ptr<const Model> modelFor(std::string_view text, const SimulationOptions& options) {
    Scene scene = readScene(text);
    if (options.lane >= scene.lanes.size()) {
        throw InputError(
            say("The lane is {number}, but must be from 0 to {most}.", options.lane, scene.lanes.size() - 1));
    }
    if (std::ranges::count(options.forces, nullptr, &std::shared_ptr<const Force>::get) > 0) {
        throw InputError(say("One of the extra forces is a null pointer."));
    }
    scene.lanes = {scene.lanes[options.lane]};
    if (options.integrator) {
        setPath(scene, "integrator", *options.integrator);
    }
    if (options.dt) {
        setPath(scene, "dt", *options.dt);
    }
    refuseIf(validate(scene));
    return std::make_shared<Model>(scene, 0, options.forces);
}

} // namespace

struct Simulation::Parts {
    explicit Parts(const std::shared_ptr<const Model>& of) : model(of), stepper(of), state(stepper.start()) {}

    std::shared_ptr<const Model> model;
    Stepper stepper;
    State state;
    Outcome outcome = Outcome::Stepped;
    std::string failure;
};

Simulation::Simulation(std::string_view scene, const SimulationOptions& options)
    : m_parts(std::make_unique<Parts>(modelFor(scene, options))) {}
Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

bool Simulation::step() {
    Parts& parts = *m_parts;
    if (parts.outcome != Outcome::Stepped ||
        (parts.state.step >= parts.model->stepCount() && !isFailure(parts.state.stoppedBy))) {
        return false;
    }
    parts.outcome = parts.stepper.step(parts.state);
    if (isFailure(parts.outcome)) {
        parts.failure = describe(parts.outcome);
    }
    return parts.outcome == Outcome::Stepped;
}

bool Simulation::run() {
    while (step()) {
    }
    return failure().empty();
}

std::string_view Simulation::failure() const {
    return m_parts->failure;
}

std::string Simulation::warning() const {
    const std::optional<Warning> found = warningOf(*m_parts->model, m_parts->state, m_parts->outcome);
    return found ? warningText(say("The lane"), *found) : "";
}

double Simulation::time() const {
    return m_parts->state.time;
}

std::span<const BodyState> Simulation::bodies() const {
    return m_parts->state.bodies;
}

BodyState Simulation::body(std::string_view name) const {
    const Scene& scene = m_parts->model->scene();
    const std::optional<Item> item = findItem(scene, name);
    if (!item || item->part != Part::Body) {
        throw InputError(say("There is no body {name}.", inQuotes(name)) +
                         choicesFor(name, namesOf(scene, Part::Body)));
    }
    return m_parts->state.bodies[item->index];
}

Energy Simulation::energy() const {
    return m_parts->model->energy(m_parts->state);
}

Ledger Simulation::ledger() const {
    return m_parts->state.ledger;
}

Effort Simulation::effort() const {
    return m_parts->state.effort;
}

} // namespace impetus
