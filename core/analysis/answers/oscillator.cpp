#include "core/analysis/answers/oscillator.h"

#include "core/analysis/answers/linear_flow.h"

#include <Eigen/LU>

#include <algorithm>

namespace impetus {
namespace {

constexpr std::size_t mostOscillatingBodies = 12;
/// Of rate times span. Past it, rounding in the squarings would reach 1e-9.
constexpr double mostStiffness = 1e9;
constexpr double straightness = 1e-12;

using WideMatrix = Eigen::Matrix<long double, Eigen::Dynamic, Eigen::Dynamic>;
using WideVector = Eigen::Matrix<long double, Eigen::Dynamic, 1>;

/// A spring with its ends as fixed offsets from two bodies' centres.
struct Link {
    int a = 0;
    int b = 0;
    Vec2 offsetA;
    Vec2 offsetB;
    Vec2 direction;
    double startingLength = 0;
    double restLength = 0;
    bool keepsLine = false;

    Vec2 reach(const Frame& frame) const {
        const Vec2 anchor = b < std::ssize(frame.bodies) ? frame.bodies[b].position : Vec2{};
        return frame.bodies[a].position + offsetA - anchor - offsetB;
    }

    bool isLinearIn(const Frame& frame) const {
        const Vec2 now = reach(frame);
        const double size = startingLength + length(now) + length(frame.bodies[a].position);
        return !keepsLine ||
               (std::abs(cross(now, direction)) <= straightness * size && (restLength == 0 || dot(now, direction) > 0));
    }
};

std::optional<Link> linkOf(const Epoch& epoch, const Spring& spring) {
    const BodyTable& table = epoch.model.bodies();
    const auto offsetIn = [&](const std::vector<BodyState>& states, int body, Vec2 anchor) {
        return body == table.world() ? anchor : rotated(anchor, states[body].angle);
    };
    Link link{table.indexOf(spring.ends.a), table.indexOf(spring.ends.b)};
    link.offsetA = offsetIn(epoch.start.bodies, link.a, spring.ends.anchorA);
    link.offsetB = offsetIn(epoch.start.bodies, link.b, spring.ends.anchorB);
    link.startingLength = length(link.reach(epoch.start));
    link.direction = link.startingLength > 0 ? link.reach(epoch.start) / link.startingLength : Vec2{1, 0};
    link.restLength = spring.length.value_or(
        length(table.starts[link.a].position + offsetIn(table.starts, link.a, spring.ends.anchorA) -
               table.starts[link.b].position - offsetIn(table.starts, link.b, spring.ends.anchorB)));
    link.keepsLine = link.restLength > 0 || spring.damping > 0;

    for (const auto& [body, offset] : {std::pair(link.a, link.offsetA), std::pair(link.b, link.offsetB)}) {
        if (table.turns(body) && offset != Vec2{}) {
            const Drift turning = epoch.turning(body);
            if (turning.velocity != 0 || turning.acceleration != 0 ||
                std::abs(cross(offset, link.direction)) > straightness * length(offset)) {
                return std::nullopt;
            }
            link.keepsLine = true;
        }
    }
    return link;
}

/// d'' = acceleration + jerk t - stiffness d - damping d', where d is each body's shift in x and y since the start.
struct LinearSystem {
    WideMatrix stiffness;
    WideMatrix damping;
    WideVector acceleration;
    WideVector jerk;
    WideVector velocity;

    LinearSystem(const Epoch& epoch, const std::vector<int>& bodies) {
        const auto size = 2 * std::ssize(bodies);
        stiffness = damping = WideMatrix::Zero(size, size);
        acceleration = jerk = velocity = WideVector::Zero(size);
        for (Eigen::Index i = 0; i < size; ++i) {
            const int body = bodies[i / 2];
            const Drift drift = epoch.driftAlong(body, i % 2 == 0 ? Vec2{1, 0} : Vec2{0, 1});
            stiffness(i, i) = epoch.loads[body].pull;
            damping(i, i) = drift.rate;
            acceleration(i) = drift.acceleration - epoch.loads[body].pull * drift.position;
            jerk(i) = drift.jerk;
            velocity(i) = drift.velocity;
        }
    }

    void add(const Spring& spring, const Link& link, const std::vector<int>& bodies, const BodyTable& table) {
        const auto placeOf = [&](int body) { return 2 * (std::ranges::find(bodies, body) - bodies.begin()); };
        const std::array<long double, 2> u{link.direction.x, link.direction.y};
        for (const auto& [on, side] : {std::pair(link.a, 1), std::pair(link.b, -1)}) {
            for (int i = 0; i < 2 && table.moves(on); ++i) {
                const long double share = side / static_cast<long double>(table.masses[on]);
                const Eigen::Index row = placeOf(on) + i;
                acceleration(row) -= share * spring.stiffness * (link.startingLength - link.restLength) * u[i];
                for (const auto& [of, otherSide] : {std::pair(link.a, 1), std::pair(link.b, -1)}) {
                    for (int j = 0; j < 2 && table.moves(of); ++j) {
                        const long double shape = link.keepsLine ? u[i] * u[j] : static_cast<long double>(i == j);
                        stiffness(row, placeOf(of) + j) += share * otherSide * spring.stiffness * shape;
                        damping(row, placeOf(of) + j) += share * otherSide * spring.damping * u[i] * u[j];
                    }
                }
            }
        }
    }

    /// The coordinates that ever change. A chain along one axis has only half of them.
    std::vector<Eigen::Index> livelyCoordinates() const {
        std::vector<Eigen::Index> lively;
        for (Eigen::Index i = 0; i < velocity.size(); ++i) {
            if (velocity(i) != 0 || acceleration(i) != 0 || jerk(i) != 0) {
                lively.push_back(i);
            }
        }
        for (std::size_t next = 0; next < lively.size(); ++next) {
            for (Eigen::Index i = 0; i < velocity.size(); ++i) {
                const bool driven = stiffness(i, lively[next]) != 0 || damping(i, lively[next]) != 0;
                if (driven && std::ranges::count(lively, i) == 0) {
                    lively.push_back(i);
                }
            }
        }
        return lively;
    }

    /// Takes out of the acceleration all that a shift to equilibrium can, and returns that shift. Measured from there,
    /// a motion that dies away is no difference of large numbers.
    WideVector balance() {
        Eigen::FullPivLU<WideMatrix> factors(stiffness);
        factors.setThreshold(1e-12L);
        WideVector shift = factors.solve(acceleration);
        const long double noise = 1e-17L * (stiffness.cwiseAbs() * shift.cwiseAbs()).maxCoeff();
        acceleration -= stiffness * shift;
        for (long double& left : acceleration) {
            left = std::abs(left) <= noise ? 0 : left;
        }
        return shift;
    }

    /// For y = (d - shift, d', 1, t), over some of the coordinates.
    LinearFlow flow(const std::vector<Eigen::Index>& lively, const WideVector& shift, double rate, double span) const {
        const std::size_t count = lively.size();
        const std::size_t size = 2 * count + 2;
        std::vector<long double> matrix(size * size);
        std::vector<long double> start(size);
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t row = (count + i) * size;
            matrix[i * size + count + i] = 1;
            for (std::size_t j = 0; j < count; ++j) {
                matrix[row + j] = -stiffness(lively[i], lively[j]);
                matrix[row + count + j] = -damping(lively[i], lively[j]);
            }
            matrix[row + size - 2] = acceleration(lively[i]);
            matrix[row + size - 1] = jerk(lively[i]);
            start[i] = -shift(lively[i]);
            start[count + i] = velocity(lively[i]);
        }
        matrix[size * size - 2] = 1;
        start[size - 2] = 1;
        return {std::move(matrix), std::move(start), rate, span};
    }
};

double rowNorm(const WideMatrix& matrix) {
    return static_cast<double>(matrix.cwiseAbs().rowwise().sum().maxCoeff());
}

struct Oscillation {
    LinearFlow flow;
    std::vector<int> bodies;
    std::vector<Drift> turnings;
    std::vector<Eigen::Index> lively;
    WideVector shift;
    Frame start;

    void operator()(Frame& frame) const {
        const double t = frame.time - start.time;
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            const Drift angle = turnings[i].after(t);
            frame.bodies[bodies[i]] = {start.bodies[bodies[i]].position, angle.position, {}, angle.velocity};
        }
        const std::vector<long double> y = flow.at(t);
        for (std::size_t i = 0; i < lively.size(); ++i) {
            BodyState& state = frame.bodies[bodies[lively[i] / 2]];
            double Vec2::*const axis = lively[i] % 2 == 0 ? &Vec2::x : &Vec2::y;
            state.position.*axis = static_cast<double>(state.position.*axis + shift(lively[i]) + y[i]);
            state.velocity.*axis = static_cast<double>(y[lively.size() + i]);
        }
    }
};

double linearUntil(const Epoch& epoch, const ExactPart& part, const std::vector<Link>& links) {
    if (std::ranges::none_of(links, &Link::keepsLine)) {
        return part.validUntil;
    }
    Frame frame = epoch.start;
    const auto isLinear = [&](double t) {
        frame.time = epoch.start.time + t;
        part.write(frame);
        return std::ranges::all_of(links, [&](const Link& link) { return link.isLinearIn(frame); });
    };
    const double span = epoch.end - epoch.start.time;
    return epoch.start.time + firstFailure(isLinear, span, spacingFor(epoch.model.scene().duration, part.frequency));
}

} // namespace

std::optional<ExactPart> oscillation(const Epoch& epoch, const std::vector<int>& bodies,
                                     const std::vector<const Spring*>& springs) {
    if (bodies.size() > mostOscillatingBodies) {
        return std::nullopt;
    }
    LinearSystem system(epoch, bodies);
    std::vector<Link> links;
    for (const Spring* spring : springs) {
        const std::optional<Link> link = linkOf(epoch, *spring);
        if (!link) {
            return std::nullopt;
        }
        system.add(*spring, *link, bodies, epoch.model.bodies());
        links.push_back(*link);
    }

    ExactPart part;
    part.frequency = std::sqrt(rowNorm(system.stiffness));
    const double rate = part.frequency + rowNorm(system.damping);
    const double span = epoch.end - epoch.start.time;
    if (!(rate * span < mostStiffness)) {
        return std::nullopt;
    }
    const std::vector<Eigen::Index> lively = system.livelyCoordinates();
    // A spring too weak to matter within the span has its equilibrium absurdly far away.
    const WideVector shift = part.frequency * span > 1 ? system.balance() : WideVector::Zero(system.velocity.size());
    std::vector<Drift> turnings(bodies.size());
    std::ranges::transform(bodies, turnings.begin(), [&](int body) { return epoch.turning(body); });
    part.write = Oscillation{system.flow(lively, shift, rate, span), bodies, turnings, lively, shift, epoch.start};
    part.validUntil = linearUntil(epoch, part, links);
    return part;
}

} // namespace impetus
