#include "core/physics/simulation/step/switch_balance.h"

#include "core/physics/forces/switched_force.h"
#include "core/physics/simulation/step/body_system.h"

namespace impetus::physics {

SwitchBalance::SwitchBalance(const Model& model, BodySystem& system, const StopToken& stop)
    : m_model(model), m_system(system), m_sides(model.switches().size()), m_solver(stop) {}

void SwitchBalance::begin(const Island& island, const Snapshot& start) {
    m_held.clear();
    m_constrained.clear();
    for (const SwitchState& state : start.switches) {
        m_sides[state.id] = state;
        if (state.isHeld) {
            m_held.push_back({state.id});
        }
    }
    for (const Force* force : island.forces) {
        if (const auto* switched = holdsAny() ? dynamic_cast<const SwitchedForce*>(force) : nullptr) {
            std::vector<int> ids;
            switched->addSwitches(start.bodies.ids(), ids);
            for (const int id : ids) {
                if (m_sides[id].isHeld) {
                    std::ranges::lower_bound(m_held, id, {}, &Held::id)->forces.push_back(force);
                }
            }
        }
    }
    m_strainedAt = INFINITY;
    m_swing = 0;
    m_joints = &island.joints;
    m_bodies = start.bodies;
    m_slack.clear();
    for (const JointSet::Member& member : m_joints->members()) {
        if (member.isLimit() && start.loads[&member - m_joints->members().data()].multipliers[0] == 0) {
            m_slack.push_back(member.firstEquation);
        }
    }

    Twists held;
    m_bodies.weigh(held);
    for (const JointSet::DrivenJoint& driven : m_joints->motors()) {
        held.apply(m_joints->rowOf(driven, m_bodies), start.loads[driven.member].drive);
    }
    m_contactRows.clear();
    m_contactBiases.clear();
    m_normalCount = 0;
    for (const ContactPoint& point : start.points) {
        if (point.force.x > 0) {
            Rows rows;
            addRows(point, 0, held, rows);
            addRollingRow(point, 0, held, rows);
            held.apply(rows[1], point.force.y);
            held.apply(rows[2], point.rollForce);
            const Vec2 bias = biasOf(m_bodies, point);
            const auto place = static_cast<std::ptrdiff_t>(m_normalCount++);
            m_contactRows.insert(m_contactRows.begin() + place, rows[0]);
            m_contactBiases.insert(m_contactBiases.begin() + place, bias.x);
            if (point.sticking) {
                m_contactRows.push_back(rows[1]);
                m_contactBiases.push_back(bias.y);
            }
        }
    }
    m_heldForces.resize(m_system.coordinates());
    m_system.writeTwists(held, m_heldForces.data());
}

SwitchBalance::Lead SwitchBalance::leadOf(int id, double t, const Vector& y) {
    const SwitchLaw& law = m_model.switches()[id];
    const Motion motion = m_system.motionOf(t, y);
    Lead lead{law.leadAt(motion)};
    Vector gradient = Vector::Zero(m_system.coordinates());
    const bool isOfVelocity = law.order == SwitchLaw::OfVelocity;
    law.rates.run([&](int input) { return law.inputs->read(input, motion); },
                  [&](std::size_t output, double value) {
                      if (output < 2) {
                          (output == 0 ? lead.rate : lead.offset) = value;
                          return;
                      }
                      const auto [body, index] = law.inputs->coordinates[law.slopeInputs[output - 2]];
                      if (index < 0) {
                          lead.rateByTime = value;
                      } else if (const int place = m_system.placeOf(body, index % 3);
                                 place >= 0 && (index >= 3) == isOfVelocity && std::isfinite(value)) {
                          gradient[place] = value;
                      }
                  });
    if (isOfVelocity) {
        lead.offset = lead.rate;
    }
    // Contacts keep their rows through a step, so the same gradient has the same answer. Joints do not.
    auto& [known, part] = m_constrained[id];
    if (!m_joints->empty() || known.size() != gradient.size() || known != gradient) {
        part = {};
        constrain(gradient, y, part);
        known = std::move(gradient);
    }
    lead.offset += part.offset;
    lead.weights = part.weights;
    lead.response = part.response;
    lead.yield = part.yield;
    return lead;
}

void SwitchBalance::constrain(const Vector& gradient, const Vector& y, Lead& lead) {
    const auto inverseMasses = Eigen::ArrayXd::Map(m_system.accumulator().inverseMasses().data(), gradient.size());
    const Vector free = gradient.array() * inverseMasses;
    lead.response = free;
    lead.yield = gradient.dot(free);
    lead.weights = gradient;
    if (m_joints->empty() && m_contactRows.empty()) {
        return;
    }
    m_system.unpack(y, m_bodies.states);
    const double leastYield = tolerance::force * lead.yield;
    double bends = 0;
    // A wheel that grips rolls along w. If gripping allows no w at all, the switch shares the load with the friction.
    for (const std::size_t contactRows : {m_contactRows.size(), m_normalCount}) {
        Twists twists;
        m_bodies.weigh(twists);
        m_system.readTwists(free.data(), twists);
        std::vector<JointEquation> equations;
        Rows rows;
        m_joints->beginRows(m_bodies, twists, equations, rows);
        rows.insert(rows.end(), m_contactRows.begin(),
                    m_contactRows.begin() + static_cast<std::ptrdiff_t>(contactRows));
        for (Row& row : rows) {
            row = {.a = row.a, .b = row.b, .effectiveMass = row.effectiveMass};
        }
        m_joints->dropRedundant(rows);
        for (const std::size_t i : m_slack) {
            rows[i].limitTo(0);
        }
        // Solving twice takes out what the solver adds for redundant rows.
        m_solver.solveExactly(rows, twists);
        m_solver.solveExactly(rows, twists);
        m_system.writeTwists(twists, lead.response.data());
        lead.yield = gradient.dot(lead.response);
        bends = 0;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            bends +=
                rows[i].impulse * (i < equations.size() ? equations[i].bias : m_contactBiases[i - equations.size()]);
        }
        if (lead.yield > leastYield) {
            break;
        }
    }
    if (lead.yield <= leastYield) {
        lead.response.setZero();
        lead.yield = 0;
    }
    lead.weights = lead.response.array() / inverseMasses;
    lead.offset += bends + lead.weights.dot(m_heldForces);
}

void SwitchBalance::findColumn(double t, const Vector& y, Held& held) {
    const int n = m_system.coordinates();
    const Accumulator& accumulator = m_system.accumulator();
    held.column.setZero(y.size());
    double& side = m_sides[held.id].side;
    const double present = side;
    // Half of what the upper side gives, less half of what the lower does.
    for (const double branch : {-1.0, 1.0}) {
        side = branch;
        held.column = -held.column;
        Loads loads(accumulator.places().data(), held.column.data() + n);
        for (const Force* force : held.forces) {
            force->addLoads(m_system.motionOf(t, y), loads);
        }
        System::q(held.column) += Eigen::Vector2d(loads.dissipated, loads.supplied);
    }
    side = present;
    held.column /= 2;
    m_system.v(held.column).array() *= Eigen::ArrayXd::Map(accumulator.inverseMasses().data(), n);
}

void SwitchBalance::correct(double t, const Vector& y, Vector& f) {
    for (Held& held : m_held) {
        findColumn(t, y, held);
        held.lead = leadOf(held.id, t, y);
        held.change = 0;
        held.drive = held.lead.driveIn(f);
        held.noise = tolerance::force *
                     (std::abs(held.lead.offset) +
                      held.lead.weights.cwiseAbs().dot(m_system.v(f).cwiseAbs() + m_system.v(held.column).cwiseAbs()));
    }
    const auto count = std::ssize(m_held);
    m_couplings.resize(count, count);
    for (int i = 0; i < count; ++i) {
        for (int k = 0; k < count; ++k) {
            m_couplings(i, k) = m_held[i].lead.weights.dot(m_system.v(m_held[k].column));
        }
    }
    solveSides();
    for (const Held& held : m_held) {
        f += held.change * held.column;
        const Held* across = heldAcross(held);
        const double room = 1 - std::hypot(m_sides[held.id].side, across != nullptr ? m_sides[across->id].side : 0);
        m_swing = std::max(m_swing, std::abs(held.change) / std::max(room, tolerance::leastRoomOnSwitch));
        if (room > tolerance::rounding && std::abs(held.drive) > held.noise) {
            m_strainedAt = std::min(m_strainedAt, t);
        }
    }
}

double SwitchBalance::pullAt(int place) const {
    double sum = 0;
    for (const Held& held : m_held) {
        sum += held.column.size() > 0 ? held.column.segment(m_system.coordinates() + place, 2).norm() : 0;
    }
    return sum;
}

void SwitchBalance::shift(std::size_t index, double change) {
    Held& held = m_held[index];
    const double side = m_sides[held.id].side;
    const double moved = std::clamp(held.change + change, -1 - side, 1 - side) - held.change;
    held.change += moved;
    for (int i = 0; i < std::ssize(m_held); ++i) {
        m_held[i].drive += m_couplings(i, static_cast<int>(index)) * moved;
    }
}

/// A sweep of Gauss-Seidel finds which sides are at their bounds, and is the answer unless they act on one another.
/// The others are then solved for together, as far as the first bound that is met.
void SwitchBalance::solveSides() {
    constexpr int mostRounds = 50;
    for (int round = 0; round < mostRounds; ++round) {
        double largest = 0;
        for (int i = 0; i < std::ssize(m_held); ++i) {
            const Held* across = heldAcross(m_held[i]);
            if (const double before = m_held[i].change; across == nullptr && m_couplings(i, i) < 0) {
                shift(i, -m_held[i].drive / m_couplings(i, i));
                largest = std::max(largest, std::abs(m_held[i].change - before));
            } else if (across != nullptr && across > &m_held[i]) {
                largest = std::max(largest, solveDirection(i, static_cast<int>(across - m_held.data())));
            }
        }
        if (!(largest > tolerance::roundingOfSum)) {
            return;
        }
        if (round > 0 && round + 1 < mostRounds) {
            factorFree();
            std::vector<double> changes;
            changes.reserve(m_free.size());
            for (const std::size_t i : m_free) {
                changes.push_back(-m_held[i].drive / m_couplings(static_cast<int>(i), static_cast<int>(i)));
            }
            m_freeSolver.solve(changes);
            double share = 1;
            for (std::size_t k = 0; k < m_free.size(); ++k) {
                const Held& held = m_held[m_free[k]];
                const double room = 1 - signOf(changes[k]) * (m_sides[held.id].side + held.change);
                share = std::isfinite(changes[k]) ? std::min(share, room / std::abs(changes[k])) : 0;
            }
            if (share > 0) {
                for (std::size_t k = 0; k < m_free.size(); ++k) {
                    shift(m_free[k], share * changes[k]);
                }
            }
        }
    }
}

const SwitchBalance::Held* SwitchBalance::heldAcross(const Held& held) const {
    const int id = m_model.switches()[held.id].across;
    const auto found = std::ranges::lower_bound(m_held, id, {}, &Held::id);
    return found != m_held.end() && found->id == id && id != held.id ? &*found : nullptr;
}

/// The two parts s of a direction lie within a circle. With A the negative of their couplings, and r the drives at
/// s = 0, they solve (A + λ) s = r for the least λ ≥ 0 that allows it. So a body that slips goes along s.
double SwitchBalance::solveDirection(int i, int k) {
    const Vec2 present{m_sides[m_held[i].id].side + m_held[i].change, m_sides[m_held[k].id].side + m_held[k].change};
    const Vec2 first{-m_couplings(i, i), -m_couplings(i, k)};
    const Vec2 second{-m_couplings(k, i), -m_couplings(k, k)};
    const Vec2 r{m_held[i].drive + dot(first, present), m_held[k].drive + dot(second, present)};
    const auto sidesAt = [&](double lambda) {
        const Vec2 top = first + Vec2{lambda, 0};
        const Vec2 bottom = second + Vec2{0, lambda};
        return Vec2{bottom.y * r.x - top.y * r.y, top.x * r.y - bottom.x * r.x} / cross(top, bottom);
    };
    constexpr double singular = 1e-8;
    Vec2 sides;
    if (const Vec2 way = length(first) > length(second) ? first : second;
        std::abs(cross(first, second)) <= singular * dot(way, way)) {
        // On a slope or a rod the body could slide only one way, and friction acts along that.
        const Vec2 response{dot(first, way), dot(second, way)};
        sides = way == Vec2() ? way : dot(r, response) / dot(response, response) * way;
    } else if (sides = sidesAt(0); length(sides) > 1) {
        double low = 0;
        double high = length(r);
        for (int halving = 0; halving < std::numeric_limits<double>::digits - 1; ++halving) {
            const double middle = (low + high) / 2;
            (length(sidesAt(middle)) > 1 ? low : high) = middle;
        }
        sides = sidesAt(low);
    }
    sides = sides / std::max(1.0, length(sides));
    shift(i, sides.x - present.x);
    shift(k, sides.y - present.y);
    return length(sides - present);
}

void SwitchBalance::factorFree() {
    m_free.clear();
    for (int i = 0; i < std::ssize(m_held); ++i) {
        const auto sideOf = [&](const Held* held) {
            return held != nullptr ? m_sides[held->id].side + held->change : 0;
        };
        if (m_couplings(i, i) < 0 &&
            std::hypot(sideOf(&m_held[i]), sideOf(heldAcross(m_held[i]))) < 1 - tolerance::rounding) {
            m_free.push_back(i);
        }
    }
    std::vector<Entry> entries;
    for (int row = 0; row < std::ssize(m_free); ++row) {
        const int i = static_cast<int>(m_free[row]);
        entries.push_back({row, row, tolerance::redundantPivot});
        for (int column = 0; column < std::ssize(m_free); ++column) {
            if (const double coupling = m_couplings(i, static_cast<int>(m_free[column])); coupling != 0) {
                entries.push_back({row, column, coupling / m_couplings(i, i)});
            }
        }
    }
    m_freeSolver.factor(static_cast<int>(m_free.size()), entries);
}

void SwitchBalance::correct(std::vector<Entry>& entries) {
    factorFree();
    if (m_free.empty()) {
        return;
    }
    const int n = m_system.coordinates();
    Eigen::MatrixXd changes = Eigen::MatrixXd::Zero(std::ssize(m_free), n);
    for (int k = 0; k < std::ssize(m_free); ++k) {
        const int i = static_cast<int>(m_free[k]);
        for (const auto& [row, column, value] : entries) {
            changes(k, column) -= m_held[i].lead.weights[row] * value / m_couplings(i, i);
        }
    }
    for (int column = 0; column < n; ++column) {
        m_freeSolver.solve({changes.col(column).data(), m_free.size()});
        for (int k = 0; k < std::ssize(m_free); ++k) {
            if (changes(k, column) != 0) {
                for (int row = 0; row < n; ++row) {
                    if (const double value = m_held[m_free[k]].column[n + row]; value != 0) {
                        append(entries, {row, column, value * changes(k, column)});
                    }
                }
            }
        }
    }
}

double SwitchBalance::adopt(std::span<SwitchState> states, bool mayLetGo) {
    double largest = 0;
    for (const Held& held : m_held) {
        SwitchState& state = *std::ranges::lower_bound(states, held.id, {}, &SwitchState::id);
        state.side += held.change;
        if (std::abs(state.side) > 1 - tolerance::rounding) {
            state.side = signOf(state.side);
        }
        largest = std::max(largest, std::abs(held.change));
        if (mayLetGo && std::abs(held.drive) > held.noise) {
            state.isHeld = false;
            // The two parts of a direction keep their shares.
            if (heldAcross(held) == nullptr || !(state.side * held.drive > 0)) {
                state.side = signOf(held.drive);
            }
            largest = 2;
        }
    }
    return largest;
}

void SwitchBalance::project(double t, Vector& y) {
    for (const Held& held : m_held) {
        if (const Lead lead = leadOf(held.id, t, y); lead.yield > 0 && std::isfinite(lead.value + lead.rate)) {
            const bool isOfPlace = m_model.switches()[held.id].order == SwitchLaw::OfPlace;
            m_system.v(y) -= (isOfPlace ? lead.rate : lead.value) / lead.yield * lead.response;
            if (isOfPlace) {
                m_system.x(y) -= lead.value / lead.yield * lead.response;
            }
        }
    }
}

} // namespace impetus::physics
