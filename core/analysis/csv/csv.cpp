#include "core/analysis/csv/csv.h"

#include "core/base/text/number_text.h"
#include "core/physics/simulation/free_body.h"
#include "core/scene/methods/catalogue.h"
#include "core/scene/schema/paths.h"

#include <cmath>
#include <utility>

namespace impetus::analysis {
namespace {

void appendCells(std::string& csv, std::initializer_list<double> numbers) {
    for (const double number : numbers) {
        csv += ',';
        appendNumber(csv, number);
    }
}

void appendAttempt(std::string& csv, std::size_t lane, const StepAttempt& attempt) {
    csv += std::to_string(lane + 1);
    appendCells(csv, {attempt.start, attempt.length, attempt.error});
    csv.append(attempt.isAccepted() ? ",1" : ",0").append(csvLineEnd);
}

/// A gap is when a column first had no finite value.
Words remarksOn(const Words& columns, std::size_t lane, const std::vector<std::optional<double>>& gaps,
                const std::vector<bool>& indeterminate) {
    Words remarks;
    Words open;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const std::string name = '"' + columns[i] + '"';
        if (gaps[i]) {
            remarks.push_back(say("lane {lane}: the column {column} has no finite value, first at t = {time}.",
                                  lane + 1, name, numberText(*gaps[i], 6)));
        }
        if (indeterminate[i]) {
            open.push_back(name);
        }
    }
    if (!open.empty()) {
        remarks.push_back(sayCount(open.size(), "lane {lane}, column {names}: {note}",
                                   "lane {lane}, columns {names}: {note}", lane + 1, joined(open, ", "),
                                   indeterminateNote));
    }
    return remarks;
}

} // namespace

std::string csvCell(std::string_view text) {
    // A spreadsheet skips leading blanks before it looks for a formula.
    const std::size_t start = text.find_first_not_of(" \t\r\n");
    const bool isRisky = text.starts_with('\t') || text.starts_with('\r') ||
                         (start != std::string_view::npos && text.find_first_of("=+-@", start) == start);
    std::string cell(isRisky ? "'" : "");
    for (const char letter : text) {
        cell.append(letter == '"' ? 2 : 1, letter);
    }
    // Where the list separator is a semicolon, it would start a new cell.
    return cell.find_first_of(",;\"\t\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

std::string withDecimalCommas(std::string_view rows) {
    std::string text(rows);
    bool quoted = false;
    std::size_t start = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        quoted = quoted != (text[i] == '"');
        if (quoted || (text[i] != ',' && text[i] != '\r' && text[i] != '\n')) {
            continue;
        }
        const std::string_view cell = rows.substr(start, i - start);
        if (const std::size_t point = cell.find('.');
            point != std::string_view::npos && cell.find_first_not_of("0123456789.e+-") == std::string_view::npos) {
            text[start + point] = ',';
        }
        text[i] = text[i] == ',' ? ';' : text[i];
        start = i + 1;
    }
    return text;
}

RunTable::RunTable(const Scene& scene, Words more)
    : m_hasState(true), m_hasInvariant(!scene.invariant.empty()), m_ownColumns(std::move(more)),
      m_header("lane,integrator,t") {
    std::vector<bool> moves(scene.bodies.size());
    for (std::size_t lane = 0; lane < scene.lanes.size(); ++lane) {
        const Scene own = applyLaneSettings(scene, lane);
        for (std::size_t i = 0; i < moves.size(); ++i) {
            moves[i] = moves[i] || !own.bodies[i].fixed;
        }
    }
    for (std::size_t i = 0; i < moves.size(); ++i) {
        if (moves[i]) {
            m_bodies.push_back(i);
            for (const char* column : {".x", ".y", ".angle", ".vx", ".vy", ".spin"}) {
                m_header.append(",").append(csvCell(scene.bodies[i].name + column));
            }
        }
    }
    for (const SceneUnknown& unknown : scene.unknowns) {
        m_header.append(",").append(csvCell(unknown.name));
    }
    m_header.append(!scene.isEquation() ? ",kinetic,potential,drag_loss,friction_loss,impact_loss,work_in,energy_error"
                    : m_hasInvariant    ? ",invariant_error"
                                        : "");
    for (const std::string& name : m_ownColumns) {
        if ((',' + m_header + ',').find(',' + csvCell(name) + ',') != std::string::npos) {
            throw InputError(say("There is a column {name} already. Give this one another name.", inQuotes(name)));
        }
        m_header.append(",").append(csvCell(name));
    }
    m_header.append(csvLineEnd);
}

RunTable::RunTable(Words columns) : m_ownColumns(std::move(columns)), m_header("lane,t") {
    for (const std::string& name : m_ownColumns) {
        m_header.append(",").append(csvCell(name));
    }
    m_header.append(csvLineEnd);
}

void RunTable::appendRow(std::string& csv, std::size_t lane, const Model& model, const Frame& frame,
                         std::span<const double> more, std::string_view source) const {
    csv += std::to_string(lane + 1);
    if (m_hasState) {
        csv.append(",").append(source.empty() ? model.lane().integrator : source);
    }
    appendCells(csv, {frame.time});
    for (const std::size_t index : m_bodies) {
        const BodyState& body = frame.bodies[index];
        appendCells(csv, {body.position.x, body.position.y, body.angle, body.velocity.x, body.velocity.y, body.spin});
    }
    if (m_hasState && model.equations() != nullptr) {
        for (const double value : frame.unknowns) {
            appendCells(csv, {value});
        }
        if (m_hasInvariant) {
            appendCells(csv, {model.energy(frame).error});
        }
    } else if (m_hasState) {
        const Energy energy = model.energy(frame);
        const Ledger& ledger = frame.ledger;
        appendCells(csv, {energy.kinetic, energy.potential, ledger.dragLoss, ledger.frictionLoss, ledger.impactLoss,
                          ledger.workIn, energy.error});
    }
    for (const double value : more) {
        appendCells(csv, {value});
    }
    csv += csvLineEnd;
}

void appendEvent(std::string& csv, std::size_t lane, const Model& model, const Event& event) {
    static constexpr std::array ids{"impact", "stick", "slip", "lift-off", "slack", "snap", "input"};
    static_assert(ids.size() == static_cast<std::size_t>(EventKind::Input) + 1);
    csv.append(std::to_string(lane + 1)).append(",").append(model.lane().integrator);
    appendCells(csv, {event.time});
    csv.append(",").append(ids.at(static_cast<std::size_t>(event.kind)));
    for (const int body : {event.a, event.b}) {
        csv.append(",").append(body < 0 ? "" : csvCell(model.scene().bodies[body].name));
    }
    appendCells(csv, {event.point.x, event.point.y, event.impulse.x, event.impulse.y});
    csv += csvLineEnd;
}

RunTexts headersOf(const RunTable& table) {
    const std::string end(csvLineEnd);
    return {table.header(), "lane,integrator,t,event,a,b,x,y,impulse_x,impulse_y" + end,
            "lane,t,h,error,accepted" + end};
}

std::size_t bytesOf(const RunTexts& texts) {
    return texts[0].size() + texts[1].size() + texts[2].size();
}

LaneRemarks writeLaneCsv(const std::shared_ptr<const Model>& model, std::size_t lane, const RunRequest& request,
                         double until, const std::function<void(RunTexts)>& write,
                         const std::function<void(double)>& onTime, const StopToken& stop) {
    constexpr std::size_t pieceBytes = std::size_t{64} << 10;
    RunTexts texts;
    std::vector<std::optional<double>> gaps(request.rows.formulas.size());
    std::optional<double> leavesInvariant;
    const auto addRow = [&](const Frame& frame, std::span<const double> values) {
        if (request.isWanted[0]) {
            request.table.appendRow(texts[0], lane, *model, frame, values, request.source);
        }
        if (!leavesInvariant && model->equations() != nullptr && !std::isfinite(model->potential(frame))) {
            leavesInvariant = frame.time;
        }
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (!gaps[i] && !std::isfinite(values[i])) {
                gaps[i] = frame.time;
            }
        }
    };
    LaneRows rows(model, request.rows, addRow, stop);
    while (rows.step(until)) {
        const StepLog& log = rows.walk().log();
        for (std::size_t i = 0; request.isWanted[1] && i < log.events.size(); ++i) {
            appendEvent(texts[1], lane, *model, log.events[i]);
        }
        for (std::size_t i = 0; request.isWanted[2] && i < log.attempts.size(); ++i) {
            appendAttempt(texts[2], lane, log.attempts[i]);
        }
        if (bytesOf(texts) >= pieceBytes) {
            write(std::exchange(texts, {}));
        }
        onTime(rows.walk().state().time);
    }
    write(std::move(texts));
    Words remarks = remarksOn(request.table.ownColumns(), lane, gaps, rows.indeterminate());
    std::ranges::move(remarksOn({"invariant_error"}, lane, {leavesInvariant}, {false}), std::back_inserter(remarks));
    return {rows.walk().warning(), remarks};
}

LaneRemarks writeAnswerCsv(const Model& lane, const Answer& answer, RunRequest request, double until,
                           const std::function<void(RunTexts)>& write, const std::function<void(double)>& onTime,
                           const StopToken& stop) {
    // An answer keeps no ledger, so a careful run gives the rows and their ledger, and the answer all that moves.
    constexpr double closeTolerance = 1e-11;
    Scene scene = physicalScene(lane);
    scene.lanes.front().integrator = automaticId;
    scene.lanes.front().dt = lane.lane().dt;
    scene.lanes.front().tolerance = lane.canCollide() ? Lane().tolerance : closeTolerance;
    request.source = answer.kind == AnswerKind::Exact ? "exact" : "reference";
    request.rows.replace = [&answer](Frame& frame) {
        Frame truth = answer.frameAt(frame.time);
        // At the very instant of an input, a row is from before it.
        if (truth.controls.inputsApplied == frame.controls.inputsApplied && frame.time > 0) {
            frame.bodies = std::move(truth.bodies);
            frame.unknowns = std::move(truth.unknowns);
        }
        return answer.covers(frame.time);
    };
    LaneRemarks remarks = writeLaneCsv(std::make_shared<const Model>(scene, 0), 0, request,
                                       std::min(until, answer.horizon), write, onTime, stop);
    remarks.onColumns.push_back(answer.note);
    return {answer.note.empty() ? remarks.warning : std::nullopt, remarks.onColumns};
}

} // namespace impetus::analysis
