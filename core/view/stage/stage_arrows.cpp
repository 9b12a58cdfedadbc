#include "core/view/stage/stage_arrows.h"

#include "core/physics/simulation/free_body.h"
#include "core/view/stage/free_body_drawing.h"

#include <algorithm>

namespace impetus::view {
namespace {

double velocityLength(Vec2 view, const Theme& theme) {
    return std::min({70 * theme.scale, 0.2 * view.x, 0.45 * view.y});
}

/// A brief spike may run off the view; it must not shrink every other arrow to nothing.
double fullForceOf(std::vector<double> largest) {
    std::erase(largest, 0.0);
    std::ranges::sort(largest);
    return largest.empty() ? 0 : std::min(largest.back(), 3 * largest[largest.size() * 9 / 10]);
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

} // namespace

StageArrows::StageArrows(const Results& results, std::span<const Scenery> lanes, const StageOptions& options,
                         double topSpeed, const Origin& origin)
    : m_options(options), m_velocities{options.velocities ? topSpeed : 0} {
    const std::size_t gaps = results.scene.bodies.size() > 200 ? 4 : 32;
    std::vector<double> largestForces;
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
        const Recording& recording = *results.lanes[lane].recording;
        for (std::size_t i = 0; i <= (recording.diverged() ? 0 : gaps); ++i) {
            // Evenly in time: an adaptive lane's frames crowd around a spike.
            const double share = static_cast<double>(i) / static_cast<double>(gaps);
            const Frame& frame = recording.frame(recording.indexAt(share * recording.endTime()));
            const Vec2 zero = origin(lane, frame.time);
            for (const int body : bodiesWithVelocities(lanes[lane])) {
                m_velocities.sample.push_back({frame.bodies[body].position - zero, frame.bodies[body].velocity});
            }
            if (options.freeBody) {
                double& largest = largestForces.emplace_back();
                for (const AppliedForce& applied : forcesOn(*results.lanes[lane].model, frame, options.body)) {
                    m_forces.sample.push_back({applied.point - zero, applied.force});
                    largest = std::max(largest, length(applied.force));
                }
            }
        }
        if (options.freeBody) {
            m_largestImpulse = std::max(m_largestImpulse, largestImpulseOn(recording, options.body));
            m_radius = lanes[lane].outlines[options.body].radius;
        }
    }
    m_forces.full = fullForceOf(std::move(largestForces));
}

Margins StageArrows::overhang(const Bounds& bounds, Vec2 view, double pixelsPerMetre, const Theme& theme) const {
    return m_velocities.overhang(bounds, pixelsPerMetre, velocityLength(view, theme)) |
           m_forces.overhang(bounds, pixelsPerMetre, forceLength(view, pixelsPerMetre, theme));
}

void StageArrows::draw(const Canvas& canvas, const Rect& room, const Subject& subject, LabelLayout& labels) const {
    const Camera& camera = canvas.camera;
    const double full =
        m_velocities.lengthWithin(room, camera, subject.origin, velocityLength(camera.view.size(), canvas.theme));
    for (const int body : m_velocities.full > 0 ? bodiesWithVelocities(subject.scenery) : std::vector<int>()) {
        const BodyState& state = subject.frame.bodies[body];
        // In a free-body diagram it stands aside: it is no force, and the forces would hide it.
        const Vec2 from = m_options.freeBody
                              ? besideBody(canvas, subject.scenery.outlines[body], state, state.velocity, 0)
                              : canvas.at(state.position);
        const Line arrow{from, from + full * onScreen(state.velocity / m_velocities.full)};
        if (const auto visible = canvas.clipped(arrow); visible && canvas.shows(from)) {
            canvas.arrow(arrow.from, arrow.to, subject.colourOf(body), 2.5);
            labels.avoid(*visible);
            if (m_options.freeBody && subject.labelled && visible->length() > 2) {
                const Vec2 aside = from - canvas.at(state.position);
                labels.add({visible->pointAt(0.5), aside / length(aside),
                            subject.scenery.amount(length(state.velocity), "m/s"), subject.colourOf(body)});
            }
        }
    }
    if (m_options.freeBody) {
        const double wanted = forceLength(camera.view.size(), camera.pixelsPerMetre, canvas.theme);
        const FreeBodyLook look{m_forces.full,
                                m_largestImpulse,
                                m_forces.lengthWithin(room, camera, subject.origin, wanted),
                                subject.colourOf(m_options.body),
                                subject.labelled,
                                m_options.netForce};
        drawFreeBody(canvas, subject.lane, subject.scenery.outlines[m_options.body], subject.frame, m_options.body,
                     look, labels);
    }
}

std::vector<int> StageArrows::bodiesWithVelocities(const Scenery& scenery) const {
    return scenery.markedBodies(m_options.follow || m_options.freeBody ? 1 : 8, m_options.body);
}

/// Arrows from the middle of a large body must reach out of it.
double StageArrows::forceLength(Vec2 view, double pixelsPerMetre, const Theme& theme) const {
    return std::min(80 * theme.scale + m_radius * pixelsPerMetre, 0.35 * std::min(view.x, view.y));
}

} // namespace impetus::view
