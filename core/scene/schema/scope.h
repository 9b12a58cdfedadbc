#pragma once

#include "core/scene/schema/quantity.h"

namespace impetus::scene {

/// Looks up the names of formulas in one scene, and gathers the formulas in a graph. Parameters and keys become
/// constants, and what changes during a run becomes an input.
class Scope {
public:
    /// A force may use the time, places and velocities; a potential, the time and places; a reading, anything. So may a
    /// crossing, which is searched for between steps, and so is spelt out in coordinates where that is short.
    /// An equation's rate may use the time and the unknowns, and its solution only the time.
    enum Use { OfPotential, OfForce, OfRate, OfSolution, OfReading, OfCrossing };

    /// The input that is the time.
    static constexpr int time = 0;

    /// The scene must outlive it. `body` is the one whose coordinates need no name before them, or empty.
    Scope(const Scene& scene, Use use, const std::string& body = {});

    /// Throws FormulaError.
    Term add(std::string_view text);
    /// The same for a part of the text's tree.
    Term add(std::string_view text, const Expression& part);

    /// A quantity of a body, or with none, of the scene.
    Term term(std::string_view id, int body = -1);
    Term term(const Reading& reading);
    Term distanceBetween(const Ends& ends);
    /// How fast a term of places changes, or one of velocities if nothing accelerates.
    Term rateOf(Term of);

    /// Has later terms be as seen from a body or from the centre of mass, without turning. Empty means the ground.
    void seeFrom(const std::string& frame) { m_frame = frame; }

    const Scene& scene() const { return m_scene; }
    /// By input.
    const std::vector<Reading>& readings() const { return m_readings; }

    ExpressionGraph graph;

private:
    Term termOfName(std::string_view text, const Expression& name);
    Term termOfReading(std::string_view text, const Expression& name, const Reading& reading);
    [[noreturn]] void refuseUnknown(std::string_view text, const Expression& name) const;

    const Scene& m_scene;
    Use m_use;
    std::string m_body;
    std::string m_frame;
    std::vector<Reading> m_readings;
};

/// What a formula force's own body lends it.
inline constexpr std::array<std::string_view, 8> ownBodyNames{"x", "y", "angle", "vx", "vy", "spin", "speed", "mass"};

/// Its name, or for a force or joint that has none, its type and its place in the list: "spring 2".
std::string nameInFormulas(const Scene& scene, Item item);

std::optional<Reading> findReading(const Scene& scene, const std::vector<std::string>& name);

/// What a formula reads, if it is just the name of a quantity. Otherwise it has no quantity. Throws FormulaError.
Reading readingIn(const Scene& scene, std::string_view formula);
/// The formula that is just this reading: "'rear wheel'.vx".
std::string formulaOf(const Scene& scene, const Reading& reading);
/// The same for a quantity of a body.
std::string formulaOf(const Scene& scene, int body, std::string_view id);

} // namespace impetus::scene
