#pragma once

#include "core/formula/tape.h"

#include <impetus/body_state.h>

#include <functional>

namespace impetus {

struct ForceTerms;

/// Looks for a pulse, a barrier or a rough patch of a typed force that lies wholly inside a step. An adaptive method
/// judges a step by its stages alone, so it would stride over one and report no error.
///
/// Any such feature is centred or bounded where some inner part of the formula passes through zero, as x - a does in
/// exp(-((x - a)/w)^2) and in if(x > a, …). Those parts are its landmarks, and it looks closely around each.
class NarrowFeatures {
public:
    explicit NarrowFeatures(const ForceTerms& terms);

    bool areImpossible() const { return m_landmarkCount == 0; }

    /// A body's state at some time within the step.
    using Course = std::function<BodyState(int body, double time)>;
    bool hideWithin(const Course& course, double start, double end) const;
    /// Whether a force switches on the way because of where a body is.
    bool switchesWithin(const Course& course, double start, double end) const;

private:
    std::vector<double> valuesOf(const Tape& tape, const Course& course, double time) const;
    double zeroOf(std::size_t landmark, const Course& course, double start, double end) const;

    /// By input: a body, and which of its coordinates. That of the time is -1.
    std::vector<std::pair<int, int>> m_inputs;
    std::size_t m_landmarkCount = 0;
    Tape m_landmarks;
    /// Those of switches that depend on no velocity.
    Tape m_borders;
    Tape m_loads;
};

} // namespace impetus
