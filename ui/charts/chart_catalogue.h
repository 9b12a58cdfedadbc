#pragma once

#include "core/analysis/convergence.h"
#include "core/analysis/results.h"
#include "ui/charts/figure.h"

#include <span>

namespace impetus {

/// What a chart is drawn from.
struct ChartSource {
    std::shared_ptr<const Results> results;
    /// An index into the scene's bodies, or -1 if none moves.
    int body = -1;
    /// Where the cursor is.
    double time = 0;
    /// Null until it has been made.
    std::shared_ptr<const ConvergenceStudy> study;
};

/// What a chart reads beside the results.
enum class ChartNeed { Nothing, Body, Cursor, Study };

struct ChartKind {
    std::string_view id;
    QString name;
    QString description;
    ChartNeed need = ChartNeed::Nothing;
    Figure (*build)(const ChartSource&) = nullptr;
    /// Charts of one topic stand together in menus.
    int topic = 0;

    /// Whether it is about the method, and so has no place in the physics view.
    bool isNumerical() const;
};

std::span<const ChartKind> charts();
/// Ignores letter case. Null if there is no such id.
const ChartKind* findChart(std::string_view id);
/// Throws an InputError that lists the ids.
const ChartKind& chartNamed(std::string_view id);

/// Those of the ids that are known, or else speed and energy.
std::vector<const ChartKind*> chartsNamed(const std::vector<std::string>& ids);

/// The same for a view's ids, less those that it hides.
std::vector<const ChartKind*> chartsOf(const View& view);

/// Any thread may call it. A chart that needs only the study may be given no results.
Figure buildFigure(const ChartKind& kind, const ChartSource& source);

} // namespace impetus
