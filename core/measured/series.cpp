#include "core/measured/series.h"

#include "core/io/csv.h"
#include "core/io/number_text.h"
#include "core/measured/data_unit.h"
#include "core/schema/validation.h"
#include "core/schema/wording.h"

#include <impetus/input_error.h>

#include <algorithm>
#include <cmath>

namespace impetus {
namespace {

/// Rows that belong together, in order of time.
using RowList = std::vector<std::uint32_t>;

bool isClock(const TableColumn& column) {
    return column.role == ColumnRole::Time || column.role == ColumnRole::Frame;
}

class SeriesReader {
public:
    explicit SeriesReader(const MeasuredTable& table) : m_table(table), m_file{.notes = table.notes} {}

    MeasuredFile read() {
        const std::vector<TableColumn>& columns = m_table.columns;
        for (const TableColumn& column : columns) {
            if (column.role != ColumnRole::Unused && !column.fault.empty()) {
                throw InputError(column.fault);
            }
        }
        const auto firstClock = std::ranges::find_if(columns, isClock);
        if (firstClock == columns.end()) {
            const auto unread = std::ranges::find_if(columns, [](const TableColumn& column) {
                return meaningOf(column.heading.name) == Meaning::Time && !column.fault.empty();
            });
            throw InputError(unread != columns.end()
                                 ? unread->fault
                                 : "No column is the time. Head one with t (s), or say which it is (--time).");
        }
        if (m_table.isTimeGuessed && firstClock->role == ColumnRole::Time) {
            m_file.notes.push_back("No column is called the time, so " + words(firstClock - columns.begin()) +
                                   " is taken for it.");
        }
        for (std::size_t clock = 0; clock < columns.size(); ++clock) {
            if (isClock(columns[clock])) {
                addValuesTimedBy(clock);
            }
        }
        if (m_file.series.empty()) {
            throw InputError("It has times, but no column of values to go with them.");
        }
        return std::move(m_file);
    }

private:
    std::string words(std::size_t column) const { return columnWords(column, m_table.columns[column].heading); }

    /// That of its own run, if that has just one. Otherwise the nearest on its left, or else the first.
    std::size_t clockOf(std::size_t value) const {
        const std::vector<TableColumn>& columns = m_table.columns;
        const auto isOfItsRun = [&](const TableColumn& column) {
            return isClock(column) && column.heading.run == columns[value].heading.run;
        };
        if (!columns[value].heading.run.empty() && std::ranges::count_if(columns, isOfItsRun) == 1) {
            return std::ranges::find_if(columns, isOfItsRun) - columns.begin();
        }
        while (value > 0 && !isClock(columns[value])) {
            --value;
        }
        return std::find_if(columns.begin() + static_cast<std::ptrdiff_t>(value), columns.end(), isClock) -
               columns.begin();
    }

    void addValuesTimedBy(std::size_t clock) {
        const std::vector<TableColumn>& columns = m_table.columns;
        const auto isValue = [](const TableColumn& column) { return column.role == ColumnRole::Value; };
        // Times that all follow the values are repeated timings of them, as with a stopwatch at fixed marks.
        const bool areTimings = std::none_of(std::ranges::find_if(columns, isClock), columns.end(), isValue) &&
                                std::ranges::count_if(columns, isClock) > 1;
        const Heading& heading = columns[clock].heading;
        useClock(clock);
        bool isUsed = false;
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const bool isTimedAgain = areTimings && columns[i].heading.run.empty();
            if (isValue(columns[i]) && (isTimedAgain || clockOf(i) == clock)) {
                addValues(i, !isTimedAgain ? columns[i].heading.run : heading.run.empty() ? heading.name : heading.run);
                isUsed = true;
            }
        }
        if (!isUsed) {
            m_file.notes.push_back("Left out " + words(clock) + ", a time with no values of its own.");
        }
    }

    DataUnit unitOf(std::size_t index) {
        const Heading& heading = m_table.columns[index].heading;
        if (m_table.columns[index].role == ColumnRole::Frame) {
            if (!m_table.rate) {
                throw InputError("The time is in frames, in " + words(index) + ". Give the frames a second (--rate).");
            }
            return {1, *m_table.rate, "s"};
        }
        const std::optional<DataUnit> known = readUnit(heading.unit, meaningOf(heading.name) == Meaning::Acceleration);
        if (heading.unit.find("\uFFFD") != std::string::npos) {
            throw InputError("The unit of " + words(index) +
                             " is not Unicode text. Save the file as UTF-8, or give the unit (--unit).");
        }
        if (isClock(m_table.columns[index]) && !heading.unit.empty() && (!known || known->si != "s")) {
            throw InputError("The time in " + words(index) + " has the unit " + inQuotes(heading.unit) +
                             ". Give one such as s or ms (--unit).");
        }
        DataUnit unit = known.value_or(DataUnit{.si = heading.unit});
        if (!known && !heading.unit.empty()) {
            m_file.notes.push_back("The unit " + inQuotes(heading.unit) + " of " + words(index) +
                                   " is not known, so its values are as written.");
        } else if (unit.pixels != 0 && m_table.scale) {
            unit.over *= std::pow(*m_table.scale, unit.pixels);
        } else if (unit.pixels != 0) {
            m_file.notes.push_back("The values of " + words(index) +
                                   " are in pixels. For metres, give the pixels a metre (--scale).");
            unit.si = heading.unit;
        }
        const auto isManyTurns = [](double cell) { return std::abs(cell) > 7; };
        if (heading.unit.empty() && meaningOf(heading.name) == Meaning::Angle &&
            std::ranges::any_of(m_table.columns[index].cells.all(), isManyTurns)) {
            m_file.notes.push_back(
                "With no unit, " + words(index) +
                " is read as radians, but it looks like degrees. If it is, give the unit deg (--unit).");
        }
        return unit;
    }

    SharedNumbers inSi(std::size_t column, const RowList& rows, const DataUnit& unit) const {
        std::vector<double> numbers;
        numbers.reserve(rows.size());
        for (const std::uint32_t row : rows) {
            numbers.push_back(m_table.columns[column].cells[row] * unit.times / unit.over);
            if (!(std::abs(numbers.back()) <= 1e30)) {
                throw InputError("line " + std::to_string(m_table.lines[row]) + ", " + words(column) +
                                 ": The number is past the limit of 1e30.");
            }
        }
        return SharedNumbers(std::move(numbers));
    }

    void useClock(std::size_t index) {
        m_clock = index;
        m_clockUnit = unitOf(index);
        const SharedNumbers& times = m_table.columns[index].cells;
        m_runs.assign(1, {});
        RowList all;
        for (std::uint32_t row = 0; row < times.size(); ++row) {
            if (!std::isnan(times[row])) {
                if (!all.empty() && times[row] < times[all.back()] && m_runs.size() <= limits::dataRuns) {
                    m_runs.emplace_back();
                }
                m_runs.back().push_back(row);
                all.push_back(row);
            }
        }
        if (m_runs.size() > 1) {
            // A clock that was set going again goes back to about where it first began.
            const auto isRun = [&](const RowList& rows) {
                return rows.size() >= 3 &&
                       times[rows.front()] <= std::lerp(times[all.front()], times[m_runs.front().back()], 0.3);
            };
            const bool areRuns = m_runs.size() <= limits::dataRuns && std::ranges::all_of(m_runs, isRun);
            m_file.notes.push_back(
                "The time goes back at line " + std::to_string(m_table.lines[m_runs[1].front()]) +
                (areRuns ? ", so another run begins there." : ", so the rows are put in order of time."));
            if (!areRuns) {
                std::ranges::stable_sort(all, {}, [&](std::uint32_t row) { return times[row]; });
                m_runs = {all};
            }
        }
        m_times.clear();
        for (const RowList& rows : m_runs) {
            m_times.push_back(inSi(index, rows, m_clockUnit));
        }
    }

    void addValues(std::size_t index, const std::string& own) {
        const TableColumn& column = m_table.columns[index];
        const DataUnit unit = unitOf(index);
        for (std::size_t row = 0; row < column.cells.size(); ++row) {
            if (!std::isnan(column.cells[row]) && std::isnan(m_table.columns[m_clock].cells[row])) {
                m_file.notes.push_back("Left out the values of " + words(index) +
                                       " that have no time, the first in line " + std::to_string(m_table.lines[row]) +
                                       '.');
                break;
            }
        }
        for (std::size_t run = 0; run < m_runs.size(); ++run) {
            RowList rows = m_runs[run];
            const bool hasGaps =
                std::erase_if(rows, [&](std::uint32_t row) { return std::isnan(column.cells[row]); }) > 0;

            if (!rows.empty()) {
                m_file.series.push_back(
                    {index,
                     m_runs.size() == 1 ? own : (own.empty() ? "Run " : own + '.') + std::to_string(run + 1),
                     {column.heading.name, unit.si, hasGaps ? inSi(m_clock, rows, m_clockUnit) : m_times[run],
                      inSi(index, rows, unit)}});
            }
        }
    }

    const MeasuredTable& m_table;
    MeasuredFile m_file;
    std::size_t m_clock = 0;
    DataUnit m_clockUnit;
    std::vector<RowList> m_runs;
    /// By run.
    std::vector<SharedNumbers> m_times;
};

} // namespace

MeasuredFile seriesIn(const MeasuredTable& table) {
    return SeriesReader(table).read();
}

bool writeSeriesCsv(const MeasuredFile& file, const std::function<bool(std::string_view)>& write) {
    std::string csv = "column,name,unit,t,value" + std::string(csvLineEnd);
    for (const MeasuredSeries& series : file.series) {
        const std::string start = std::to_string(series.index + 1) + ',' + csvCell(series.fullName()) + ',' +
                                  csvCell(series.column.unit) + ',';
        for (std::size_t i = 0; i < series.column.values.size(); ++i) {
            appendNumber(csv += start, series.column.times[i]);
            appendNumber(csv += ',', series.column.values[i]);
            csv += csvLineEnd;
            if (csv.size() > 1 << 16 && !write(std::exchange(csv, {}))) {
                return false;
            }
        }
    }
    return write(csv);
}

} // namespace impetus
