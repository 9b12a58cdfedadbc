#pragma once

#include "core/analysis/answers/answer.h"
#include "core/base/text/words.h"
#include "core/physics/simulation/lane_rows.h"

#include <array>

// RFC 4180, so lines end with CR LF. Numbers are written with appendNumber().
namespace impetus::analysis {

constexpr std::string_view csvLineEnd = "\r\n";

/// A text cell: quoted where need be, and never the start of a spreadsheet formula.
std::string csvCell(std::string_view text);

/// Whole rows, for a spreadsheet whose numbers have a decimal comma: those get one, and semicolons part the cells.
std::string withDecimalCommas(std::string_view rows);

/// The table that `impetus run` writes. Safe to share between threads.
class RunTable {
public:
    /// It has columns for each body that moves in any lane. The scene must be valid. More columns follow
    /// the usual ones: it throws InputError if one has the name of another.
    explicit RunTable(const Scene& scene, Words more = {});
    /// Only the lane, the time and these columns.
    explicit RunTable(Words columns);

    const std::string& header() const { return m_header; }
    const Words& ownColumns() const { return m_ownColumns; }
    /// `lane` counts from 0, and `model` is that lane's.
    void appendRow(std::string& csv, std::size_t lane, const Model& model, const Frame& frame,
                   std::span<const double> more = {}, std::string_view source = {}) const;

private:
    bool m_hasState = false;
    bool m_hasInvariant = false;
    std::vector<std::size_t> m_bodies;
    Words m_ownColumns;
    std::string m_header;
};

void appendEvent(std::string& csv, std::size_t lane, const Model& model, const Event& event);

/// Whole lines of a run's three files: its rows, its events and the attempts of its adaptive steps.
using RunTexts = std::array<std::string, 3>;
RunTexts headersOf(const RunTable& table);
std::size_t bytesOf(const RunTexts& texts);

struct RunRequest {
    RunTable table;
    /// It has a formula for each of the table's own columns.
    RowChoice rows;
    /// By file. The texts of the others stay empty.
    std::array<bool, 3> isWanted{};
    /// If given, it is written in place of the lane's integrator.
    std::string_view source;
};

/// What is to be said of a lane's CSV.
struct LaneRemarks {
    std::optional<Warning> warning;
    Words onColumns;
};

/// Runs a lane up to a time, on this thread. Its CSV goes to `write` in small pieces, so memory does not grow with the
/// run. `onTime` is told of each step.
LaneRemarks writeLaneCsv(const std::shared_ptr<const Model>& model, std::size_t lane, const RunRequest& request,
                         double until, const std::function<void(RunTexts)>& write,
                         const std::function<void(double)>& onTime, const StopToken& stop);
/// The same for a lane's exact or reference answer, at that lane's times and as far as the answer goes.
LaneRemarks writeAnswerCsv(const Model& lane, const Answer& answer, RunRequest request, double until,
                           const std::function<void(RunTexts)>& write, const std::function<void(double)>& onTime,
                           const StopToken& stop);

} // namespace impetus::analysis
