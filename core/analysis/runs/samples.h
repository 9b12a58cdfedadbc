#pragma once

#include "core/analysis/runs/results.h"

namespace impetus::analysis {

/// A point of a curve. Against time, x is the time. Where a formula has no finite value, both x and y may be NaN.
struct Sample {
    double time = 0;
    double x = 0;
    double y = 0;
    /// One of the method's own results, and so worth a marker.
    bool isStep = false;
};

using Samples = std::vector<Sample>;

/// A lane's curve of one formula against another, or against time, in the lane's frame. Throws FormulaError.
Samples laneSamples(const LaneResult& lane, std::string_view y, std::string_view x = {});

/// The same for an answer, as far as it goes. Empty if a formula reads the ledger.
Samples answerSamples(const Answer& answer, std::string_view y, std::string_view x = {}, const std::string& frame = {});

/// The steps that an adaptive method chose; for any other, its fixed step.
Samples stepSizeSamples(const Recording& recording);

/// The ids of a position and its velocity, in whichever way a body mostly moves.
std::pair<std::string_view, std::string_view> phasePlaneOf(const LaneResult& lane, int body);

} // namespace impetus::analysis
