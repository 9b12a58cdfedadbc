#include "core/measured/tables/column_reader.h"

#include "core/measured/tables/cell_number.h"
#include "core/measured/tables/data_unit.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace impetus::measured {
namespace {

/// How a table writes its numbers, which settles a cell such as 1,250.
struct NumberStyle {
    /// 0 if the table does not say.
    char decimalMark = 0;
    bool groupsThousands = false;
};

/// Columns of remarks have no say.
NumberStyle styleOf(const Grid& grid, const TableFrame& frame) {
    bool hasPoints = false;
    bool hasCommas = false;
    NumberStyle style;
    const std::size_t stride = frame.rows.size() * grid.columns() / 200'000 + 1;
    for (std::size_t column = 0; column < grid.columns(); ++column) {
        std::array<bool, 3> pointCommaGroup{};
        int lead = 0;
        for (std::size_t i = 0; i < frame.rows.size(); i += stride) {
            const CellNumber cell = readCell(grid, frame.rows[i], column);
            lead += cell.isNumber() ? 1 : cell.form == CellNumber::Text ? -3 : 0;
            for (const WrittenNumber* number : {static_cast<const WrittenNumber*>(&cell), &cell.uncertainty}) {
                pointCommaGroup[0] |= number->form == CellNumber::Number && number->mark == '.';
                pointCommaGroup[1] |= number->form == CellNumber::Number && number->mark == ',';
                pointCommaGroup[2] |= number->isGrouped;
            }
        }
        hasPoints = hasPoints || (lead > 0 && pointCommaGroup[0]);
        hasCommas = hasCommas || (lead > 0 && pointCommaGroup[1]);
        style.groupsThousands = style.groupsThousands || (lead > 0 && pointCommaGroup[2]);
    }
    // Semicolons part the cells where the comma is the decimal mark, and there 1.250 is a thousand and more.
    const bool mayHaveCommas = hasCommas || (grid.separator == ';' && !hasPoints);
    style.decimalMark = !mayHaveCommas ? '.' : hasPoints || !hasCommas ? '\0' : ',';
    // With no decimals anywhere, a comma in 1,250 is as likely as not to be one.
    style.groupsThousands = style.groupsThousands && hasPoints != hasCommas;
    return style;
}

/// A clock that passes the hour, noon or midnight has not started again.
void unwindClock(std::vector<double>& seconds, bool hasTwoFields) {
    double last = NAN;
    double passed = 0;
    for (double& time : seconds) {
        if (std::isnan(time)) {
            continue;
        }
        for (const double period : {hasTwoFields ? 1440.0 : 3600.0, 3600.0, 43200.0, 86400.0}) {
            // A clock of twelve hours goes from 12:59 to 1:00.
            const double top = period == 43200 ? 46800 : period;
            const double gap = time + period - last;
            if (time < last && last < top && gap >= 0 && gap < period / (period == 86400 ? 3 : 60)) {
                passed += period;
                break;
            }
        }
        last = time;
        time += passed;
    }
}

class ColumnReader {
public:
    ColumnReader(const Grid& grid, const TableFrame& frame, std::size_t index, NumberStyle style)
        : m_grid(grid), m_rows(frame.rows), m_index(index), m_style(style), m_column{frame.headings[index]},
          m_cells(m_rows.size(), NAN) {}

    TableColumn read(std::vector<std::string>& notes) {
        std::size_t texts = 0;
        std::size_t missing = 0;
        std::size_t firstMissing = 0;
        const CellNumber ofHeading = readCell('0' + m_column.heading.uncertainty);
        for (m_row = 0; m_row < m_rows.size(); ++m_row) {
            CellNumber cell = readCell(m_grid, m_rows[m_row], m_index);
            if (cell.form == CellNumber::Text && m_row + 1 == m_rows.size() && !m_label.empty()) {
                // A log ends wherever it was stopped.
                cell.form = CellNumber::Missing;
            }
            if (cell.isNumber()) {
                cell.uncertainty = cell.uncertainty.isNumber() ? cell.uncertainty : ofHeading.uncertainty;
                take(cell);
            } else if (cell.form == CellNumber::Missing && missing++ == 0) {
                firstMissing = m_rows[m_row];
            } else if (cell.form == CellNumber::Text || cell.form == CellNumber::Mistyped) {
                texts += cell.form == CellNumber::Text ? 1 : 0;
                fault(Phrase("{cell} is not a number."));
            }
        }
        settleUnit();
        settleTimes(notes);
        if (!m_column.fault.empty()) {
            listTexts();
        }
        if (m_numbers == 0 || texts > m_numbers) {
            m_column.role = ColumnRole::Unused;
        } else if (missing > 0) {
            notes.push_back(say("Left out {number} without a value from {column}, the first being {cell} in {place}.",
                                missing, words(), inQuotes(m_grid.cell(firstMissing, m_index)),
                                placeOf(m_grid, firstMissing)));
        }
        m_column.cells = SharedNumbers(std::move(m_cells));
        m_column.uncertainties = m_uncertainties.empty() ? SharedNumbers() : SharedNumbers(std::move(m_uncertainties));
        return std::move(m_column);
    }

private:
    std::string words() const { return columnWords(m_index, m_column.heading); }
    std::string_view text() const { return m_grid.cell(m_rows[m_row], m_index); }

    /// The first one stands. The reason names the cell, and may then name the column's unit.
    void fault(Phrase reason) {
        if (m_column.fault.empty()) {
            m_column.fault = say("{place}, {column}: {reason}", placeOf(m_grid, m_rows[m_row]), words(),
                                 say(reason, inQuotes(text()), inQuotes(m_column.heading.unit)));
        }
    }

    double valueOf(const WrittenNumber& number) {
        const bool isThousands = number.form == CellNumber::Ambiguous && number.mark != m_style.decimalMark;
        if (isThousands && !m_style.groupsThousands && m_column.fault.empty()) {
            m_column.needsDecimalMark = true;
            fault(Phrase("{cell} may have a decimal mark, or a mark between thousands. Say which is the decimal mark "
                         "(--decimal)."));
        }
        return isThousands ? std::round(1000 * number.value) : number.value;
    }

    /// What brings a number to the column's unit. That is the heading's, or else the first that a cell has.
    double factorFrom(const std::string& unit) {
        Heading& heading = m_column.heading;
        if (heading.unit.empty() && !unit.empty()) {
            heading.unit = unit;
            m_firstWithUnit = m_row;
        }
        if (unit.empty() || unit == heading.unit || !m_column.fault.empty()) {
            return 1;
        }
        const bool isAcceleration = meaningOf(heading.name) == Meaning::Acceleration;
        const std::optional<DataUnit> from = readUnit(unit, isAcceleration);
        const std::optional<DataUnit> to = readUnit(heading.unit, isAcceleration);
        if (!from || !to || from->si != to->si || from->pixels != to->pixels) {
            fault(Phrase("{cell} has a unit that does not go with the column's, {unit}."));
            return 1;
        }
        return from->factorTo(*to);
    }

    void take(const CellNumber& cell) {
        if (m_numbers++ == 0) {
            m_label = cell.label;
            if (m_column.heading.name.empty() && !m_label.empty()) {
                m_column.heading = readHeading(m_label);
            }
        } else if (cell.label != m_label) {
            fault(Phrase("{cell} has another label than the cells above it. Each quantity needs a column of its own."));
        }
        if (cell.time) {
            m_times.resize(m_rows.size());
            m_times[m_row] = cell.time;
            m_column.time = std::max(m_column.time, cell.time->kind);
        }
        const double factor = factorFrom(cell.unit);
        m_cells[m_row] = factor * valueOf(cell);
        m_bare += cell.unit.empty() && cell.value != 0 ? 1 : 0;
        m_hasBareFirst = m_hasBareFirst || (m_bare > 0 && !m_firstWithUnit);
        if (const WrittenNumber& spread = cell.uncertainty; spread.isNumber()) {
            m_uncertainties.resize(m_rows.size(), NAN);
            m_uncertainties[m_row] = valueOf(spread) * (spread.unit == "%"    ? std::abs(m_cells[m_row]) / 100
                                                        : spread.unit.empty() ? factor
                                                                              : factorFrom(spread.unit));
        }
    }

    /// A unit in a few cells is no evidence of the others', unless it is written once at the top.
    void settleUnit() {
        if (m_firstWithUnit && m_hasBareFirst && 2 * m_bare > m_numbers) {
            m_row = *m_firstWithUnit;
            fault(Phrase("{cell} has a unit, and most of its column has none. Put the unit in the heading."));
        }
    }

    /// A time brings its own unit, so the heading's is only for the plain numbers among them.
    void settleTimes(std::vector<std::string>& notes) {
        if (m_column.time == TimeKind::None) {
            return;
        }
        const DataUnit unit = readUnit(m_column.heading.unit).value_or(DataUnit());
        const bool isDated = m_column.time >= TimeKind::Date;
        for (m_row = 0; m_row < m_rows.size(); ++m_row) {
            const std::optional<CellTime>& time = m_times[m_row];
            if (!std::isnan(m_cells[m_row]) && isDated && !(time && time->kind >= TimeKind::Date)) {
                fault(Phrase("{cell} is no date, as others of its column are."));
            } else if (!std::isnan(m_cells[m_row]) && !time) {
                m_cells[m_row] *= unit.times / unit.over;
                m_column.time = TimeKind::Clock;
                if (!unit.si.empty() && unit.si != "s") {
                    m_row = std::ranges::find_if(m_times, [](const auto& time) { return time.has_value(); }) -
                            m_times.begin();
                    fault(Phrase("{cell} is not a number."));
                    return;
                }
            }
        }
        isDated ? countFromFirstDate(notes) : unwindClock(m_cells, m_column.time == TimeKind::TwoFields);
        m_column.heading.unit = m_column.time == TimeKind::TwoFields ? m_column.heading.unit : "s";
    }

    /// Of the two ways to read 05/06, that which all the dates allow; and if both, that which takes less time.
    void countFromFirstDate(std::vector<std::string>& notes) {
        m_row = std::ranges::find_if(m_times, [](const auto& time) { return time.has_value(); }) - m_times.begin();
        const CellTime first = *m_times[m_row];
        std::array<double, 2> spans{};
        for (const std::optional<CellTime>& time : m_times) {
            for (std::size_t way = 0; time && way < 2; ++way) {
                const double days = std::abs(time->days[way] - first.days[way]);
                spans[way] = std::max(spans[way], std::isnan(days) ? HUGE_VAL : days);
            }
        }
        const std::size_t way = spans[1] < spans[0] ? 1 : 0;
        if (std::isinf(spans[way])) {
            fault(Phrase("{cell} and the dates below it do not agree on whether the day or the month comes first."));
        } else if (spans[0] != spans[1] && std::isfinite(spans[1 - way])) {
            notes.push_back(
                way == 0 ? say("The dates of {column} are read with the day first, which puts them closest together.",
                               words())
                         : say("The dates of {column} are read with the month first, which puts them closest together.",
                               words()));
        }
        for (std::size_t row = 0; row < m_rows.size(); ++row) {
            if (const std::optional<CellTime>& time = m_times[row]) {
                const double seconds = 86400 * (time->days[way] - first.days[way]) + (time->seconds - first.seconds);
                m_cells[row] = std::round(1e9 * seconds) / 1e9;
            }
        }
    }

    /// They may be the names of runs.
    void listTexts() {
        std::map<std::string_view, double> places;
        std::vector<double> byRow(m_rows.size(), NAN);
        for (m_row = 0; m_row < m_rows.size() && places.size() <= limits::dataRuns; ++m_row) {
            if (!text().empty()) {
                const auto [place, isNew] = places.try_emplace(text(), static_cast<double>(places.size()));
                m_column.texts.insert(m_column.texts.end(), isNew ? 1 : 0, shortened(text()));
                byRow[m_row] = place->second;
            }
        }
        m_column.placesOfTexts = SharedNumbers(std::move(byRow));
    }

    const Grid& m_grid;
    const std::vector<std::uint32_t>& m_rows;
    std::size_t m_index;
    NumberStyle m_style;
    TableColumn m_column;
    std::vector<double> m_cells;
    /// These two are empty until a cell has one.
    std::vector<double> m_uncertainties;
    std::vector<std::optional<CellTime>> m_times;
    std::size_t m_row = 0;
    std::size_t m_numbers = 0;
    std::string m_label;
    /// The row that gave the column its unit; and the numbers, other than 0, that have none.
    std::optional<std::size_t> m_firstWithUnit;
    std::size_t m_bare = 0;
    bool m_hasBareFirst = false;
};

} // namespace

std::vector<TableColumn> readColumns(const Grid& grid, const TableFrame& frame, char decimalMark,
                                     std::vector<std::string>& notes) {
    const NumberStyle style = decimalMark != 0 ? NumberStyle{decimalMark, true} : styleOf(grid, frame);
    std::vector<TableColumn> columns;
    columns.reserve(grid.columns());
    for (std::size_t column = 0; column < grid.columns(); ++column) {
        columns.push_back(ColumnReader(grid, frame, column, style).read(notes));
    }
    return columns;
}

} // namespace impetus::measured
