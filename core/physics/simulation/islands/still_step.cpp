#include "core/physics/simulation/islands/still_step.h"

#include <algorithm>
#include <tuple>

namespace impetus::physics {
namespace {

/// A program's own force may do anything.
bool isTimeless(const Model& model) {
    const auto ramps = [](const SceneForce& force) {
        const auto* push = std::get_if<Push>(&force.law);
        return push != nullptr && push->ramp != Vec2();
    };
    return !model.hasFormulaForces() && model.forces().size() == model.scene().forces.size() &&
           std::ranges::none_of(model.scene().forces, ramps);
}

bool isBlank(const StepLog& log) {
    return !log.trace && log.events.empty() && log.frames.empty() && log.substeps.empty() && log.attempts.empty() &&
           log.shortfall == Shortfall::None;
}

} // namespace

StillStep::StillStep(const Model& model) : m_isTimeless(isTimeless(model)) {}

bool StillStep::repeat(State& state, double h, const StepLog& log) const {
    if (!m_effort || h != m_length || !isBlank(log) || !isAsBefore(state)) {
        return false;
    }
    for (const auto count : effortCounts) {
        state.effort.*count += (*m_effort).*count - m_before->effort.*count;
    }
    return true;
}

void StillStep::begin(const State& state, double h, const StepLog& log) {
    const auto rests = [](const BodyState& body) { return body.velocity == Vec2() && body.spin == 0; };
    m_effort.reset();
    m_before.reset();
    if (m_isTimeless && isBlank(log) && std::ranges::all_of(state.bodies, rests)) {
        m_before = state;
        m_length = h;
    }
}

void StillStep::end(const State& state, const StepLog& log) {
    if (m_before && isBlank(log) && isAsBefore(state)) {
        m_effort = state.effort;
    }
}

bool StillStep::isAsBefore(const State& state) const {
    const auto partsOf = [](const State& of) {
        return std::tie(of.bodies, of.ledger, of.contacts, of.joints, of.bonds, of.controls, of.paces, of.memories,
                        of.tallies);
    };
    return partsOf(state) == partsOf(*m_before);
}

} // namespace impetus::physics
