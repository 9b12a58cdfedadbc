#include "core/simulation/corners.h"

#include "core/collision/sweep.h"

#include <algorithm>

namespace impetus {
namespace {

Knot knotBetween(const Knot& from, const Knot& to, double elapsed) {
    const double duration = to.elapsed - from.elapsed;
    const double s = duration > 0 ? (elapsed - from.elapsed) / duration : 0;
    Knot knot = from;
    for (std::size_t i = 0; i < knot.bodies.size(); ++i) {
        knot.bodies[i] = Path{from.bodies[i], to.bodies[i], duration}.at(s);
    }
    for (const auto entry : {&Ledger::dragLoss, &Ledger::frictionLoss, &Ledger::impactLoss, &Ledger::workIn}) {
        knot.ledger.*entry = std::lerp(from.ledger.*entry, to.ledger.*entry, s);
    }
    for (std::size_t i = 0; i < knot.contacts.size() && knot.contacts.size() == to.contacts.size(); ++i) {
        Contact& contact = knot.contacts[i];
        if (const Contact& later = to.contacts[i]; later.a == contact.a && later.b == contact.b) {
            contact.point += s * (later.point - contact.point);
            for (const auto entry : {&Contact::normalForce, &Contact::frictionForce, &Contact::slipSpeed}) {
                contact.*entry = std::lerp(contact.*entry, later.*entry, s);
            }
        }
    }
    return knot;
}

} // namespace

void mergeKnot(const Island& island, const Knot& knot, Frame& frame) {
    for (std::size_t i = 0; i < island.bodies.size(); ++i) {
        frame.bodies[island.bodies[i]] = knot.bodies[i];
    }
    for (std::size_t i = 0; i < island.joints.size(); ++i) {
        frame.joints[island.joints[i]] = knot.loads[i];
    }
    frame.ledger = frame.ledger + knot.ledger;
    frame.contacts.insert(frame.contacts.end(), knot.contacts.begin(), knot.contacts.end());
}

void sortContacts(std::vector<Contact>& contacts) {
    const auto pairOf = [](const Contact& contact) { return Pair{contact.a, contact.b}; };
    if (!std::ranges::is_sorted(contacts, {}, pairOf)) {
        std::ranges::stable_sort(contacts, {}, pairOf);
    }
}

void addCorners(const Frame& start, std::span<const Island> islands, std::span<const IslandLog> logs,
                std::vector<Frame>& corners) {
    std::vector<std::pair<double, std::size_t>> order;
    for (std::size_t i = 0; i < logs.size(); ++i) {
        for (std::size_t k = 1; k + 1 < logs[i].knots.size(); ++k) {
            order.emplace_back(logs[i].knots[k].elapsed, i);
        }
    }
    std::ranges::sort(order);
    std::vector<std::size_t> reached(order.empty() ? 0 : logs.size());
    for (const auto& [elapsed, owner] : order) {
        ++reached[owner];
        Frame& frame = corners.emplace_back(start);
        frame.time = start.time + elapsed;
        frame.contacts.clear();
        for (std::size_t i = 0; i < logs.size(); ++i) {
            const Knot& last = logs[i].knots[reached[i]];
            mergeKnot(islands[i], i == owner ? last : knotBetween(last, logs[i].knots[reached[i] + 1], elapsed), frame);
        }
        sortContacts(frame.contacts);
    }
}

} // namespace impetus
