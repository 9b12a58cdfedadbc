#pragma once

#include "core/analysis/runs/convergence.h"
#include "core/analysis/runs/results.h"
#include "core/analysis/runs/survey.h"
#include "core/view/figures/figure.h"

#include <span>

namespace impetus::view {

/// What is known of the runs that a sweep needs, or a chart of the instants `when`.
struct Surveyed {
    /// Null until they have first been made.
    std::shared_ptr<const Survey> points;
    /// They are from before the last change.
    bool isStale = false;
    std::string failure;
};

/// What a chart is drawn from.
struct ChartSource {
    std::shared_ptr<const Results> results;
    /// An index into the scene's bodies, or -1 if none moves.
    int body = -1;
    /// Where the cursor is.
    double time = 0;
    /// Null until it has been made.
    std::shared_ptr<const ConvergenceStudy> study;
    /// That of the chart that is being built.
    Surveyed survey;
};

/// What a chart reads beside the results.
enum class ChartNeed { Nothing, Cursor, Study };

/// Whose quantities a ready-made chart shows.
enum class ChartSubject { Scene, Body, EachBody, EachForce, EachLink };

/// Charts of one topic stand together in menus.
enum class ChartTopic { OfMotion, OfForces, OfConservation, OfContacts, OfData, OfMethods };

std::string topicName(ChartTopic topic);

/// A ready-made chart. Most are just a choice of quantities.
struct ChartKind {
    std::string_view id;
    Phrase name;
    Phrase description;
    ChartTopic topic = ChartTopic::OfMotion;
    ChartSubject subject = ChartSubject::Scene;
    /// Ids from the table of quantities. Two are the x and y parts of a vector, of which one that stays zero is left
    /// out.
    std::vector<std::string_view> y;
    /// Adds what is particular to this chart; with no `y`, that is all of it.
    void (*finish)(Figure&, const ChartSource&) = nullptr;
    ChartNeed need = ChartNeed::Nothing;
    /// Whether a scene has anything for it to show. Null if every scene has.
    bool (*applies)(const Model&, int body) = nullptr;

    /// The kinds of scene that it is for.
    bool isOfBodies = true;
    bool isOfEquations = false;

    bool suits(const Scene& scene) const { return scene.isEquation() ? isOfEquations : isOfBodies; }
    /// Whether it is about the method, and so has no place in the physics view.
    bool isNumerical() const;
};

std::span<const ChartKind> charts();
/// Those that are worth offering for a scene, and for the body that is watched in it.
std::vector<const ChartKind*> chartsFor(const Results& results, int body);

/// Ignores letter case. Null if there is no such id.
const ChartKind* findChart(std::string_view id);
/// Throws an InputError that lists the ids.
const ChartKind& chartNamed(std::string_view id);

/// The view's charts, less those that are unknown or that it hides; or else speed and energy, or an equation's unknowns
/// and their error.
std::vector<Chart> chartsOf(const Scene& scene);
/// A chart of formulas needs nothing.
ChartNeed needOf(const Chart& chart);
/// Whether it is of whichever body is being watched.
bool followsBody(const Chart& chart);
/// A few words, for a list or a menu.
std::string chartName(const Scene& scene, const Chart& chart);

/// Any thread may call it. A chart that needs only the study may be given no results.
Figure buildFigure(const Chart& chart, const ChartSource& source);

} // namespace impetus::view
