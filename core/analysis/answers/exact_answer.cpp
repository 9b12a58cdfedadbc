#include "core/analysis/answers/exact_answer.h"

#include "core/analysis/answers/clearance.h"
#include "core/analysis/answers/epochs.h"
#include "core/analysis/answers/kepler.h"
#include "core/analysis/answers/oscillator.h"
#include "core/analysis/answers/plane_motion.h"
#include "core/base/text/message.h"
#include "core/scene/schema/unit_names.h"

#include <algorithm>

namespace impetus::analysis {
namespace {

constexpr std::size_t mostCollidingBodies = 24;
constexpr std::size_t mostSpringGroups = 24;
/// Of epochs times bodies.
constexpr std::size_t mostEpochWork = 40'000;
/// Of frames times bodies.
constexpr std::size_t mostDrawnStates = 400'000;

/// The closed form of a whole scene through one epoch.
struct SolvedEpoch {
    Frame start;
    double validUntil = 0;
    std::vector<ExactPart> parts;

    Frame frameAt(double time) const {
        Frame frame = start;
        frame.time = time;
        for (const ExactPart& part : parts) {
            part.write(frame);
        }
        return frame;
    }

    double frequency() const {
        return parts.empty() ? 0 : std::ranges::max_element(parts, {}, &ExactPart::frequency)->frequency;
    }
};

class EpochSolver {
public:
    explicit EpochSolver(const Epoch& epoch)
        : m_epoch(epoch), m_model(epoch.model), m_partOf(epoch.start.bodies.size(), -1), m_groundOf(m_partOf) {}

    std::optional<SolvedEpoch> solve() {
        m_solved = {m_epoch.start, m_epoch.end};
        const std::vector<SpringGroup> groups = springGroups(m_epoch);
        if (m_epoch.gravitation != 0) {
            return std::ranges::any_of(groups, &SpringGroup::isTied) ? std::nullopt : solveOrbit();
        }
        if (std::ranges::count_if(groups, [](const SpringGroup& group) { return group.isTied(); }) >
            static_cast<std::ptrdiff_t>(mostSpringGroups)) {
            return std::nullopt;
        }
        for (const SpringGroup& group : groups) {
            const int first = group.bodies.front();
            const bool free = !group.isTied() && m_epoch.loads[first].pull == 0;
            std::optional<ExactPart> part = free ? loneBody(first) : oscillation(m_epoch, group);
            if (!part) {
                return std::nullopt;
            }
            for (const int body : group.bodies) {
                m_partOf[body] = static_cast<int>(m_solved.parts.size());
            }
            m_solved.validUntil = std::min(m_solved.validUntil, part->validUntil);
            m_solved.parts.push_back(std::move(*part));
        }
        stopAtFirstTouch();
        return std::move(m_solved);
    }

private:
    std::optional<SolvedEpoch> solveOrbit() {
        std::optional<ExactPart> orbit = keplerMotion(m_epoch);
        if (!orbit) {
            return std::nullopt;
        }
        for (const int body : m_model.bodies().moving) {
            m_partOf[body] = 0;
        }
        m_solved.validUntil = std::min(m_solved.validUntil, orbit->validUntil);
        m_solved.parts.push_back(std::move(*orbit));
        stopAtFirstTouch();
        return std::move(m_solved);
    }

    std::vector<int> obstaclesOf(int body) const {
        std::vector<int> obstacles;
        for (int other = 0; m_model.canCollide() && other < std::ssize(m_partOf); ++other) {
            if (other != body && m_model.mayTouch(body, other)) {
                obstacles.push_back(other);
            }
        }
        return obstacles;
    }

    double spacing(double frequency) const { return 4 * spacingFor(m_model.scene().duration, frequency); }

    /// A body flies freely, unless it comes to a fixed polygon: then that is its plane.
    std::optional<ExactPart> loneBody(int body) {
        ExactPart flight = freeFlight(m_epoch, body);
        Frame landing = m_epoch.start;
        landing.time = m_epoch.end;
        for (const int other : obstaclesOf(body)) {
            if (m_model.bodies().moves(other) || m_model.colliders()[other].isDisc()) {
                continue;
            }
            const double touch =
                firstTouch(m_model, {body, other}, flight.write, m_epoch.start, landing.time, spacing(0));
            if (touch < landing.time) {
                landing.time = touch;
                m_groundOf[body] = other;
            }
        }
        const int ground = m_groundOf[body];
        if (ground < 0) {
            return flight;
        }
        flight.write(landing);
        flight.validUntil = landing.time;
        std::optional<ExactPart> part =
            motionOnPlane(m_epoch, body, ground, facingEdge(m_model, landing, ground, body).first);
        return part ? part : flight;
    }

    void stopAtFirstTouch() {
        for (const int body : m_model.bodies().moving) {
            for (const int other : obstaclesOf(body)) {
                if (other == m_groundOf[body] || (other < body && m_model.bodies().moves(other))) {
                    continue;
                }
                const auto write = [&](Frame& frame) {
                    m_solved.parts[m_partOf[body]].write(frame);
                    if (m_partOf[other] >= 0 && m_partOf[other] != m_partOf[body]) {
                        m_solved.parts[m_partOf[other]].write(frame);
                    }
                };
                m_solved.validUntil =
                    std::min(m_solved.validUntil, firstTouch(m_model, {body, other}, write, m_epoch.start,
                                                             m_solved.validUntil, spacing(m_solved.frequency())));
            }
        }
    }

    const Epoch& m_epoch;
    const Model& m_model;
    std::vector<int> m_partOf;
    std::vector<int> m_groundOf;
    SolvedEpoch m_solved;
};

bool mayBeExact(const Model& model) {
    const auto colliding = static_cast<std::size_t>(std::ranges::count_if(model.colliders(), &Collider::collides));
    const bool hasTrack =
        std::ranges::any_of(model.colliders(), [](const Collider& shape) { return shape.collides && shape.track; });
    for (std::size_t revision = 0; revision <= model.revisionCount(); ++revision) {
        if (model.revision(revision).world().hasBelt) {
            return false;
        }
    }
    return model.joints().empty() && !hasTrack && (!model.canCollide() || colliding <= mostCollidingBodies) &&
           model.inputs().size() * model.scene().bodies.size() <= mostEpochWork;
}

/// Even samples, closer together in a short phase and where a quick transient may follow the start. A corner has two.
std::vector<double> drawingTimes(const SolvedEpoch& epoch, double spacing) {
    std::vector<double> corners{epoch.start.time, epoch.validUntil};
    for (const ExactPart& part : epoch.parts) {
        std::ranges::copy_if(part.corners, std::back_inserter(corners), [&](double t) { return t < epoch.validUntil; });
    }
    std::ranges::sort(corners);

    std::vector<double> times;
    for (std::size_t i = 0; i + 1 < corners.size(); ++i) {
        const double length = corners[i + 1] - corners[i];
        if (length < spacing / 64 && i + 2 < corners.size()) {
            continue;
        }
        const int count = static_cast<int>(std::max(std::ceil(length / spacing), length > spacing / 4 ? 6.0 : 1.0));
        times.push_back(corners[i]);
        for (int halving = corners[i] == 0 && length > spacing ? 12 : 0; halving > 0; --halving) {
            times.push_back(std::ldexp(length / count, -halving));
        }
        for (int sample = 1; sample < count; ++sample) {
            times.push_back(corners[i] + length * sample / count);
        }
        times.push_back(i + 2 < corners.size() ? std::nextafter(corners[i + 1], 0.0) : corners[i + 1]);
    }
    return times;
}

std::vector<Frame> drawnFrames(const Model& model, const std::vector<SolvedEpoch>& epochs, const StopToken& stop) {
    const double horizon = epochs.back().validUntil;
    const double widest = horizon * static_cast<double>(model.scene().bodies.size()) / mostDrawnStates;
    std::vector<Frame> frames;
    for (const SolvedEpoch& epoch : epochs) {
        for (const double time : drawingTimes(epoch, std::max(widest, spacingFor(horizon, epoch.frequency())))) {
            if (!stop.isRequested()) {
                frames.push_back(epoch.frameAt(time));
            }
        }
    }
    // A flick at t = 0, or a wheel that grips at once, is a jump from the scene as written.
    if (!frames.empty()) {
        frames.insert(frames.begin(), frames.front())->bodies = model.firstFrame().bodies;
    }
    return frames;
}

} // namespace

Answer exactAnswer(const std::shared_ptr<const Model>& model, const StopToken& stop) {
    Answer answer{.model = model};
    if (!mayBeExact(*model)) {
        return answer;
    }
    const double duration = model->scene().duration;
    auto epochs = std::make_shared<std::vector<SolvedEpoch>>();
    for (Frame frame = model->firstFrame(); frame.time < duration && !stop.isRequested();) {
        const std::optional<Epoch> epoch = epochFrom(*model, std::move(frame));
        std::optional<SolvedEpoch> solved = epoch ? EpochSolver(*epoch).solve() : std::nullopt;
        if (!solved || solved->validUntil <= solved->start.time) {
            break;
        }
        epochs->push_back(std::move(*solved));
        if (epochs->back().validUntil < epoch->end) {
            break;
        }
        frame = epochs->back().frameAt(epoch->end);
    }
    if (epochs->empty()) {
        return answer;
    }

    answer.kind = AnswerKind::Exact;
    answer.horizon = epochs->back().validUntil;
    if (answer.horizon < duration) {
        answer.note = say("The exact solution holds only up to {time}.",
                          amountText(model->scene().view.figure.units, answer.horizon, "s"));
    }
    answer.frameAt = [epochs, horizon = answer.horizon](double time) {
        const auto next = std::ranges::upper_bound(epochs->begin() + 1, epochs->end(), time, {},
                                                   [](const SolvedEpoch& epoch) { return epoch.start.time; });
        return (next - 1)->frameAt(std::clamp(time, 0.0, horizon));
    };
    answer.frames = drawnFrames(*model, *epochs, stop);
    return answer;
}

} // namespace impetus::analysis
