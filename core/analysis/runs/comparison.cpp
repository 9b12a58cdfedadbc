#include "core/analysis/runs/comparison.h"

#include "core/analysis/csv/csv.h"
#include "core/analysis/runs/caveats.h"
#include "core/analysis/runs/lane_errors.h"
#include "core/analysis/runs/stability.h"
#include "core/analysis/stability/method_properties.h"
#include "core/base/text/number_text.h"
#include "core/base/text/words.h"
#include "core/scene/schema/equation_terms.h"
#include "core/scene/schema/result_columns.h"
#include "core/scene/schema/unit_names.h"

#include <algorithm>

namespace impetus::analysis {
namespace {

Verdict verdictOn(const LaneResult& lane) {
    if (lane.recording->diverged()) {
        return Verdict::Diverged;
    }
    if (lane.model->method().isReplay()) {
        return runsAway(lane) ? Verdict::Unstable : Verdict::NotJudged;
    }
    if (!propertiesOf(lane.model->method().coefficients).meetsRootCondition) {
        return Verdict::Unstable;
    }
    Verdict verdict = Verdict::Stable;
    for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        const LaneStability stability = stabilityAt(lane, share * lane.recording->endTime());
        // An adaptive method probes the edge of its region, and its error control keeps it in hand.
        if (!stability.stable && !lane.model->method().isAdaptive()) {
            return Verdict::Unstable;
        }
        verdict = std::max(verdict, !stability.applies  ? Verdict::NotJudged
                                    : stability.isLocal ? Verdict::LocallyStable
                                                        : Verdict::Stable);
    }
    // With joints or contacts the run is the only evidence, so a smaller gain counts.
    const State& last = lane.recording->last();
    const bool hasDoubled = last.health.offSince && lane.model->energy(last).error > last.health.energyAtPlay;
    return verdict != Verdict::Stable && (hasDoubled || runsAway(lane)) ? Verdict::Unstable : verdict;
}

std::vector<std::string> notesOn(const LaneResult& lane, const Samples& errors) {
    const Answer& answer = *lane.answer;
    const bool isWhole = answer.note.empty();
    std::vector<std::string> notes{"", answer.note, doubtAbout(answer, errors)};
    if (answer.kind == AnswerKind::Exact) {
        notes[0] = isWhole ? say("Errors are distances from the exact solution.")
                           : say("Errors are distances from the exact solution, as far as it goes.");
    } else if (answer.kind == AnswerKind::Reference) {
        notes[0] = isWhole ? say("Errors are distances from the reference run.")
                           : say("Errors are distances from the reference run, as far as it goes.");
    }
    if (const std::optional<Warning> warning = warningOf(lane)) {
        notes.push_back(warningText({}, *warning));
    }
    if (lane.recording->stride() > 1) {
        notes.push_back(say("In a very long run the largest error is taken over a sample of the steps."));
    }
    std::erase(notes, "");
    return notes;
}

ComparisonRow rowOf(const LaneResult& lane) {
    const Model& model = *lane.model;
    const State& last = lane.recording->last();
    const Samples errors = errorSamples(lane, everyBody);
    ComparisonRow row{.label = lane.label,
                      .integrator = model.lane().integrator,
                      .method = model.method().name,
                      .step = model.lane().dt,
                      .isAdaptive = model.method().isAdaptive(),
                      .order = model.method().order,
                      .digits = findOrder(model.method().coefficients).digits,
                      .energy = energyTrendOf(lane),
                      .evaluations = last.effort.evaluations,
                      .verdict = verdictOn(lane),
                      .notes = notesOn(lane, errors),
                      .units = model.scene().view.figure.units,
                      .errorUnit = errorUnitOf(model.scene()),
                      .kept = !model.scene().isEquation()       ? ComparisonRow::Energy
                              : model.scene().invariant.empty() ? ComparisonRow::Nothing
                                                                : ComparisonRow::Invariant,
                      .isReplay = model.method().isReplay()};
    if (model.method().isIntegrator()) {
        const MethodProperties found = propertiesOf(model.method().coefficients);
        row.theory = {found.isAStable, found.isLStable, found.isSymmetric, found.isSymplectic};
    }
    if (errors.size() > 1) {
        row.largestError = std::ranges::max(errors, {}, &Sample::y).y;
        const bool isShort =
            row.isReplay && endsBefore(shownRunOf(model.lane()), std::min(model.scene().duration, lane.answer->end));
        if (lane.answer->covers(last.time) && !lane.recording->diverged() && !isShort) {
            row.finalError = errors.back().y;
        }
    }
    return row;
}

/// Each note once, after the labels of the lanes that it is about, unless it is about them all.
std::vector<std::string> notesUnder(const std::vector<ComparisonRow>& rows) {
    std::vector<std::string> notes;
    for (const ComparisonRow& first : rows) {
        for (const std::string& note : first.notes) {
            Words labels;
            for (const ComparisonRow& row : rows) {
                if (std::ranges::count(row.notes, note) > 0) {
                    labels.push_back(row.label);
                }
            }
            const std::string line =
                labels.size() == rows.size() ? note : say("{lanes}: {note}", joined(labels, "; "), note);
            if (std::ranges::count(notes, line) == 0) {
                notes.push_back(line);
            }
        }
    }
    return notes;
}

std::string trendText(const ComparisonRow& row, int digits) {
    const EnergyTrend& trend = row.energy;
    static constexpr std::array texts{Phrase("round-off"), Phrase("bounded"), Phrase("levels off")};
    return trend.kind == EnergyTrend::Drifts
               ? (trend.rate > 0 ? "+" : "") + amountText(row.units, trend.rate,
                                                          row.kept == ComparisonRow::Energy ? "J/s" : "1/s",
                                                          std::min(digits, 2))
               : say(texts.at(trend.kind));
}

} // namespace

std::vector<ComparisonRow> compareLanes(const Results& results) {
    std::vector<ComparisonRow> rows(results.lanes.size());
    for (std::size_t lane = 0; lane < rows.size(); ++lane) {
        rows[lane] = rowOf(results.lanes[lane]);
        std::ranges::copy(caveatsOf(results.scene, lane), std::back_inserter(rows[lane].notes));
    }
    return rows;
}

ComparisonTable comparisonTable(const std::vector<ComparisonRow>& rows, int digits) {
    const auto heading = [&](const std::string& name, std::string_view unit) {
        const std::string own = ownUnit(rows.empty() ? "" : rows.front().units, unit);
        return own.empty() ? name : name + " (" + own + ")";
    };
    const ComparisonRow first = rows.empty() ? ComparisonRow() : rows.front();
    const bool isOfEnergy = first.kept == ComparisonRow::Energy;
    ComparisonTable table{
        {say("Lane"), say("Method"), heading(say("Step"), "s"), say("Order"),
         heading(say("Final error"), first.errorUnit), heading(say("Largest error"), first.errorUnit),
         isOfEnergy ? heading(say("Largest energy error"), "J") : say("Largest change in the invariant"),
         isOfEnergy ? say("Energy trend") : say("Its trend"), say("Evaluations"), say("Stable")}};
    // Translators: the answers under the heading "Stable".
    constexpr std::array verdicts{Phrase("yes"), Phrase("locally"), Phrase("no"), Phrase("diverged"),
                                  Phrase("not judged")};
    const auto text = [&](std::optional<double> value) { return value ? numberText(*value, digits) : "–"; };
    for (const ComparisonRow& row : rows) {
        table.rows.push_back({row.label, say(row.method), row.isAdaptive ? say("adaptive") : text(row.step),
                              row.isReplay     ? text({})
                              : row.digits > 0 ? say("{order}, to {digits} digits", row.order, row.digits)
                                               : std::to_string(row.order),
                              text(row.finalError), text(row.largestError), text(row.energy.largest),
                              trendText(row, digits), row.isReplay ? text({}) : std::to_string(row.evaluations),
                              say(verdicts.at(static_cast<std::size_t>(row.verdict)))});
    }
    if (first.kept == ComparisonRow::Nothing) {
        const auto dropKept = [](Words& cells) { cells.erase(cells.begin() + 6, cells.begin() + 8); };
        dropKept(table.headings);
        std::ranges::for_each(table.rows, dropKept);
    }
    table.notes = notesUnder(rows);
    if (isOfEnergy && std::ranges::any_of(rows, [](const ComparisonRow& row) {
            return row.verdict == Verdict::NotJudged && !row.isReplay;
        })) {
        table.notes.push_back(
            say("Stability is not judged with contacts, joints or many bodies: see the energy trend."));
    }
    if (std::ranges::count(rows, Verdict::LocallyStable, &ComparisonRow::verdict) > 0) {
        table.notes.push_back(say("\"Locally\" means near five instants, as the equations are not linear. It is no "
                                  "promise for a longer run."));
    }
    return table;
}

std::string comparisonCsv(const std::vector<ComparisonRow>& rows, bool withWords) {
    std::string csv =
        "lane,integrator,dt,order,final_error,largest_error,largest_energy_error,energy_trend,evaluations,stable";
    csv.append(withWords ? ",label,notes" : "").append(",a_stable,l_stable,symmetric,symplectic").append(csvLineEnd);
    for (const ComparisonRow& row : rows) {
        csv += joined({std::to_string(&row - rows.data() + 1), row.integrator, numberText(row.step)}, ",");
        csv += ',' + (row.isReplay ? "" : std::to_string(row.order));
        const auto ifKept = [&](double figure) {
            return row.kept == ComparisonRow::Nothing ? std::nullopt : std::optional(figure);
        };
        for (const std::optional<double> figure :
             {row.finalError, row.largestError, ifKept(row.energy.largest), ifKept(row.energy.rate)}) {
            csv += ',' + (figure ? numberText(*figure) : "");
        }
        const bool isStable = row.verdict == Verdict::Stable || row.verdict == Verdict::LocallyStable;
        csv += ',' + (row.isReplay ? "" : std::to_string(row.evaluations)) +
               (row.verdict == Verdict::NotJudged ? ","
                : isStable                        ? ",1"
                                                  : ",0");
        csv.append(withWords ? ',' + csvCell(row.label) + ',' + csvCell(joined(row.notes)) : "");
        for (const bool holds : row.theory) {
            csv += row.isReplay ? "," : holds ? ",1" : ",0";
        }
        csv += csvLineEnd;
    }
    return csv;
}

} // namespace impetus::analysis
