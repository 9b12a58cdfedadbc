#include "core/view/stage/extent.h"

#include "core/scene/types/geometry.h"
#include "core/view/stage/picture.h"
#include "core/view/stage/viewpoint.h"

#include <algorithm>

namespace impetus::view {
namespace {

/// Roughly how many body positions are read from each lane.
constexpr std::size_t positionBudget = 20'000;

Bounds boundsOf(const Scenery::Outline& outline, const BodyState& state) {
    Bounds bounds;
    for (const Vec2 point : outline.line) {
        bounds.add(point);
    }
    if (outline.line.empty()) {
        bounds.add(state.position, outline.corners.empty() ? outline.radius : 0);
    }
    for (const Vec2 corner : outline.corners) {
        bounds.add(state.position + rotated(corner, state.angle));
    }
    if (outline.picture != nullptr && outline.picture->top > 1) {
        const double half = outline.corners.empty() ? outline.radius : view::boundsOf(outline.corners).height() / 2;
        bounds.add(state.position + rotated({0, outline.picture->top * half}, state.angle));
    }
    return bounds;
}

/// What falls past everything that stays is not followed for ever.
struct Floor {
    double height = -std::numeric_limits<double>::infinity();
    std::vector<bool> tethered;

    bool isPassedBy(int body, const BodyState& state) const { return state.position.y < height && !tethered[body]; }
};

Floor floorOf(const Scene& scene, const Scenery& scenery) {
    const auto pullsDown = [](const SceneForce& force) {
        const auto* gravity = std::get_if<Uniform>(&force.law);
        return gravity != nullptr && gravity->acceleration.y < 0;
    };
    Floor floor{.tethered = scenery.tethered()};
    const bool anythingStays =
        scenery.moving.size() < scenery.outlines.size() || std::ranges::count(floor.tethered, true) > 0;
    if (anythingStays && std::ranges::any_of(scene.forces, pullsDown)) {
        Bounds built;
        for (std::size_t i = 0; i < scenery.outlines.size(); ++i) {
            built.add(boundsOf(scenery.outlines[i], scenery.start.bodies[i]));
        }
        floor.height = built.low.y;
    }
    return floor;
}

void addFrame(Extent& extent, const Scenery& scenery, const Frame& frame, const Floor& floor = {},
              const Viewpoint* seenFrom = nullptr) {
    const Vec2 shift = seenFrom != nullptr ? seenFrom->shiftIn(frame) : Vec2();
    const Vec2 velocity = seenFrom != nullptr ? seenFrom->velocityIn(frame) : Vec2();
    for (const int body : scenery.moving) {
        const BodyState& state = frame.bodies[body];
        if (floor.isPassedBy(body, state)) {
            extent.fallenTo = std::min(extent.fallenTo, state.position.y - shift.y);
        } else {
            extent.bounds.add(boundsOf(scenery.outlines[body], {state.position - shift, state.angle}));
            extent.speed = std::max(extent.speed, length(state.velocity - velocity));
        }
    }
}

/// Calls `visit` with evenly spread indices below `count`, the first and the last among them.
template <class Visit>
void sampleFrames(std::size_t count, const Scenery& scenery, Visit visit) {
    const std::size_t wanted = std::clamp<std::size_t>(positionBudget / (scenery.moving.size() + 1), 4, 400);
    const std::size_t samples = std::min(count, wanted);
    for (std::size_t i = 0; i < samples; ++i) {
        visit(samples > 1 ? i * (count - 1) / (samples - 1) : 0);
    }
}

/// A lane has run away once most of its energy is made up by the method.
void addLane(Extent& sound, Extent& all, const LaneResult& lane, const Scenery& scenery, const Floor& floor) {
    const Recording& recording = *lane.recording;
    const bool energyIsCheap = scenery.outlines.size() <= 64;
    const Viewpoint seenFrom(*lane.model);
    double mostKinetic = 0;
    bool runaway = false;
    sampleFrames(recording.size(), scenery, [&](std::size_t index) {
        const Frame& frame = recording.frame(index);
        if (index > 0 && !energyIsCheap) {
            runaway = recording.diverged();
        } else if (!runaway && energyIsCheap) {
            const Energy energy = lane.model->energy(frame);
            mostKinetic = std::max(mostKinetic, energy.kinetic);
            // A first-order method that starts from rest has only made-up energy for a step or two.
            runaway = energy.error > 0.5 * mostKinetic && index > 0;
        }
        addFrame(runaway ? all : sound, scenery, frame, floor, &seenFrom);
    });
}

void addAnchors(Bounds& bounds, const Scenery& scenery) {
    for (const Scenery::Link& link : scenery.links) {
        bounds.add(link.b.in(scenery.start.bodies));
        for (const RopeLeg& leg : link.course ? link.course->startingLegs : std::vector<RopeLeg>()) {
            bounds.add(leg.to);
        }
    }
}

/// Small fixed bodies nearby are shown whole, as are tracks that would not dwarf the motion, and of large ones the
/// nearest face.
Bounds withSurroundings(const Bounds& motion, const Scenery& scenery, double reach) {
    Bounds bounds = motion;
    const Bounds near = motion.grown(reach * motion.longerSide());
    for (std::size_t i = 0; i < scenery.outlines.size(); ++i) {
        if (!scenery.outlines[i].fixed) {
            continue;
        }
        BodyState state = scenery.start.bodies[i];
        if (const Vec2 along = rotated({1, 0}, state.angle); scenery.outlines[i].type == ShapeType::Plane) {
            state.position += dot(along, motion.centre() - state.position) * along;
        }
        const Bounds fixed = boundsOf(scenery.outlines[i], state);
        const bool isOwnTrack = !scenery.outlines[i].line.empty() && fixed.longerSide() < 50 * motion.longerSide();
        if (isOwnTrack || (fixed.longerSide() < motion.longerSide() / 2 && near.contains(fixed))) {
            bounds.add(fixed);
        } else if (const Bounds part = fixed.within(near); !part.empty()) {
            const Vec2 middle = motion.centre();
            bounds.add(
                Vec2{std::clamp(middle.x, part.low.x, part.high.x), std::clamp(middle.y, part.low.y, part.high.y)});
        }
    }
    return bounds;
}

Bounds withSomeSize(Bounds bounds) {
    const double least = 1e-9 * length(bounds.centre());
    return bounds.longerSide() > std::max(least, 1e-30) ? bounds : bounds.grown(std::max(1.0, least));
}

} // namespace

bool Bounds::contains(const Bounds& other) const {
    return low.x <= other.low.x && low.y <= other.low.y && high.x >= other.high.x && high.y >= other.high.y;
}

Bounds Bounds::grown(double margin) const {
    return {low - Vec2{margin, margin}, high + Vec2{margin, margin}};
}

Bounds Bounds::within(const Bounds& limit) const {
    const Bounds shared{{std::max(low.x, limit.low.x), std::max(low.y, limit.low.y)},
                        {std::min(high.x, limit.high.x), std::min(high.y, limit.high.y)}};
    return shared.size().x >= 0 && shared.size().y >= 0 ? shared : Bounds{};
}

void Bounds::add(Vec2 point, double radius) {
    add(Bounds{point, point}.grown(radius));
}

void Bounds::add(const Bounds& other) {
    low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
    high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
}

Extent extentOf(const Results& results, std::span<const Scenery> lanes) {
    if (lanes.front().moving.empty()) {
        return {startingBounds(lanes.front())};
    }
    Extent sound;
    Extent all;
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        const LaneResult& lane = results.lanes[i];
        const Floor floor = floorOf(lane.model->scene(), lanes[i]);
        addLane(sound, all, lane, lanes[i], floor);
        addAnchors(sound.bounds, lanes[i]);
        if (i == 0 || lane.answer != results.lanes[i - 1].answer) {
            const Viewpoint seenFrom(*lane.model);
            sampleFrames(lane.answer->frames.size(), lanes[i], [&](std::size_t index) {
                addFrame(sound, lanes[i], lane.answer->frames[index], floor, &seenFrom);
            });
        }
    }
    Bounds bounds = withSomeSize(sound.bounds);
    // Enough of a fall to see it begin.
    bounds.low.y = std::min(bounds.low.y, std::max(sound.fallenTo, bounds.low.y - 0.3 * bounds.longerSide()));
    bounds.add(all.bounds.within(bounds.grown(bounds.longerSide())));
    bounds = withSurroundings(bounds, lanes.front(), 0.3);
    if (const std::vector<int>& moving = lanes.front().moving; moving.size() == 1) {
        // One that stays where it is must not fill the stage.
        bounds = bounds.grown(
            std::max(0.0, 4 * innerRadius(results.scene.bodies[moving.front()].shape) - bounds.longerSide() / 2));
    }
    // Round-off is no motion to draw an arrow for.
    return {bounds, sound.speed * results.until > 1e-7 * bounds.longerSide() ? sound.speed : 0};
}

Bounds startingBounds(const Scenery& scenery) {
    Extent extent;
    addFrame(extent, scenery, scenery.start);
    addAnchors(extent.bounds, scenery);
    for (std::size_t i = 0; scenery.moving.empty() && i < scenery.outlines.size(); ++i) {
        extent.bounds.add(boundsOf(scenery.outlines[i], scenery.start.bodies[i]));
    }
    if (extent.bounds.empty() || (scenery.moving.empty() && extent.bounds.longerSide() == 0)) {
        return {{-5, -1}, {5, 4}};
    }
    return withSurroundings(withSomeSize(extent.bounds), scenery, 3);
}

Bounds followedBounds(const Scenery& scenery, int body, const Bounds& motion) {
    const std::vector<int> assembly = scenery.assemblyOf(body);
    Bounds bounds;
    for (const int part : assembly) {
        BodyState state = scenery.start.bodies[part];
        state.position -= scenery.start.bodies[body].position;
        bounds.add(boundsOf(scenery.outlines[part], state));
    }
    const double size = bounds.longerSide();
    bounds = bounds.grown(assembly.size() > 1 ? 0.1 * size : std::max(size, motion.longerSide() / 40));
    const Vec2 road = 0.8 * bounds.longerSide() * (isFall(motion) ? Vec2{0, 1} : Vec2{1, 0});
    return withSomeSize({bounds.low - road, bounds.high + road});
}

} // namespace impetus::view
