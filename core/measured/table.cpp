#include "core/measured/table.h"

#include "core/measured/cell_number.h"
#include "core/measured/data_unit.h"
#include "core/measured/table_frame.h"
#include "core/schema/validation.h"
#include "core/schema/wording.h"

#include <algorithm>
#include <cmath>

namespace impetus {
namespace {

/// How a table writes its numbers, which settles a cell such as 1,250.
struct NumberStyle {
    /// 0 if the table does not say.
    char decimalMark = 0;
    bool groupsThousands = false;
};

NumberStyle styleOf(const Grid& grid, const TableFrame& frame) {
    bool hasPoints = false;
    bool hasCommas = false;
    NumberStyle style;
    const std::size_t stride = frame.rows.size() * grid.columns() / 200'000 + 1;
    for (std::size_t i = 0; i < frame.rows.size(); i += stride) {
        for (std::size_t column = 0; column < grid.widthOf(frame.rows[i]); ++column) {
            const CellNumber cell = readCell(grid.cell(frame.rows[i], column));
            hasPoints = hasPoints || (cell.form == CellNumber::Number && cell.mark == '.');
            hasCommas = hasCommas || (cell.form == CellNumber::Number && cell.mark == ',');
            style.groupsThousands = style.groupsThousands || cell.isGrouped;
        }
    }
    style.decimalMark = !hasCommas ? '.' : hasPoints ? '\0' : ',';
    // With no decimals anywhere, a comma in 1,250 is as likely as not to be one.
    style.groupsThousands = style.groupsThousands && hasPoints != hasCommas;
    return style;
}

TableColumn readColumn(const Grid& grid, const TableFrame& frame, std::size_t index, NumberStyle style,
                       std::vector<std::string>& notes) {
    TableColumn column{frame.headings[index]};
    const std::string words = columnWords(index, column.heading);
    std::vector<double> cells(frame.rows.size(), NAN);
    std::size_t numbers = 0;
    std::size_t texts = 0;
    std::size_t missing = 0;
    std::string firstMissing;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const std::string_view text = grid.cell(frame.rows[i], index);
        const CellNumber cell = readCell(text);
        const auto fault = [&](std::string_view reason) {
            if (column.fault.empty()) {
                column.fault =
                    placeOf(grid, frame.rows[i]) + ", " + words + ": " + inQuotes(text) + std::string(reason);
            }
        };
        if (cell.isNumber()) {
            ++numbers;
            const bool isThousands = cell.form == CellNumber::Ambiguous && cell.mark != style.decimalMark;
            cells[i] = isThousands ? std::round(1000 * cell.value) : cell.value;
            if (isThousands && !style.groupsThousands) {
                fault(" may have a decimal mark, or a mark between thousands. Say which is the decimal mark "
                      "(--decimal).");
            }
        } else if (cell.form == CellNumber::Missing && missing++ == 0) {
            firstMissing = inQuotes(text) + " in " + placeOf(grid, frame.rows[i]);
        } else if (cell.form == CellNumber::Text || cell.form == CellNumber::Mistyped) {
            texts += cell.form == CellNumber::Text ? 1 : 0;
            fault(" is not a number.");
        }
    }
    if (numbers == 0 || texts > numbers) {
        column.role = ColumnRole::Unused;
        if (!column.heading.name.empty() || !column.fault.empty()) {
            notes.push_back("Left out " + words +
                            (column.fault.empty() ? ", which has no values." : ", which holds text."));
        }
        column.fault = column.fault.empty() ? "There are no numbers in " + words + '.' : column.fault;
    } else if (missing > 0) {
        notes.push_back("Left out " + std::to_string(missing) + " without a value from " + words +
                        ", the first being " + firstMissing + '.');
    }
    column.cells = SharedNumbers(std::move(cells));
    return column;
}

bool rises(const TableColumn& column) {
    double last = -HUGE_VAL;
    return std::ranges::all_of(column.cells.all(),
                               [&](double cell) { return std::isnan(cell) || std::exchange(last, cell) <= cell; });
}

/// A column's name counts for more than its unit, and that for more than its place.
void findTimes(MeasuredTable& table) {
    const auto choose = [&](ColumnRole role, const auto& test) {
        bool found = false;
        for (TableColumn& column : table.columns) {
            const std::optional<DataUnit> unit = readUnit(column.heading.unit);
            if (column.role == ColumnRole::Value && test(column, unit ? unit->si : "", found)) {
                column.role = role;
                found = true;
            }
        }
        return found;
    };
    const auto isNamedTime = [](const TableColumn& column, const std::string& unit, bool /*found*/) {
        // A capital T may as well be a period, a tension or a temperature.
        const bool isSure = column.heading.name.size() > 2 || column.heading.name[0] == 't';
        return meaningOf(column.heading.name) == Meaning::Time && (unit == "s" || unit.empty()) &&
               column.heading.unit != "frames" &&
               (isSure || ((unit == "s" || column.heading.unit.empty()) && rises(column)));
    };
    const auto isFrames = [](const TableColumn& column, const std::string& unit, bool /*found*/) {
        return (meaningOf(column.heading.name) == Meaning::Frame && unit.empty()) || column.heading.unit == "frames";
    };
    const auto isInSeconds = [](const TableColumn& column, const std::string& unit, bool /*found*/) {
        return unit == "s" && meaningOf(column.heading.name) != Meaning::Uncertainty && rises(column);
    };
    if (choose(ColumnRole::Time, isNamedTime) || choose(ColumnRole::Frame, isFrames) ||
        choose(ColumnRole::Time, isInSeconds)) {
        return;
    }
    const auto first = std::ranges::find(table.columns, ColumnRole::Value, &TableColumn::role);
    if (first != table.columns.end() && first->heading.unit.empty() &&
        meaningOf(first->heading.name) == Meaning::Unknown && (first->heading.name.empty() || rises(*first))) {
        first->role = ColumnRole::Time;
        table.isTimeGuessed = true;
    }
}

/// A program that knows no frame rate knows no scale either, and no bench is tens of metres long.
void findPixels(MeasuredTable& table) {
    const auto isPlace = [](const TableColumn& column) {
        return column.role == ColumnRole::Value && column.heading.unit.empty() &&
               meaningOf(column.heading.name) == Meaning::Position;
    };
    const auto isFar = [&](const TableColumn& column) {
        return isPlace(column) &&
               std::ranges::any_of(column.cells.all(), [](double cell) { return std::abs(cell) > 30; });
    };
    if (table.hasFrames() && std::ranges::any_of(table.columns, isFar)) {
        for (TableColumn& column : table.columns) {
            column.heading.unit = isPlace(column) ? "px" : column.heading.unit;
        }
    }
}

void nameColumns(MeasuredTable& table) {
    std::vector<TableColumn>& columns = table.columns;
    const auto isOfOtherRun = [&](const TableColumn& column) {
        return !column.heading.run.empty() && column.heading.run != columns.front().heading.run;
    };
    const bool hasRuns = std::ranges::any_of(columns, isOfOtherRun);
    for (std::size_t i = 0; i < columns.size(); ++i) {
        Heading& heading = columns[i].heading;
        heading.run = hasRuns ? heading.run : "";
        const bool isTaken = std::ranges::any_of(std::span(columns).first(i), [&](const TableColumn& other) {
            return other.heading.name == heading.name && other.heading.run == heading.run;
        });
        if (heading.name.empty() || isTaken) {
            heading.name = (isTaken ? heading.name + ", column " : "column ") + std::to_string(i + 1);
        }
    }
}

} // namespace

std::string columnWords(std::size_t column, const Heading& heading) {
    const std::string number = "column " + std::to_string(column + 1);
    return heading.name.empty() || heading.name == number ? number : number + " (" + shortened(heading.name) + ")";
}

bool MeasuredTable::hasFrames() const {
    return std::ranges::count(columns, ColumnRole::Frame, &TableColumn::role) > 0;
}

bool MeasuredTable::hasPixels() const {
    return std::ranges::any_of(columns, [](const TableColumn& column) {
        return column.role == ColumnRole::Value && readUnit(column.heading.unit).value_or(DataUnit()).pixels != 0;
    });
}

MeasuredTable understandGrid(const Grid& grid, char decimalMark) {
    const TableFrame frame = frameOf(grid);
    // Rows that are mostly empty take little room in a grid, and their full width here.
    checkDataLimit(frame.rows.size() * grid.columns(), 2 * limits::dataCells, "cells, counting the empty ones");
    const NumberStyle style = decimalMark != 0 ? NumberStyle{decimalMark, true} : styleOf(grid, frame);
    MeasuredTable table{.notes = frame.notes};
    for (std::size_t column = 0; column < grid.columns(); ++column) {
        table.columns.push_back(readColumn(grid, frame, column, style, table.notes));
    }
    for (const std::uint32_t row : frame.rows) {
        table.lines.push_back(static_cast<std::uint32_t>(grid.lineOf(row)));
    }
    findTimes(table);
    findPixels(table);
    nameColumns(table);
    return table;
}

} // namespace impetus
