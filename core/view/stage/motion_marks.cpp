#include "core/view/stage/motion_marks.h"

#include "core/base/numerics/round_step.h"
#include "core/base/text/message.h"

#include <numbers>

namespace impetus::view {
namespace {

constexpr int raysInArea = 24;

} // namespace

MotionMarks::MotionMarks(const Results& results, std::size_t lane, const StageOptions& options)
    : m_seenFrom(*results.lanes[lane].model),
      m_interval(options.sweptAreas ? results.until / 12 : roundStep(results.until / 14)), m_body(options.body) {
    const Recording& recording = *results.lanes[lane].recording;
    const std::vector<Body>& bodies = results.lanes[lane].model->scene().bodies;
    constexpr std::size_t mostBodies = 100;
    for (int k = 0; options.motionDiagram && bodies.size() <= mostBodies && k * m_interval <= recording.endTime();
         ++k) {
        m_copies.push_back(recording.frameAt(k * m_interval));
    }
    if (!options.sweptAreas || m_body < 0) {
        return;
    }
    for (int body = 0; body < std::ssize(bodies); ++body) {
        if (body != m_body && !traitsOf(bodies[body].shape.type).isSurface &&
            (m_centre < 0 || bodies[body].mass > bodies[m_centre].mass)) {
            m_centre = body;
        }
    }
    const double gap = m_interval / raysInArea;
    double lastRate = 0;
    for (int k = 0; k * gap <= recording.endTime() + gap / 1000; ++k) {
        const Frame frame = recording.frameAt(k * gap);
        const BodyState centre = m_centre < 0 ? BodyState() : frame.bodies[m_centre];
        Ray ray{frame.time, frame.bodies[m_body].position - centre.position};
        // From the velocity, since the chords of a close pass would cut off a part.
        const double rate = std::abs(cross(ray.offset, frame.bodies[m_body].velocity - centre.velocity)) / 2;
        if (const Ray* last = k > 0 ? &m_rays.back() : nullptr) {
            ray.angle =
                last->angle + std::abs(std::atan2(cross(last->offset, ray.offset), dot(last->offset, ray.offset)));
            ray.area = last->area + gap * (rate + lastRate) / 2;
        }
        lastRate = rate;
        m_rays.push_back(ray);
    }
}

void MotionMarks::drawCopies(const Canvas& canvas, const Scenery& scenery, const Frame& now,
                             const BodyLook& look) const {
    Drawing faint;
    for (const Frame& copy : m_copies) {
        if (copy.time < now.time) {
            Camera camera = canvas.camera;
            camera.centre += m_seenFrom.shiftIn(copy) - m_seenFrom.shiftIn(now);
            drawMovingBodies({faint, camera, canvas.theme}, scenery, copy, look);
        }
    }
    // Hairlines are several times quicker to draw, and keep the copies behind the body itself.
    const auto thin = [](auto& item) {
        if constexpr (requires { item.pen; }) {
            item.pen.width = 1;
        }
    };
    for (Drawing::Item& item : faint.items) {
        std::visit(thin, item);
    }
    if (!faint.items.empty()) {
        canvas.drawing.add(Drawing::Group{.items = std::move(faint.items), .opacity = 0.45});
    }
}

void MotionMarks::drawAreas(const Canvas& canvas, const Scenery& scenery, const Frame& now, const Colour& colour,
                            LabelLayout* labels) const {
    const auto passed =
        static_cast<std::size_t>(std::ranges::upper_bound(m_rays, now.time, {}, &Ray::time) - m_rays.begin());
    const Vec2 centre = m_centre < 0 ? Vec2() : now.bodies[m_centre].position;
    for (std::size_t first = 0; first < passed; first += std::size_t{2} * raysInArea) {
        if (m_rays[passed - 1].angle - m_rays[first].angle > 2.001 * std::numbers::pi) {
            continue;
        }
        const std::span rays = std::span(m_rays).subspan(first, std::min<std::size_t>(raysInArea + 1, passed - first));
        Polyline sector{canvas.at(centre)};
        for (const Ray& ray : rays) {
            sector.push_back(canvas.at(centre + ray.offset));
        }
        if (rays.size() <= raysInArea) {
            sector.push_back(canvas.at(now.bodies[m_body].position));
        } else if (labels != nullptr) {
            const Vec2 middle = rays[raysInArea / 2].offset;
            labels->add({canvas.at(centre + middle), onScreen(middle / length(middle)),
                         scenery.amount(rays.back().area - rays.front().area, "m²"), canvas.theme.text});
        }
        canvas.polygon(sector, canvas.pen(withAlpha(colour, 0.6), 1), withAlpha(colour, 0.25));
    }
}

void drawCentreOfMass(const Canvas& canvas, Vec2 place, LabelLayout& labels) {
    const Vec2 centre = canvas.at(place);
    const double radius = canvas.px(6.5);
    if (!canvas.shows(centre)) {
        return;
    }
    canvas.disc(centre, radius, canvas.pen(canvas.theme.text, 1.4), canvas.theme.surface);
    for (const double start : {0.0, std::numbers::pi}) {
        Polyline quarter{centre};
        for (int i = 0; i <= 6; ++i) {
            quarter.push_back(centre + rotated({radius, 0}, start + i * std::numbers::pi / 12));
        }
        canvas.polygon(quarter, {}, canvas.theme.text);
    }
    labels.add({centre + Vec2{0, radius}, {0, 1}, say("centre of mass"), canvas.theme.text});
}

} // namespace impetus::view
