#include "core/analysis/comparison.h"

#include "core/analysis/lane_errors.h"
#include "core/analysis/order_conditions.h"
#include "core/analysis/stability.h"
#include "core/io/csv.h"
#include "core/io/number_text.h"

#include <algorithm>

namespace impetus {
namespace {

Verdict verdictOn(const LaneResult& lane) {
    if (lane.recording->diverged()) {
        return Verdict::Diverged;
    }
    Verdict verdict = Verdict::Stable;
    for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        const LaneStability stability = stabilityAt(lane, share * lane.recording->endTime());
        // An adaptive method probes the edge of its region, and its error control keeps it in hand.
        if (!stability.stable && !lane.model->method().isAdaptive()) {
            return Verdict::Unstable;
        }
        verdict = stability.applies ? verdict : Verdict::NotJudged;
    }
    return verdict;
}

std::vector<std::string> notesOn(const LaneResult& lane, const Samples& errors) {
    const Answer& answer = *lane.answer;
    std::vector<std::string> notes{answer.note, doubtAbout(answer, errors)};
    if (answer.kind != AnswerKind::None) {
        const std::string what = answer.kind == AnswerKind::Exact ? "the exact solution" : "the reference run";
        const std::string reach = answer.note.empty() ? "" : ", as far as it goes";
        notes.insert(notes.begin(), "Errors are distances from " + what + reach + ".");
    }
    if (const std::optional<Warning> warning = warningOf(lane)) {
        notes.push_back(warningText("It", *warning));
    }
    if (lane.recording->stride() > 1) {
        notes.emplace_back("In a very long run the largest error is taken over a sample of the steps.");
    }
    std::erase(notes, "");
    return notes;
}

ComparisonRow rowOf(const LaneResult& lane) {
    const Model& model = *lane.model;
    const State& last = lane.recording->last();
    const Samples errors = errorSamples(lane, everyBody);
    ComparisonRow row{.label = lane.label,
                      .method = std::string(model.method().name),
                      .step = model.lane().dt,
                      .isAdaptive = model.method().isAdaptive(),
                      .order = orderOf(model.method()),
                      .energyDrift = model.energy(last).error,
                      .evaluations = last.effort.evaluations,
                      .verdict = verdictOn(lane),
                      .notes = notesOn(lane, errors)};
    if (errors.size() > 1) {
        row.largestError = std::ranges::max(errors, {}, &Sample::y).y;
        if (lane.answer->covers(last.time) && !lane.recording->diverged()) {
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
            std::string labels;
            bool all = true;
            for (const ComparisonRow& row : rows) {
                const bool has = std::ranges::count(row.notes, note) > 0;
                labels += !has ? "" : labels.empty() ? row.label : "; " + row.label;
                all = all && has;
            }
            if (const std::string line = all ? note : labels.append(": ").append(note);
                std::ranges::count(notes, line) == 0) {
                notes.push_back(line);
            }
        }
    }
    return notes;
}

std::string verdictText(Verdict verdict) {
    static constexpr std::array texts{"yes", "no", "diverged", "not judged"};
    return texts[static_cast<std::size_t>(verdict)];
}

} // namespace

std::vector<ComparisonRow> compareLanes(const Results& results) {
    std::vector<ComparisonRow> rows(results.lanes.size());
    std::ranges::transform(results.lanes, rows.begin(), rowOf);
    return rows;
}

ComparisonTable comparisonTable(const std::vector<ComparisonRow>& rows, int digits) {
    ComparisonTable table{{"Lane", "Method", "Step (s)", "Order", "Final error (m)", "Largest error (m)",
                           "Energy drift (J)", "Evaluations", "Stable"}};
    const auto text = [&](std::optional<double> value) { return value ? numberText(*value, digits) : "–"; };
    for (const ComparisonRow& row : rows) {
        table.rows.push_back({row.label, row.method, row.isAdaptive ? "adaptive" : text(row.step),
                              std::to_string(row.order), text(row.finalError), text(row.largestError),
                              text(row.energyDrift), std::to_string(row.evaluations), verdictText(row.verdict)});
    }
    table.notes = notesUnder(rows);
    if (std::ranges::count(rows, Verdict::NotJudged, &ComparisonRow::verdict) > 0) {
        table.notes.emplace_back("Stability is not judged with contacts, joints or many bodies: see the energy drift.");
    }
    return table;
}

std::string comparisonCsv(const std::vector<ComparisonRow>& rows) {
    const auto text = [](std::optional<double> value) { return value ? numberText(*value) : ""; };
    std::string csv = "lane,method,dt,order,final_error,largest_error,energy_drift,evaluations,stable,notes";
    csv += csvLineEnd;
    for (const ComparisonRow& row : rows) {
        for (const std::string& cell :
             {csvCell(row.label), csvCell(row.method), text(row.step), std::to_string(row.order), text(row.finalError),
              text(row.largestError), text(row.energyDrift), std::to_string(row.evaluations),
              verdictText(row.verdict)}) {
            csv.append(cell).append(",");
        }
        csv.append(csvCell(paragraphOf(row.notes))).append(csvLineEnd);
    }
    return csv;
}

} // namespace impetus
