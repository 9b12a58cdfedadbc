#include "core/physics/simulation/health.h"

#include "core/base/text/number_text.h"
#include "core/base/text/words.h"
#include "core/physics/constraints/losses.h"
#include "core/scene/schema/scope.h"
#include "core/scene/schema/unit_names.h"
#include "core/scene/schema/wording.h"

#include <utility>

namespace impetus::physics {
namespace {

double leastAtPlay(const Model& model) {
    const Frame& first = model.firstFrame();
    Accumulator forces(model.bodies());
    forces.select(model.bodies().moving, model.activeForces(first.controls));
    std::vector<double> y;
    const std::vector<double> pulls = forces.grossPulls(model.motionIn(first, y));
    const double duration = model.scene().duration;
    double sum = tolerance::negligible * std::abs(model.energy(first).potential);
    for (std::size_t slot = 0; slot < pulls.size(); ++slot) {
        const int body = model.bodies().moving[slot];
        const double size = std::max(model.colliders()[body].outerRadius, model.reachOf(body));
        const double hair = tolerance::hair * size + tolerance::negligible * (length(first.bodies[body].position) +
                                                                              pulls[slot] * duration * duration);
        // A game's bodies always sink into each other by a small share of their size.
        sum += model.method().isGameEngine() ? model.bodies().masses[body] * pulls[slot] * size : 0;
        // With no forces at all, it is the energy of creeping by far less in the whole run.
        sum += model.bodies().masses[body] * hair *
               (pulls[slot] + tolerance::hair * tolerance::hair * hair / duration / duration);
    }
    return std::max(sum, model.energy(first).kinetic);
}

/// The kinetic energy of the fastest body at its fastest. Rows may always fall where an oscillator is at rest.
double peakBetweenRows(const Model& model, const State& state) {
    double peak = 0;
    for (std::size_t body = 0; body < state.paces.size(); ++body) {
        // Forces that balance could have given far more than their round-off.
        const Pace& pace = state.paces[body];
        const double speed = std::max(pace.speed, tolerance::negligible * pace.grossPull * model.scene().duration);
        peak = std::max(peak, model.bodies().masses[body] * speed * speed / 2);
    }
    return peak;
}

bool movedThroughSwitch(const Model& model, const Frame& before, const Frame& after) {
    return before.switches.size() == after.switches.size() &&
           std::ranges::any_of(after.switches, [&](const SwitchState& state) {
               return model.switches()[state.id].order == SwitchLaw::OfPlace &&
                      state.side * before.switches[state.id].side < 0;
           });
}

/// Stands for the lane in a statement, until its name is known. No UTF-8 has this byte.
constexpr std::string_view theLane = "\xff";

/// The first sentence lacks its stop. The lane is named only once.
std::string followed(const std::string& first, const std::string& second) {
    return say("{sentence}. {next_sentence}", first, replaced(second, theLane, say("It")));
}

/// From this share on, "300 times" reads better than a percentage.
constexpr double manyTimes = 10;

std::string shareText(double share) {
    return share < manyTimes ? say("{number}%", numberText(100 * share, share < 1 ? 2 : 3)) : numberText(share, 3);
}

std::string amountText(const Model& model, double value, std::string_view unit, int digits = 3) {
    return scene::amountText(model.scene().view.figure.units, value, unit, digits);
}

std::string quotedName(const Model& model, Part part, int index) {
    return inQuotes(nameInFormulas(model.scene(), {part, static_cast<std::size_t>(index)}));
}

/// In brief, and as a sentence. The ledger cannot tell which part of a scene an error came from, but it knows what was
/// set wrong on purpose.
std::pair<std::string, std::string> causeOfError(const Model& model, const Health& health) {
    const bool isAdaptive = model.method().isAdaptive();
    if (model.method().isAutomatic()) {
        return {say("too hard a scene"), say("No step that it can take closes the ledger")};
    }
    if (model.method().isGameEngine()) {
        return {
            say("a game's shortcuts"),
            say("A game's solver locates nothing, stops after so many iterations, and mends what is left by force")};
    }
    if (model.method().isImplicit() && model.lane().jacobianScale != 1) {
        return isAdaptive ? std::pair(say("tolerance too loose, or its Jacobian is wrong"),
                                      say("Its tolerance is too loose for this motion, or its Jacobian is wrong"))
                          : std::pair(say("step too long, or its Jacobian is wrong"),
                                      say("Its step is too long for this motion, or its Jacobian is wrong"));
    }
    if (health.touched && model.lane().friction == FrictionModel::Unclamped) {
        return isAdaptive ? std::pair(say("tolerance too loose, or its friction is unclamped"),
                                      say("Its tolerance is too loose for this motion, or its friction is unclamped"))
                          : std::pair(say("step too long, or its friction is unclamped"),
                                      say("Its step is too long for this motion, or its friction is unclamped"));
    }
    return isAdaptive ? std::pair(say("tolerance too loose"), say("Its tolerance is too loose for this motion"))
                      : std::pair(say("step too long"), say("Its step is too long for this motion"));
}

Warning ofEnergyError(const Model& model, const Health& health) {
    // It may have been forgiven since, but for a fault that lasted.
    const bool isPast =
        health.lastingError > 0 && health.worstEnergyError <= tolerance::namedWarning * health.energyAtPlay;
    const double error = isPast ? health.lastingError : health.worstEnergyError;
    const double share = error / (isPast ? health.lastingAtPlay : health.energyAtPlay);
    const std::string whole =
        health.afterImpact
            ? (isPast ? say("the energy then at play after the impact") : say("the energy at play after the impact"))
            : (isPast ? say("the energy then at play") : say("the energy at play"));
    const Phrase brief = share < manyTimes ? Phrase("energy off by {share}, from {time}: {cause}")
                                           : Phrase("energy off by {number} times, from {time}: {cause}");
    const Phrase statement =
        share < manyTimes
            ? Phrase("{lane} goes wrong from t = {time}: its energy is off by up to {energy}, {share} of {whole}")
            : Phrase("{lane} goes wrong from t = {time}: its energy is off by up to {energy}, {number} times {whole}");
    const std::string when = amountText(model, *health.offSince, "s");
    const auto [cause, why] = causeOfError(model, health);
    return {say(brief, shareText(share), when, cause),
            followed(say(statement, theLane, when, amountText(model, error, "J"), shareText(share), whole), why)};
}

bool isOfWeightAndPulley(const Scene& scene, const Event& event) {
    return event.kind == EventKind::Impact && std::ranges::any_of(scene.joints, [&](const Joint& rope) {
               const auto strikes = [&](const std::string& end, const std::string& disc) {
                   return (end == rope.ends.a || end == rope.ends.b) &&
                          std::ranges::count(rope.over, disc, &Guide::disc) > 0;
               };
               return !rope.over.empty() && (strikes(scene.bodies[event.a].name, scene.bodies[event.b].name) ||
                                             strikes(scene.bodies[event.b].name, scene.bodies[event.a].name));
           });
}

std::string stoppedFor(const Model& model, const State& state, const std::string& reason) {
    return say("{lane} stopped after t = {time}: {reason}", theLane, amountText(model, state.time, "s", 9), reason);
}

Warning ofBrokenForce(const Model& model, const State& state) {
    const std::string force = quotedName(model, Part::Force, state.health.brokenForce);
    return {say("stopped at {time}: {force} is not finite", amountText(model, state.time, "s"), force),
            stoppedFor(model, state,
                       say("the formula of the force {force} is not a finite number within the next step", force)),
            say("Look for a division by zero, or a root or logarithm of a negative number.")};
}

Warning ofBrokenRope(const Model& model, const State& state, Outcome outcome) {
    const std::string rope = quotedName(model, Part::Joint, state.health.brokenJoint);
    const std::string when = amountText(model, state.time, "s");
    const std::optional<double> struck = state.health.pulleyStruck;
    if (!struck && outcome != Outcome::RopeRunsIn) {
        return {say("stopped at {time}: {rope} leaves its pulley", when, rope),
                stoppedFor(model, state, say("within the next step, {rope} would leave a pulley", rope)),
                say("Shorten the duration, or keep each end on its own side of the pulley.")};
    }
    const std::string reason =
        struck ? say("what hangs on {rope} struck its pulley at t = {time}, and is dragged over it", rope,
                     amountText(model, *struck, "s"))
               : say("within the next step, what hangs on {rope} runs into a peg or a pulley", rope);
    return {say("stopped at {time}: {rope} has run out", when, rope), stoppedFor(model, state, reason),
            say("Shorten the duration. Over a pulley, hang it lower or put ground under the other end.")};
}

Warning ofWedged(const Model& model, Pair pair) {
    const std::string body = inQuotes(model.scene().bodies[pair.a].name);
    const std::string other = inQuotes(model.scene().bodies[pair.b].name);
    const Phrase statement =
        model.tangle()
            ? Phrase("{lane} cannot start: {body} and {other} are wedged, or too deep in each other to be moved apart")
            : Phrase("{lane} starts with {body} and {other} wedged in each other, so their forces mean nothing");
    return {say("{body} and {other} are wedged", body, other), say(statement, theLane, body, other),
            say("Make room for them, make one smaller, or switch off its Collides."), Blame::Scene};
}

Warning ofRopeCut(const Model& model, const Health::RopeCut& cut) {
    const std::string rope = quotedName(model, Part::Joint, cut.joint);
    const std::string body = inQuotes(model.scene().bodies[cut.body].name);
    const std::string when = amountText(model, cut.time, "s");
    return {say("{rope} passes through {body} at {time}", rope, body, when),
            say("{lane} lets the rope {rope} pass through {body} at t = {time}, since a rope touches only what "
                "it is led over, and the fixed discs that it catches on",
                theLane, rope, body, when),
            say("Lead the rope over that body, move it out of the way, or switch off its Collides."), Blame::Scene};
}

void addShortfall(const Model& model, const Health& health, Warning& warning) {
    const bool split = health.shortfall == Shortfall::SplitForJoints;
    const std::string when = amountText(model, health.shortfallTime, "s");
    const std::string what =
        split ? say("{lane} had no solution for its joints at t = {time}, and took shorter steps there", theLane, when)
              : say("{lane} could not solve its contacts and joints at t = {time}", theLane, when);
    if (!warning.brief.empty()) {
        warning.statement = followed(warning.statement, what);
        return;
    }
    const double share = health.worstEnergyError > 0 ? health.worstEnergyError / health.energyAtPlay : 0;
    const Phrase error = share < manyTimes ? Phrase("Its energy is off by up to {share} of the energy at play")
                                           : Phrase("Its energy is off by up to {number} times the energy at play");
    warning = {split ? say("step too long for the joints at {time}", when) : say("contacts not solved at {time}", when),
               followed(what, say(error, shareText(share)))};
}

/// An equation has no ledger, so there is something to say only if the lane could go no further.
Warning ofEquation(const Model& model, const State& state, Outcome outcome) {
    const std::string when = amountText(model, state.time, "s");
    const bool isAutomatic = model.method().isAutomatic();
    const Blame blame = isAutomatic ? Blame::Scene : Blame::Nothing;
    if (state.health.brokenUnknown >= 0) {
        const std::string name = quotedName(model, Part::Unknown, state.health.brokenUnknown);
        return {say("stopped at {time}: the rate of {name} is not finite", when, name),
                stoppedFor(model, state, say("the rate of {name} is not a finite number within the next step", name)),
                say("Look for a division by zero, or a root or logarithm of a negative number."), blame};
    }
    if (outcome == Outcome::TooManySteps) {
        return {say("gave up at {time}: steps too short", when), stoppedFor(model, state, describe(outcome)),
                isAutomatic ? say("Shorten the duration.") : say("If the equation is stiff, try the automatic lane."),
                blame};
    }
    if (isAutomatic) {
        return {say("stopped at {time}", when), stoppedFor(model, state, describe(outcome)),
                say("The solution may grow without bound there."), blame};
    }
    return {say("diverged at {time}", when),
            say("{lane} diverged after t = {time}: {reason}", theLane, amountText(model, state.time, "s", 9),
                describe(outcome)),
            {},
            blame};
}

std::optional<Warning> ofStepping(const Model& model, const State& state, Outcome outcome) {
    const Health& health = state.health;
    const Method& method = model.method();
    const bool constrained = health.touched || !model.joints().empty();
    Warning warning =
        health.offSince && (constrained || method.isAutomatic()) ? ofEnergyError(model, health) : Warning();
    if (health.shortfall != Shortfall::None) {
        addShortfall(model, health, warning);
    }
    // A method that has gone astray may fling a weight anywhere.
    const bool ofRope = health.brokenJoint >= 0 && !(health.offSince && health.worstEnergyError > health.energyAtPlay);
    const bool ofScene = outcome == Outcome::JointsLocked || outcome == Outcome::TooLarge ||
                         outcome == Outcome::ForceNotFinite || outcome == Outcome::StuckAtJump || ofRope;
    if (outcome == Outcome::ForceNotFinite && health.brokenForce >= 0) {
        warning = ofBrokenForce(model, state);
    } else if (ofRope) {
        warning = ofBrokenRope(model, state, outcome);
    } else if (ofScene) {
        const Phrase brief = outcome == Outcome::JointsLocked ? Phrase("stopped at {time}: the joints lock")
                                                              : Phrase("stopped at {time}");
        warning = {say(brief, amountText(model, state.time, "s")), stoppedFor(model, state, describe(outcome))};
    } else if (isFailure(outcome)) {
        const std::string end = say("{lane} diverged after t = {time}: {reason}", theLane,
                                    amountText(model, state.time, "s", 9), describe(outcome));
        warning = {say("diverged at {time}", amountText(model, state.time, "s")),
                   warning.brief.empty() ? end : followed(end, warning.statement)};
    }
    if (warning.brief.empty()) {
        return std::nullopt;
    }
    warning.blame = method.isAutomatic() || ofScene ? Blame::Scene : constrained ? Blame::Method : Blame::Nothing;
    if (warning.blame == Blame::Method) {
        warning.remedy = method.isAdaptive() ? say("Try a tighter tolerance, or the automatic lane.")
                                             : say("Try a smaller step, or the automatic lane.");
    } else if (method.isAutomatic() && !isFailure(outcome)) {
        warning.remedy = health.shortfall == Shortfall::Unsolved
                             ? say("Look for a body that is jammed, or for joints that nearly lock.")
                         : constrained ? say("Many bodies that strike one another at once, or very unequal masses or "
                                             "sizes, can cause this. A tighter tolerance may help.")
                         : model.hasFormulaForces()
                             ? say("Look for a typed force that grows without bound.")
                             : say("Look for bodies that fall into each other, and give them a size.");
    }
    return warning;
}

} // namespace

HealthWatch::HealthWatch(const Model& model)
    : m_model(model), m_ropes(model), m_firstPotential(model.energy(model.firstFrame()).potential),
      m_leastAtPlay(leastAtPlay(model)) {}

void HealthWatch::update(State& state, const Frame& start, const StepLog& log) const {
    Health& health = state.health;
    const bool automatic = m_model.method().isAutomatic();
    if (m_model.equations() != nullptr || m_model.replay() != nullptr ||
        (!automatic && !m_model.canCollide() && m_model.joints().empty() && m_model.switches().empty())) {
        return;
    }
    const bool touches = !state.contacts.empty() || std::ranges::count(log.events, EventKind::Impact, &Event::kind) > 0;
    health.touched = health.touched || touches || (!automatic && movedThroughSwitch(m_model, start, state));
    for (const Event& event : log.events) {
        if (!health.pulleyStruck && isOfWeightAndPulley(m_model.scene(), event)) {
            health.pulleyStruck = event.time;
        }
    }
    if (!health.ropeCut) {
        health.ropeCut = m_ropes.cutBetween(start, state);
    }
    if (log.shortfall > health.shortfall) {
        health.shortfall = log.shortfall;
        health.shortfallTime = start.time;
    }

    const Energy energy = m_model.energy(state);
    const double before = std::max(health.energyAtPlay, m_leastAtPlay);
    // A bullet's energy must not excuse a wrong swing of the pendulum that stopped it.
    const double justLost = state.ledger.impactLoss - std::exchange(health.impactLoss, state.ledger.impactLoss);
    if (!automatic && !m_model.joints().empty() && !health.afterImpact && !health.offSince &&
        justLost > tolerance::totalImpact * before && std::abs(energy.error) < tolerance::namedWarning * before) {
        health.afterImpact = {energy.potential, energy.error, state.ledger};
        health.energyAtPlay = tolerance::leastAfterImpact * before;
        health.worstEnergyError = 0;
    }
    const Health::Origin origin = health.afterImpact.value_or(Health::Origin{m_firstPotential});
    const double error = energy.error - origin.error;
    const double changed = std::max(
        {energy.kinetic, automatic ? peakBetweenRows(m_model, state) : 0, std::abs(energy.potential - origin.potential),
         std::abs(state.ledger.workIn - origin.ledger.workIn), lossesIn(state.ledger) - lossesIn(origin.ledger)});
    // What the method has made up was never at play.
    health.energyAtPlay =
        std::max({health.energyAtPlay, changed - std::max(error, 0.0), health.afterImpact ? 0 : m_leastAtPlay});
    health.worstEnergyError = std::max(health.worstEnergyError, std::abs(error));
    const double allowed = automatic ? tolerance::automaticWarning : tolerance::namedWarning;
    if (!(health.worstEnergyError > allowed * health.energyAtPlay)) {
        if (health.lastingError == 0) {
            health.offSince.reset();
        }
        return;
    }
    health.offSince = health.offSince.value_or(state.time);
    const double steps = (state.time - *health.offSince) / m_model.lane().dt;
    const double share = health.worstEnergyError / health.energyAtPlay;
    if (!automatic && share * steps > tolerance::startUpError && share * health.lastingAtPlay >= health.lastingError) {
        health.lastingError = health.worstEnergyError;
        health.lastingAtPlay = health.energyAtPlay;
    }
}

std::optional<Warning> warningOf(const Model& model, const State& state, Outcome outcome) {
    if (model.equations() != nullptr) {
        return isFailure(outcome) ? std::optional(ofEquation(model, state, outcome)) : std::nullopt;
    }
    std::optional<Warning> all = model.wedged() ? std::optional(ofWedged(model, *model.wedged())) : std::nullopt;
    const auto add = [&](const std::optional<Warning>& more) {
        if (all && more) {
            all->statement = followed(all->statement, more->statement);
        } else if (more) {
            all = more;
        }
    };
    if (outcome != Outcome::Wedged) {
        add(ofStepping(model, state, outcome));
    }
    if (state.health.ropeCut) {
        add(ofRopeCut(model, *state.health.ropeCut));
    }
    return all;
}

std::string warningText(const std::string& lane, const Warning& warning) {
    const std::string statement = replaced(warning.statement, theLane, lane.empty() ? say("The run") : lane);
    return std::string(trimmed(followed(statement, warning.remedy)));
}

} // namespace impetus::physics
