#include "core/scene/types/rope_way.h"

#include "core/scene/types/bounding_box.h"

#include <algorithm>
#include <numbers>
#include <utility>

// A leg's heading counts whole turns, so the arc on a disc of radius r between two legs is r times the difference of
// their headings, however often the rope has gone round. A disc is caught or left where that arc is zero, so the
// length of the way changes smoothly.
namespace impetus::scene {
namespace {

/// In radians: a rope that only grazes a disc is left as it is.
constexpr double leastWrap = 1e-9;

Vec2 centreOfNode(const RopeWay& way, std::size_t node, const std::array<Vec2, 2>& ends) {
    return node == 0 ? ends[0] : node + 1 == way.nodes.size() ? ends[1] : way.nodes[node].anchor;
}

/// Brings the headings up to date with the ends, and returns the legs.
std::vector<RopeLeg> turnLegs(RopeWay& way) {
    std::vector<RopeLeg> legs;
    for (std::size_t i = 0; i < way.headings.size(); ++i) {
        legs.emplace_back(centreOfNode(way, i, way.ends), way.nodes[i].radius, centreOfNode(way, i + 1, way.ends),
                          way.nodes[i + 1].radius);
        way.headings[i] = way.headingOf(i, legs.back().direction);
    }
    return legs;
}

bool leaveOneDisc(RopeWay& way) {
    const std::vector<RopeLeg> legs = turnLegs(way);
    for (std::ptrdiff_t node = 1; node < std::ssize(legs); ++node) {
        if (way.nodes[node].disc >= 0 && way.wrapAt(node, legs) < -leastWrap) {
            way.nodes.erase(way.nodes.begin() + node);
            way.headings.erase(way.headings.begin() + node);
            return true;
        }
    }
    return false;
}

/// The angle, within half a turn, by which a leg would wrap a disc if it went by way of that. NaN if it cannot.
double detourOf(const RopeWay& way, std::size_t leg, const RopeNode& disc, const std::array<Vec2, 2>& ends) {
    const RopeLeg in(centreOfNode(way, leg, ends), way.nodes[leg].radius, disc.anchor, disc.radius);
    const RopeLeg out(disc.anchor, disc.radius, centreOfNode(way, leg + 1, ends), way.nodes[leg + 1].radius);
    // An end that is tied to the rim was typed to a few digits, and so may be a little way in.
    if (std::min(in.clearance, out.clearance) < -1e-3 * std::abs(disc.radius)) {
        return NAN;
    }
    return std::copysign(1, disc.radius) *
           std::atan2(cross(in.direction, out.direction), dot(in.direction, out.direction));
}

/// Catches the first disc that a leg has swept into since the ends were elsewhere.
bool catchOneDisc(RopeWay& way, std::ptrdiff_t leg, const std::array<Vec2, 2>& before,
                  std::span<const RopeNode> discs) {
    const RopeNode from = way.nodes[leg];
    const RopeNode to = way.nodes[leg + 1];
    BoundingBox swept{centreOfNode(way, leg, before), centreOfNode(way, leg, before)};
    for (const Vec2 centre :
         {centreOfNode(way, leg + 1, before), centreOfNode(way, leg, way.ends), centreOfNode(way, leg + 1, way.ends)}) {
        swept.add(centre);
    }
    const double reach = std::max(std::abs(from.radius), std::abs(to.radius));
    std::optional<RopeNode> caught;
    double earliest = INFINITY;
    for (RopeNode disc : discs) {
        if (disc.disc == from.disc || disc.disc == to.disc ||
            !swept.widened(reach + disc.radius).overlaps({disc.anchor, disc.anchor})) {
            continue;
        }
        for (int side = 0; side < 2; ++side) {
            disc.radius = -disc.radius;
            const double was = detourOf(way, leg, disc, before);
            const double is = detourOf(way, leg, disc, way.ends);
            // Where the leg's line passes a disc beyond its end, the angle jumps by a whole turn.
            if (was <= leastWrap && is > leastWrap && is - was < std::numbers::pi && -was / (is - was) < earliest) {
                earliest = -was / (is - was);
                caught = disc;
            }
        }
    }
    if (caught) {
        way.nodes.insert(way.nodes.begin() + leg + 1, *caught);
        way.headings.insert(way.headings.begin() + leg, double{way.headings[leg]});
        turnLegs(way);
    }
    return caught.has_value();
}

} // namespace

/// With d from centre to centre and e the change in radius:  d = length u + e perp(u).
RopeLeg::RopeLeg(Vec2 fromCentre, double fromRadius, Vec2 toCentre, double toRadius) {
    const Vec2 d = toCentre - fromCentre;
    const double change = toRadius - fromRadius;
    const double distance = impetus::length(d);
    clearance = distance - std::abs(change);
    length = change == 0 ? distance : std::sqrt(std::max(clearance, 0.0) * (distance + std::abs(change)));
    const Vec2 towards = length * d - change * perp(d);
    const double size = impetus::length(towards);
    direction = size > 0 ? towards / size : Vec2{0, 1};
    from = fromCentre - fromRadius * perp(direction);
    to = toCentre - toRadius * perp(direction);
}

std::vector<RopeLeg> RopeWay::legsAt(const StateOf& stateOf) const {
    const auto centreOf = [&](const RopeNode& node) {
        return node.body < 0 ? node.anchor : node.centreIn(stateOf(node.body));
    };
    std::vector<RopeLeg> legs;
    for (std::size_t i = 0; i + 1 < nodes.size(); ++i) {
        legs.emplace_back(centreOf(nodes[i]), nodes[i].radius, centreOf(nodes[i + 1]), nodes[i + 1].radius);
    }
    return legs;
}

double RopeWay::headingOf(std::size_t leg, Vec2 direction) const {
    constexpr double turn = 2 * std::numbers::pi;
    const double angle = std::atan2(direction.y, direction.x);
    return angle + turn * std::nearbyint((headings[leg] - angle) / turn);
}

double RopeWay::wrapAt(std::size_t node, std::span<const RopeLeg> legs) const {
    return std::copysign(1, nodes[node].radius) *
           (headingOf(node, legs[node].direction) - headingOf(node - 1, legs[node - 1].direction));
}

RopeWay RopeWay::part(std::size_t first, std::size_t last) const {
    const auto ownNodes = std::span(nodes).subspan(first, last - first + 1);
    const auto ownHeadings = std::span(headings).subspan(first, last - first);
    return {{ownNodes.begin(), ownNodes.end()}, {ownHeadings.begin(), ownHeadings.end()}};
}

void RopeWay::append(const RopeWay& next) {
    nodes.insert(nodes.end(), next.nodes.begin() + (nodes.empty() ? 0 : 1), next.nodes.end());
    headings.insert(headings.end(), next.headings.begin(), next.headings.end());
}

void RopeWay::moveEnds(const std::array<Vec2, 2>& to, std::span<const RopeNode> discs) {
    const std::array<Vec2, 2> before = std::exchange(ends, to);
    while (leaveOneDisc(*this)) {
    }
    // Only the first leg and the last can move.
    for (std::size_t left = discs.size();
         left > 0 && (catchOneDisc(*this, 0, before, discs) ||
                      (headings.size() > 1 && catchOneDisc(*this, std::ssize(headings) - 1, before, discs)));
         --left) {
    }
}

} // namespace impetus::scene
