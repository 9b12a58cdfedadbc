#include "core/physics/simulation/interpolation.h"

#include <algorithm>
#include <tuple>

namespace impetus::physics {
namespace {

struct Blend {
    double share = 0;
    double length = 0;
    bool curved = false;

    template <class Value>
    Value straight(Value from, Value to) const {
        return from + (to - from) * share;
    }

    double path(double from, double fromRate, double to, double toRate) const {
        const double chord = to - from;
        const double leaving = length * fromRate;
        const double arriving = length * toRate;
        constexpr double mostMismatch = 0.1;
        const bool resolved =
            std::abs(chord - (leaving + arriving) / 2) <= mostMismatch * (std::abs(leaving) + std::abs(arriving));
        const double bow = (1 - share) * (leaving - chord) + share * (chord - arriving);
        return straight(from, to) + (curved && resolved ? share * (1 - share) * bow : 0);
    }

    BodyState body(const BodyState& a, const BodyState& b) const {
        return {{path(a.position.x, a.velocity.x, b.position.x, b.velocity.x),
                 path(a.position.y, a.velocity.y, b.position.y, b.velocity.y)},
                path(a.angle, a.spin, b.angle, b.spin),
                straight(a.velocity, b.velocity),
                straight(a.spin, b.spin)};
    }
};

/// A contact that closes only at `after` is not shown early.
std::vector<Contact> lastingContacts(const Frame& before, const Frame& after, const Blend& blend) {
    const auto key = [](const Contact& contact) { return std::tuple(contact.a, contact.b, contact.feature); };
    std::vector<Contact> contacts;
    for (const Contact& contact : after.contacts) {
        const auto earlier = std::ranges::lower_bound(before.contacts, key(contact), {}, key);
        if (earlier != before.contacts.end() && key(*earlier) == key(contact)) {
            Contact& between = contacts.emplace_back(contact);
            between.point = blend.straight(earlier->point, contact.point);
            between.slipSpeed = blend.straight(earlier->slipSpeed, contact.slipSpeed);
            between.normalForce = blend.straight(earlier->normalForce, contact.normalForce);
            // Sliding friction flips; it does not pass through zero.
            const bool flips = !contact.sticking && earlier->frictionForce * contact.frictionForce < 0;
            between.frictionForce =
                flips ? earlier->frictionForce : blend.straight(earlier->frictionForce, contact.frictionForce);
        }
    }
    return contacts;
}

} // namespace

Frame frameBetween(const Frame& before, const Frame& after, double time, bool curved) {
    const double length = after.time - before.time;
    const Blend blend{(time - before.time) / length, length, curved};

    Frame frame;
    frame.time = time;
    frame.bodies.reserve(before.bodies.size());
    for (std::size_t i = 0; i < before.bodies.size(); ++i) {
        frame.bodies.push_back(blend.body(before.bodies[i], after.bodies[i]));
    }
    for (std::size_t i = 0; i < before.unknowns.size(); ++i) {
        frame.unknowns.push_back(blend.path(before.unknowns[i], before.rates[i], after.unknowns[i], after.rates[i]));
        frame.rates.push_back(blend.straight(before.rates[i], after.rates[i]));
    }
    for (const auto entry : ledgerEntries) {
        frame.ledger.*entry = blend.straight(before.ledger.*entry, after.ledger.*entry);
    }
    frame.tallies.resize(before.tallies.size());
    for (std::size_t i = 0; i < before.tallies.size(); ++i) {
        frame.tallies[i].add(1 - blend.share, before.tallies[i]);
        frame.tallies[i].add(blend.share, after.tallies[i]);
    }
    frame.contacts = lastingContacts(before, after, blend);
    for (std::size_t i = 0; i < before.joints.size(); ++i) {
        frame.joints.push_back(loadBetween(before.joints[i], after.joints[i], blend.share));
    }
    frame.bonds = before.bonds;
    for (std::size_t i = 0; i < frame.bonds.size(); ++i) {
        frame.bonds[i].load = loadBetween(before.bonds[i].load, after.bonds[i].load, blend.share);
    }
    frame.controls = before.controls;
    frame.switches = before.switches;
    for (std::size_t i = 0; i < frame.switches.size(); ++i) {
        if (frame.switches.size() == after.switches.size() && before.switches[i].isHeld && after.switches[i].isHeld) {
            frame.switches[i].side = blend.straight(before.switches[i].side, after.switches[i].side);
        }
    }
    return frame;
}

} // namespace impetus::physics
