#include "core/analysis/quantities.h"

#include "core/analysis/lane_errors.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace impetus {
namespace {

constexpr double noValue = std::numeric_limits<double>::quiet_NaN();

bool isOfOneBody(Quantity quantity) {
    return quantity <= Quantity::SlipSpeed;
}

double speedOf(const BodyState& state) {
    return std::hypot(state.velocity.x, state.velocity.y);
}

double contactValue(Quantity quantity, const Frame& frame, int body) {
    double sum = 0;
    double pairFriction = 0;
    for (std::size_t i = 0; i < frame.contacts.size(); ++i) {
        const Contact& contact = frame.contacts[i];
        if (contact.a != body && contact.b != body) {
            continue;
        }
        if (quantity == Quantity::SlipSpeed) {
            sum = std::max(sum, std::abs(contact.slipSpeed));
        } else if (quantity == Quantity::FrictionForce) {
            // The points of one flat contact may strain against each other: only their total is physics.
            pairFriction += contact.frictionForce;
            if (i + 1 == frame.contacts.size() || frame.contacts[i + 1].a != contact.a ||
                frame.contacts[i + 1].b != contact.b) {
                sum += std::abs(std::exchange(pairFriction, 0));
            }
        } else {
            const double share = quantity == Quantity::StaticLimit    ? contact.staticFriction
                                 : quantity == Quantity::KineticLimit ? contact.kineticFriction
                                                                      : 1;
            sum += share * contact.normalForce;
        }
    }
    return sum;
}

double momentumValue(Quantity quantity, const Model& model, const Frame& frame) {
    const BodyTable& table = model.bodies();
    double sum = 0;
    for (const int body : table.moving) {
        const BodyState& state = frame.bodies[body];
        const Vec2 momentum = table.masses[body] * state.velocity;
        if (quantity == Quantity::AngularMomentum) {
            sum += cross(state.position, momentum) + table.inertias[body] * state.spin;
        } else {
            sum += quantity == Quantity::MomentumX ? momentum.x : momentum.y;
        }
    }
    return sum;
}

void addSample(Samples& samples, double time, double value, bool isStep) {
    if (std::isfinite(value)) {
        samples.push_back({time, time, value, isStep});
    }
}

/// A named method takes the step that it is given wherever none was split.
Samples stepSizes(const Recording& recording) {
    const Model& model = recording.model();
    const double dt = model.lane().dt;
    Samples samples;
    const auto addWholeSteps = [&](double until) {
        const double from = samples.empty() ? 0 : model.timeAt(recording.stepAt(samples.back().time) + 1);
        if (from < until && (!model.method().isAdaptive() || recording.substeps().empty())) {
            addSample(samples, from, dt, false);
            addSample(samples, until, dt, false);
        }
    };
    for (const StepLog::Substep& substep : recording.substeps()) {
        addWholeSteps(model.timeAt(recording.stepAt(substep.time - substep.length / 2)));
        addSample(samples, substep.time, substep.length, true);
    }
    addWholeSteps(recording.endTime());
    return samples;
}

} // namespace

double valueOf(Quantity quantity, const Model& model, const Frame& frame, int body) {
    using enum Quantity;
    if (isOfOneBody(quantity) && (body < 0 || body >= std::ssize(frame.bodies))) {
        return noValue;
    }
    switch (quantity) {
    case Speed:
        return speedOf(frame.bodies[body]);
    case ResolvedSpeed:
        // Below the least normal number a speed has lost its digits, and rounding can hold it there for ever.
        return std::isnormal(speedOf(frame.bodies[body])) ? speedOf(frame.bodies[body]) : 0;
    case VelocityX:
        return frame.bodies[body].velocity.x;
    case VelocityY:
        return frame.bodies[body].velocity.y;
    case PositionX:
        return frame.bodies[body].position.x;
    case PositionY:
        return frame.bodies[body].position.y;
    case Angle:
        return frame.bodies[body].angle;
    case Spin:
        return frame.bodies[body].spin;
    case RimSpeed:
        return std::abs(frame.bodies[body].spin) * model.colliders()[body].outerRadius;
    case NormalForce:
    case FrictionForce:
    case StaticLimit:
    case KineticLimit:
    case SlipSpeed:
        return contactValue(quantity, frame, body);
    case Kinetic:
        return model.energy(frame).kinetic;
    case Potential:
        return model.energy(frame).potential;
    case TotalEnergy: {
        const Energy energy = model.energy(frame);
        return energy.kinetic + energy.potential;
    }
    case DragLoss:
        return frame.ledger.dragLoss;
    case FrictionLoss:
        return frame.ledger.frictionLoss;
    case ImpactLoss:
        return frame.ledger.impactLoss;
    case WorkIn:
        return frame.ledger.workIn;
    case EnergyError:
        return model.energy(frame).error;
    case MomentumX:
    case MomentumY:
    case AngularMomentum:
        return momentumValue(quantity, model, frame);
    case Error:
    case StepSize:
        break;
    }
    return noValue;
}

Samples laneSamples(const LaneResult& lane, Quantity quantity, int body) {
    const Recording& recording = *lane.recording;
    if (quantity == Quantity::StepSize) {
        return stepSizes(recording);
    }
    if (quantity == Quantity::Error) {
        return body < 0 ? Samples() : errorSamples(lane, body);
    }
    // A corner's bystanders are too rough for an energy error.
    const bool stepsOnly = quantity == Quantity::EnergyError;
    Samples samples;
    samples.reserve(recording.size());
    for (std::size_t i = 0; i < recording.size(); ++i) {
        if (recording.isStep(i) || !stepsOnly) {
            const Frame& frame = recording.frame(i);
            addSample(samples, frame.time, valueOf(quantity, *lane.model, frame, body), recording.isStep(i));
        }
    }
    return samples;
}

Samples answerSamples(const Answer& answer, Quantity quantity, int body) {
    Samples samples;
    if (quantity >= Quantity::DragLoss && quantity <= Quantity::EnergyError) {
        return samples;
    }
    const bool isRun = answer.kind == AnswerKind::Reference;
    for (const Frame& frame : answer.frames) {
        const double value = valueOf(quantity, *answer.model, frame, body);
        // A run knows a speed only to an absolute tolerance.
        const bool unknown = isRun && quantity == Quantity::ResolvedSpeed && value < 1e-10;
        addSample(samples, frame.time, unknown ? noValue : value, false);
    }
    return samples;
}

std::string errorCaveat(const Results& results) {
    // Of several answers, the one that ends soonest and the one that is roughest speak for all.
    const Answer* shortest = nullptr;
    double roughest = -1;
    std::string doubt;
    for (const LaneResult& lane : results.lanes) {
        const Answer& answer = *lane.answer;
        shortest = shortest == nullptr || answer.horizon < shortest->horizon ? &answer : shortest;
        if (answer.kind == AnswerKind::Reference && answer.uncertaintyAt(answer.horizon) > roughest) {
            if (std::string own = doubtAbout(answer, errorSamples(lane, everyBody)); !own.empty()) {
                roughest = answer.uncertaintyAt(answer.horizon);
                doubt = std::move(own);
            }
        }
    }
    return paragraphOf({shortest == nullptr ? "" : shortest->note, doubt});
}

} // namespace impetus
