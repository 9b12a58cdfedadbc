#include "core/view/stage/stage_arrows.h"

#include "core/edit/forces.h"
#include "core/scene/types/geometry.h"
#include "core/view/drawing/numbers.h"
#include "core/view/stage/body_drawing.h"
#include "core/view/stage/free_body_drawing.h"
#include "core/view/stage/picture.h"

#include <algorithm>

namespace impetus::view {
namespace {

double velocityLength(Vec2 view, const Theme& theme) {
    return std::min({70 * theme.scale, 0.2 * view.x, 0.45 * view.y});
}

/// From the largest at each instant. A spike must not shrink every other arrow to nothing.
double usualSizeOf(std::vector<double> largest) {
    std::erase(largest, 0.0);
    std::ranges::sort(largest);
    return largest.empty() ? 0 : std::min(largest.back(), 1.4 * largest[largest.size() * 7 / 10]);
}

double largestImpulseOn(const Recording& recording, int body) {
    double largest = 0;
    for (const Event& event : recording.events()) {
        if (event.kind == EventKind::Impact && (event.a == body || event.b == body)) {
            largest = std::max(largest, length(event.impulse));
        }
    }
    return largest;
}

/// Zero where the forces balance to round-off.
Vec2 accelerationSeen(const Model& model, const Viewpoint& seenFrom, const Frame& frame, int body) {
    double gross = 0;
    for (const AppliedForce& applied : forcesOn(model, frame, body)) {
        gross += model.bodies().inverseMasses[body] * length(applied.force);
    }
    const Vec2 acceleration = seenFrom.accelerationIn(frame, body) - seenFrom.accelerationIn(frame);
    return length(acceleration) > 1e-6 * gross ? acceleration : Vec2();
}

/// The view's own, or else along the surface that a body is on, or else level.
Vec2 componentAxisOf(const View& view, const Frame& frame, int body) {
    const auto contact =
        std::ranges::find_if(frame.contacts, [body](const Contact& one) { return one.a == body || one.b == body; });
    return view.componentAngle || contact == frame.contacts.end() ? rotated({1, 0}, view.componentAngle.value_or(0))
                                                                  : perp(contact->normal);
}

} // namespace

StageArrows::StageArrows(const Results& results, std::span<const Scenery> lanes, const StageOptions& options,
                         double topSpeed, const Origin& origin)
    : m_options(options), m_velocities{options.velocities ? topSpeed : 0} {
    for (const SceneForce& force : results.scene.forces) {
        m_isDriver.push_back(
            options.captions && options.velocities &&
            (std::holds_alternative<Push>(force.law) ||
             (isDriven(force) && !followsMotion(force) && traitsOf(force.law).kind == ForceKind::Push)));
    }
    const std::size_t gaps = results.scene.bodies.size() > 200 ? 4 : 32;
    std::vector<double> largestForces;
    std::vector<double> largestAccelerations;
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
        const Recording& recording = *results.lanes[lane].recording;
        const Model& model = *results.lanes[lane].model;
        const Viewpoint seenFrom(model);
        for (std::size_t i = 0; i <= (recording.diverged() ? 0 : gaps); ++i) {
            // Evenly in time: an adaptive lane's frames crowd around a spike.
            const double share = static_cast<double>(i) / static_cast<double>(gaps);
            const Frame& frame = recording.frame(recording.indexAt(share * recording.endTime()));
            const Vec2 zero = origin(lane, frame.time);
            for (const int body : bodiesWithVelocities(lanes[lane])) {
                const Vec2 place = frame.bodies[body].position - zero;
                m_velocities.sample.push_back({place, frame.bodies[body].velocity - seenFrom.velocityIn(frame)});
                if (options.acceleration) {
                    m_accelerations.sample.push_back({place, accelerationSeen(model, seenFrom, frame, body)});
                    largestAccelerations.push_back(length(m_accelerations.sample.back().vector));
                }
            }
            double& largest = largestForces.emplace_back();
            for (const int body : bodiesWithForces(lanes[lane])) {
                for (const AppliedForce& applied : forcesShown(model, frame, body)) {
                    // A hand stands behind what it pushes.
                    m_forces.sample.push_back(
                        {applied.point - zero, options.freeBody ? applied.force : -applied.force});
                    largest = std::max(largest, length(applied.force));
                }
            }
        }
        for (const int body : options.freeBody ? bodiesWithForces(lanes[lane]) : std::vector<int>()) {
            m_largestImpulse = std::max(m_largestImpulse, largestImpulseOn(recording, body));
            m_radius = std::max(m_radius, innerRadius(model.scene().bodies[body].shape));
        }
    }
    m_forces.full = usualSizeOf(std::move(largestForces));
    m_accelerations.full = usualSizeOf(std::move(largestAccelerations));
}

Margins StageArrows::overhang(const Bounds& bounds, Vec2 view, double pixelsPerMetre, const Theme& theme) const {
    return m_velocities.overhang(bounds, pixelsPerMetre, velocityLength(view, theme)) |
           m_accelerations.overhang(bounds, pixelsPerMetre, velocityLength(view, theme)) |
           m_forces.overhang(bounds, pixelsPerMetre,
                             m_options.freeBody ? forceLength(view, pixelsPerMetre, theme)
                                                : std::min(95 * theme.scale, 0.2 * view.x));
}

void StageArrows::draw(const Canvas& canvas, const Rect& room, const Subject& subject, LabelLayout& labels) const {
    const Camera& camera = canvas.camera;
    if (!m_options.freeBody) {
        drawPushes(canvas, subject, labels);
    } else if (!subject.isVeiled) {
        const double wanted = forceLength(camera.view.size(), camera.pixelsPerMetre, canvas.theme);
        for (const int body : bodiesWithForces(subject.scenery)) {
            FreeBodyLook look{
                m_forces.full,          m_largestImpulse, m_forces.lengthWithin(room, camera, subject.origin, wanted),
                subject.colourOf(body), subject.labelled, m_options.netForce,
                m_options.leverArms};
            if (m_options.components) {
                look.resolvedAlong = componentAxisOf(subject.lane.model->scene().view, subject.frame, body);
            }
            drawFreeBody(canvas, subject.lane, subject.scenery.outlines[body], subject.frame, body, look, labels);
        }
    }
    drawMotion(canvas, room, subject, labels);
}

void StageArrows::drawMotion(const Canvas& canvas, const Rect& room, const Subject& subject,
                             LabelLayout& labels) const {
    const Model& model = *subject.lane.model;
    const Viewpoint seenFrom(model);
    const auto penOf = [&](ArrowKind kind, const ArrowScale& scale) {
        const double wanted = velocityLength(canvas.camera.view.size(), canvas.theme);
        return ArrowPen{canvas, labels,     colourOf(kind, canvas.theme),
                        2.8,    scale.full, scale.lengthWithin(room, canvas.camera, subject.origin, wanted)};
    };
    const ArrowPen velocities = penOf(ArrowKind::Velocity, m_velocities);
    const ArrowPen accelerations = penOf(ArrowKind::Acceleration, m_accelerations);
    // Where there are arrows of several kinds, each says which it is.
    const bool isLabelled = subject.labelled && (m_options.freeBody || m_options.acceleration);
    for (const int body : bodiesWithVelocities(subject.scenery)) {
        const BodyState& state = subject.frame.bodies[body];
        const auto startOf = [&](Vec2 vector, int place) {
            return besideBody(canvas, subject.scenery.outlines[body], state, vector, place);
        };
        const Vec2 velocity = state.velocity - seenFrom.velocityIn(subject.frame);
        const auto speedText = [&](double speed) {
            return subject.labelled ? subject.scenery.amount(speed, "m/s") : std::string();
        };
        // In a free-body diagram it stands aside: it is no force, and the forces would hide it.
        if (const Vec2 from = m_options.freeBody ? startOf(velocity, 0) : canvas.at(state.position);
            canvas.shows(from)) {
            velocities.draw(from, velocity, isLabelled ? speedText(length(velocity)) : "");
            if (m_options.components && !m_options.freeBody) {
                velocities.resolve(from, velocity, componentAxisOf(model.scene().view, subject.frame, body), speedText);
            }
        }
        if (m_options.acceleration && !subject.isVeiled && canvas.shows(canvas.at(state.position))) {
            const Vec2 acceleration = accelerationSeen(model, seenFrom, subject.frame, body);
            accelerations.draw(startOf(acceleration, 1), acceleration,
                               isLabelled ? subject.scenery.amount(length(acceleration), "m/s²") : "");
        }
    }
}

/// A hand, with its arrow up against the body.
void StageArrows::drawPushes(const Canvas& canvas, const Subject& subject, LabelLayout& labels) const {
    const ArrowPen pen{canvas, labels, colourOf(ArrowKind::Force, canvas.theme), 2.8, m_forces.full, canvas.px(36)};
    for (const int body : bodiesWithForces(subject.scenery)) {
        const Scenery::Outline& outline = subject.scenery.outlines[body];
        const BodyState& state = subject.frame.bodies[body];
        for (const AppliedForce& push : forcesShown(*subject.lane.model, subject.frame, body)) {
            if (!pen.shows(push.force)) {
                continue;
            }
            const Vec2 along = push.force / length(push.force);
            const double arrow = pen.fullLength * std::min(length(push.force) / pen.full, 1.0);
            const Vec2 tail =
                canvas.at(state.position) - (reachOfBody(canvas, outline, state, -along) + arrow) * onScreen(along);
            pen.draw(tail, std::min(length(push.force), pen.full) * along);
            Picture::named("hand")->draw(canvas, tail - canvas.px(20) * onScreen(along), onScreen(along),
                                         {canvas.theme.mutedText, canvas.theme.surface});
        }
    }
}

std::vector<int> StageArrows::bodiesWithVelocities(const Scenery& scenery) const {
    return scenery.markedBodies(m_options.follow || (m_options.freeBody && !m_options.allBodies) ? 1 : 8,
                                m_options.body);
}

std::vector<int> StageArrows::bodiesWithForces(const Scenery& scenery) const {
    if (m_options.freeBody) {
        return scenery.markedBodies(m_options.allBodies ? 4 : 1, m_options.body);
    }
    return std::ranges::count(m_isDriver, true) > 0 ? scenery.markedBodies(8, m_options.body) : std::vector<int>();
}

std::vector<AppliedForce> StageArrows::forcesShown(const Model& model, const Frame& frame, int body) const {
    std::vector<AppliedForce> forces = forcesOn(model, frame, body);
    std::erase_if(forces, [&](const AppliedForce& applied) {
        return !m_options.freeBody && !(applied.source.part == Part::Force && m_isDriver[applied.source.index]);
    });
    return forces;
}

/// Arrows from the middle of a large body must reach out of it.
double StageArrows::forceLength(Vec2 view, double pixelsPerMetre, const Theme& theme) const {
    return std::min(80 * theme.scale + m_radius * pixelsPerMetre, 0.35 * std::min(view.x, view.y));
}

} // namespace impetus::view
