#pragma once

#include "core/base/formula/graph.h"
#include "core/scene/schema/parameters.h"

namespace impetus::scene {

class Scope;

/// Whose quantity it is. What does not apply is left as it is.
struct Subject {
    int body = -1;
    /// An unknown, a rod or a spring; or the force, joint or other body that acts on `body`.
    Item item;

    bool operator==(const Subject&) const = default;
};

/// Something that can be read off a run: one row of the table that charts, columns, sweeps and formulas share.
struct Quantity {
    /// How a formula names it: `t`, `ball.vx`, `rod.tension`, `ball.air.fx`, or an unknown's own name.
    enum Owner { OfScene, OfBody, OfLink, OfForceOnBody, OfUnknown };
    enum Trait {
        /// Its size means something only beside zero, so an axis includes that.
        FromZero = 1,
        /// It is too special for the lists that quantities are picked from.
        Unlisted = 2,
        /// Exact and reference answers do not keep it.
        OfLedger = 4,
        /// It is too rough between a method's own steps.
        AtStepsOnly = 8,
        /// It is read within half a turn, and must be followed to count the whole turns.
        Winds = 16,
        /// It sums the forces of a body's contacts.
        OfContacts = 32,
        /// It adds up as the lane runs, and only if a formula of the scene asks for it.
        Tallied = 64,
    };

    Owner owner;
    std::string_view id;
    Phrase name;
    std::string_view unit;
    /// Heads a chart, with the hole {whose} unless it is the scene's.
    Phrase title;
    int traits = 0;
    /// Null unless other quantities define it. Any other has a line among the readers of physics/simulation.
    Term (*define)(Scope&, const Subject&) = nullptr;

    bool is(Trait trait) const { return (traits & trait) != 0; }
};

/// A body's begin with its six coordinates, in the order of `coordinateIds`.
std::span<const Quantity> quantities();

inline constexpr std::array<std::string_view, 6> coordinateIds{"x", "y", "angle", "vx", "vy", "spin"};

/// Null if there is none.
const Quantity* findQuantity(Quantity::Owner owner, std::string_view id);

/// One quantity of one subject.
struct Reading {
    const Quantity* quantity = nullptr;
    Subject subject;

    /// Its place among `coordinateIds`, or -1.
    int coordinate() const;
    bool operator==(const Reading&) const = default;
};

} // namespace impetus::scene
