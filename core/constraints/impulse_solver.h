#pragma once

#include "core/constraints/row_matrix.h"
#include "core/constraints/world.h"

namespace impetus {

/// What a sweep solves at once: one point, or the two ends of a flat contact.
struct ContactPatch {
    /// The first point's normal.
    std::size_t row = 0;
    /// K for the two normals, and one over its determinant. That is zero for a single point.
    double first = 0;
    double coupling = 0;
    double second = 0;
    double perDeterminant = 0;
};

/// Finds impulses within their bounds such that each row either has its target rate, or is at the bound that pushes
/// towards it. That one rule is a joint that holds, a contact that never pulls, Coulomb's law and a motor's limit.
///
/// The twists must already include the rows' starting impulses. Both are updated together.
class ImpulseSolver {
public:
    explicit ImpulseSolver(World& world) : twists(world.table), m_world(world) {}

    /// Whether it met the tolerance, which is a rate. Zero asks for round-off.
    bool solve(double tolerance = 0);

    /// How far the worst row is from the rule, as a rate.
    double error() const;
    /// The size of the rates being summed, which sets their round-off.
    double scale() const;

    void applyStartingImpulses();

    Rows rows;
    Twists twists;
    /// Zero solves directly, which is exact at any ratio of masses but too slow for a crowd.
    int sweeps = 0;

private:
    void setImpulse(std::size_t row, double impulse);
    double wanted(std::size_t row) const { return rows[row].target - twists.rate(rows[row]); }

    // sweeps.cpp
    bool solveBySweeps(double tolerance);
    double sweepJoints(bool boundedOnly);
    void sweepContacts();
    void listPatches();
    bool sweepPatches(double tolerance);

    // active_set.cpp
    bool solveDirectly(double tolerance);
    void chooseFreeRows(double tolerance, bool eagerly);
    void descend(double tolerance);
    void listUnknowns();
    double findDirection();
    bool stepUntilBlocked();

    World& m_world;
    RowMatrix m_matrix;
    std::vector<ContactPatch> m_patches;
    std::vector<Unknown> m_unknowns;
    std::vector<double> m_values;
    /// By row: 0 if its impulse is free, else the sign of the bound that it is held at.
    std::vector<int> m_sides;
    std::vector<double> m_direction;
};

} // namespace impetus
