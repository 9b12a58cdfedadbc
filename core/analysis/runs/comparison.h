#pragma once

#include "core/analysis/runs/energy_trend.h"

#include <array>

namespace impetus::analysis {

/// A scene that is not linear can be judged only near each instant.
enum class Verdict { Stable, LocallyStable, Unstable, Diverged, NotJudged };

struct ComparisonRow {
    std::string label;
    std::string integrator;
    Phrase method;
    double step = 0;
    /// If so, `step` only spaces its rows.
    bool isAdaptive = false;
    /// The textbook order, or that which its own coefficients give.
    int order = 0;
    /// If its coefficients are rounded: to how many digits that order holds.
    int digits = 0;
    /// The distance from the answer, in metres. Empty if there is no answer that can be trusted.
    std::optional<double> finalError;
    std::optional<double> largestError;
    EnergyTrend energy;
    long long evaluations = 0;
    Verdict verdict = Verdict::NotJudged;
    /// Sentences that qualify this row's figures.
    std::vector<std::string> notes;
    /// As in FigureStyle.
    std::string units;
    std::string errorUnit = "m";
    /// What `energy` is the error of.
    enum Kept { Energy, Invariant, Nothing } kept = Energy;
    /// A student's results have no known order or cost.
    bool isReplay = false;
    /// Whether the method is A-stable, L-stable, symmetric and symplectic.
    std::array<bool, 4> theory{};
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

/// Numbers in full, and a missing figure as an empty cell. The words are two more columns: the label and the notes.
std::string comparisonCsv(const std::vector<ComparisonRow>& rows, bool withWords);

} // namespace impetus::analysis
