#pragma once

#include "core/analysis/results.h"

namespace impetus {

enum class Verdict { Stable, Unstable, Diverged, NotJudged };

struct ComparisonRow {
    std::string label;
    std::string method;
    double step = 0;
    /// If so, `step` only spaces its rows.
    bool isAdaptive = false;
    /// The textbook order, or that which a custom tableau's coefficients give.
    int order = 0;
    /// The distance from the answer, in metres. Empty if there is no answer that can be trusted.
    std::optional<double> finalError;
    std::optional<double> largestError;
    /// The energy error at the end, in joules.
    double energyDrift = 0;
    long long evaluations = 0;
    Verdict verdict = Verdict::NotJudged;
    /// Sentences that qualify this row's figures.
    std::vector<std::string> notes;
};

std::vector<ComparisonRow> compareLanes(const Results& results);

/// The comparison as plain text, the same wherever it is shown.
struct ComparisonTable {
    std::vector<std::string> headings;
    std::vector<std::vector<std::string>> rows;
    /// Sentences to show under it.
    std::vector<std::string> notes;
};
ComparisonTable comparisonTable(const std::vector<ComparisonRow>& rows, int digits = 3);

/// The same rows for a spreadsheet: numbers in full, a missing figure as an empty cell, and the notes in a column.
std::string comparisonCsv(const std::vector<ComparisonRow>& rows);

} // namespace impetus
