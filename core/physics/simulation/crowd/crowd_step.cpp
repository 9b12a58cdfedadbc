#include "core/physics/simulation/crowd/crowd.h"

// No event ends a crowd's step. What happened within it is read from its two ends.
namespace impetus::physics {
namespace {

/// Whether a crowd is at rest, and a free step under its held impulses has left it so. Its forces then balance already.
bool staysAtRest(const Island& island, const Snapshot& start, const Rows& held, const Snapshot& freeEnd) {
    const double rest = tolerance::rest * island.pull * (freeEnd.time - start.time);
    for (std::size_t slot = 0; slot < start.bodies.size(); ++slot) {
        if (!(start.bodies.speedBound(slot) <= rest && freeEnd.bodies.speedBound(slot) <= rest)) {
            return false;
        }
    }
    // An input may have lowered the friction since those impulses were found.
    const auto isAllowed = [&](const Row& row) {
        return std::abs(row.impulse) <= held.upperBound(row) + rest * row.effectiveMass;
    };
    return !start.isOnBelt() && std::ranges::all_of(held, isAllowed) &&
           std::ranges::all_of(island.joints.motors(), [](const auto& driven) { return driven.motor.speed == 0; });
}

/// A crowd's forces are not found at an instant. They are the means over its last step.
void writeMeanForces(const StepTerms& terms, const StepImpulses& impulses, Snapshot& end) {
    const Rows& rows = impulses.whole;
    // Sweeps that stop short leave contacts slipping that would hold. Those must not fall to kinetic friction.
    // In a calm crowd, the residuals along a whole row of bodies add up.
    const double links = terms.residual.isSteady ? static_cast<double>(end.bodies.size()) : 1;
    const double doubt = tolerance::slipInResidual * links * residualOf(rows, impulses.velocities);
    terms.island.joints.writeLoads(end.bodies, rows, terms.h, end.loads);
    std::size_t i = terms.island.joints.rowCount();
    for (const std::size_t index : impulses.closed) {
        ContactPoint& point = end.points[index];
        const Row& normal = rows[i++];
        const Row& tangent = rows[i++];
        point.force = {normal.impulse / terms.h,
                       end.bodies.world().friction.isHeld ? point.force.y : tangent.impulse / terms.h};
        const bool slips = std::abs(point.velocity.y) > point.speedTolerance + (point.sticking ? doubt : 0);
        point.sticking = tangent.friction > 0 &&
                         (std::abs(tangent.impulse) < tolerance::atBound * rows.upperBound(tangent) || !slips);
        point.isMean = true;
    }
    for (const std::size_t k : impulses.rolling) {
        end.points[impulses.closed[k]].rollForce = rows[i++].impulse / terms.h;
    }
}

/// Whether a loaded contact has gone from static to a lower kinetic friction.
bool losesStaticFriction(const Snapshot& start, const Snapshot& end) {
    return !std::ranges::equal(start.points, end.points, [](const ContactPoint& before, const ContactPoint& after) {
        return !(before.sticking && !after.sticking && before.force.x > 0 && after.force.x > 0 &&
                 before.material.staticFriction > before.material.kineticFriction);
    });
}

/// The points of one pair, at one end of a step.
struct PairHold {
    explicit PairHold(std::span<const ContactPoint> points) {
        for (const ContactPoint& point : points) {
            isLoaded = isLoaded || point.force.x > 0;
            sticks = sticks || (point.force.x > 0 && point.sticking);
            parting = std::min(parting, point.velocity.x);
        }
    }

    bool isLoaded = false;
    bool sticks = false;
    double parting = INFINITY;
};

/// The share of the step after which a slip would have ended, under the forces of the start.
double shareToStop(const ContactPoint& point, const Snapshot& start, std::span<const BodyState> freeEnd) {
    const auto slipOf = [&](BodyRef body, Vec2 arm) {
        const BodyState& state = body.slot < std::ssize(freeEnd) ? freeEnd[body.slot] : start.bodies[body];
        return cross(point.geometry.normal, state.velocity + state.spin * perp(arm));
    };
    const double last =
        slipOf(point.b, point.geometry.armB) - slipOf(point.a, point.geometry.armA) + point.surfaceSpeed;
    return last * point.velocity.y < 0 ? point.velocity.y / (point.velocity.y - last) : 1;
}

/// Adds the impacts that did not bounce, and that the step's constraints have stopped.
void addLandings(const StepTerms& terms, const StepImpulses& impulses, const Snapshot& end,
                 std::vector<Event>& events) {
    const Island& island = terms.island;
    const auto bounces = std::ssize(events);
    std::size_t row = island.joints.rowCount();
    for (const std::size_t index : impulses.closed) {
        const ContactPoint& point = terms.start.points[index];
        const Vec2 impulse{impulses.whole[row].impulse, impulses.whole[row + 1].impulse};
        row += 2;
        const auto isOfPair = [&](const Event& event) { return Pair{event.a, event.b} == point.pair(); };
        if (impulse.x <= 0 || point.force.x > 0 ||
            -point.velocity.x <= island.pull * island.resolution + terms.residual.noise() ||
            std::any_of(events.begin(), events.begin() + bounces, isOfPair)) {
            continue;
        }
        if (events.empty() || !isOfPair(events.back())) {
            const double wait = std::clamp(point.geometry.gap / -point.velocity.x, 0.0, terms.h);
            events.push_back({EventKind::Impact, island.clock + terms.start.time + wait, point.a.id, point.b.id,
                              placeOf(end.bodies, end.points[index])});
        }
        events.back().impulse += impulse.x * point.geometry.normal + impulse.y * perp(point.geometry.normal);
    }
}

/// Adds the contacts that have stuck, slipped or lifted off. The free end is that of the method's own step, by slot.
void addChanges(const StepTerms& terms, std::span<const BodyState> freeEnd, const Snapshot& end,
                std::vector<Event>& events) {
    const std::vector<ContactPoint>& points = terms.start.points;
    for (std::size_t first = 0, count = 0; first < points.size(); first += count) {
        const ContactPoint& point = points[first];
        count = pointsOfPair(points, first).size();
        const PairHold before{std::span(points).subspan(first, count)};
        if (!before.isLoaded) {
            continue;
        }
        const PairHold after{std::span(end.points).subspan(first, count)};
        const auto add = [&](EventKind kind, double share) {
            events.push_back({kind, terms.island.clock + terms.start.time + share * terms.h, point.a.id, point.b.id,
                              placeOf(end.bodies, end.points[first])});
        };
        if (!after.isLoaded && after.parting > terms.residual.noise()) {
            add(EventKind::LiftOff, 0);
        } else if (after.sticks && !before.sticks) {
            add(EventKind::Stick, shareToStop(point, terms.start, freeEnd));
        } else if (after.isLoaded && !after.sticks && before.sticks) {
            add(EventKind::Slip, 0);
        }
    }
}

} // namespace

double longestForCrowd(const Island& island, const Snapshot& start) {
    double longest = island.resolution;
    const std::vector<Collider>& colliders = start.bodies.world().colliders;
    for (std::size_t slot = 0; slot < start.bodies.size(); ++slot) {
        if (const Collider& shape = colliders[start.bodies.ids()[slot]]; shape.collides) {
            longest = std::min(longest, tolerance::crowdTravel * shape.outerRadius /
                                            shape.outlineSpeed(start.bodies.states[slot]));
        }
    }
    for (const ContactPoint& point : start.points) {
        if (const double room = std::max(point.geometry.gap, 0.0) + point.size; -point.velocity.x * longest > room) {
            longest = room / -point.velocity.x;
        }
    }
    return std::max(longest, tolerance::shortestSplit * island.resolution);
}

Residual residualOfCrowd(const Method& method, const Island& island, const Snapshot& start) {
    double fastest = 0;
    double smallest = INFINITY;
    double narrowestFlat = INFINITY;
    for (std::size_t i = 0; i < start.points.size(); ++i) {
        const ContactPoint& point = start.points[i];
        fastest = std::max(fastest, std::abs(point.velocity.x) + std::abs(point.velocity.y) + point.speedTolerance);
        smallest = std::min(smallest, point.size);
        if (i > 0 && start.points[i - 1].pair() == point.pair() && point.force.x > 0) {
            narrowestFlat = std::min(narrowestFlat, point.size);
        }
    }
    const std::vector<double>& masses = start.bodies.world().table.masses;
    const auto [lightest, heaviest] =
        std::ranges::minmax(start.bodies.ids(), {}, [&](int body) { return masses[body]; });
    BoundingBox extent{start.bodies.states.front().position, start.bodies.states.front().position};
    for (const BodyState& state : start.bodies.states) {
        extent.add(state.position);
    }

    // A heavy body hides a large momentum behind a small residual among light ones.
    const double share = (method.isAdaptive() ? tolerance::adaptiveCrowdResidual : tolerance::crowdResidual) *
                         std::max(std::sqrt(masses[lightest] / masses[heaviest]), tolerance::residualOfUnequal);
    const double fall = island.pull * island.resolution;
    const double allowed = share * std::min(fastest + fall / 2, smallest / island.resolution);
    // A residual at one end of a flat contact tilts all that stands on it, so a tower needs a far smaller one. And a
    // crowd comes to rest only if the residual falls with its speeds.
    const double leverage = 1 + tolerance::towerLeverage * length(extent.high - extent.low) / narrowestFlat;
    // Sweeps to spare for that: more for a tower with few contacts, and more again for a calm crowd.
    const int spare = leverage > 1 ? 20 + 50'000 / static_cast<int>(start.points.size()) : 8;
    const int spareIfCalm = spare + 200;
    if (fastest < tolerance::calm * fall) {
        return {allowed, std::min(allowed, share * tolerance::rest * fall) / leverage, spareIfCalm, true};
    }
    return {allowed, std::min(allowed, share * fastest) / leverage, spare};
}

void ConstrainedStep::correctCrowd(StepTerms terms, Attempt& attempt) {
    Snapshot& end = attempt.end;
    if (staysAtRest(terms.island, terms.start, m_impulses.first, end)) {
        keepAtRest(terms.start, end);
        for (ContactPoint& point : end.points) {
            point.closed = point.force.x > 0 || point.touches();
        }
        return;
    }
    terms.residual = residualOfCrowd(m_method, terms.island, terms.start);
    const std::vector<BodyState> freeEnd = end.bodies.states;
    const bool bouncesEnd = bounceCrowd(terms, m_impactLaw, m_impulses, attempt);
    attempt.solved = correctPositions(terms, attempt.request.aim, m_solver, m_impulses, end) && bouncesEnd;
    if (!attempt.solved && attempt.request.aim == Aim::AlongStart) {
        return;
    }
    attempt.solved = correctVelocities(terms, m_solver, m_impulses, end) && attempt.solved;
    writeMeanForces(terms, m_impulses, end);
    free.system.keepOnSwitches(terms.island.clock + end.time, end.bodies);
    account(terms, freeEnd, attempt);
    addLandings(terms, m_impulses, end, attempt.events);
    addChanges(terms, freeEnd, end, attempt.events);
    attempt.breaksLoose = terms.residual.isSteady && terms.h > tolerance::crowdChangeTime * terms.island.resolution &&
                          losesStaticFriction(terms.start, end);
}

} // namespace impetus::physics
