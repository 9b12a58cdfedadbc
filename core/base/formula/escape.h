#pragma once

#include "core/base/formula/enclosure.h"
#include "core/base/formula/tape.h"

#include <functional>
#include <optional>

// The one search for what happens between two samples of a formula: a force that switches, a condition that turns true,
// a narrow pulse, or a bump on a track.
namespace impetus::base {

/// How an input changes over a stretch, as a polynomial in the share of that stretch, from 0 to 1.
struct Cubic {
    static Cubic line(double first, double last) { return {{first, last - first}}; }
    /// With these slopes at its ends: Hermite's.
    static Cubic between(double first, double firstSlope, double last, double lastSlope);
    /// Through four evenly spaced values.
    static Cubic through(const std::array<double, 4>& values);

    double at(double share) const { return terms[0] + share * (terms[1] + share * (terms[2] + share * terms[3])); }
    Cubic slope() const { return {{terms[1], 2 * terms[2], 3 * terms[3]}}; }
    Enclosure over(double from, double to) const;

    std::array<double, 4> terms{};
};

/// By the number of the input.
using Course = std::function<Cubic(int input)>;

/// A share of the stretch at which some output of a tape is outside its allowed interval, having left it only once on
/// the way there. All must be inside at the start. The stretch is halved wherever its bounds leave a doubt, but only so
/// many times, and after that it is sampled.
std::optional<double> firstEscape(const Tape& tape, const Course& course, std::span<const RealInterval> allowed,
                                  int mostHalvings);

/// Sums, products and sines cannot make a formula that is quiet everywhere but in one small place.
bool canBeNarrow(std::span<const Term> terms);
/// An output that a step resolves stays near what its values and slopes at the two ends lead one to expect.
std::vector<RealInterval> expectedOf(const Tape& tape, const Course& course);

} // namespace impetus::base
