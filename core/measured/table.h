#pragma once

#include "core/measured/grid.h"
#include "core/measured/heading.h"
#include "core/scene/measurements.h"

namespace impetus {

enum class ColumnRole { Value, Time, Frame, Unused };

struct TableColumn {
    /// Its name is never empty.
    Heading heading;
    ColumnRole role = ColumnRole::Value;
    /// As written, a row each. NaN where there is no number.
    SharedNumbers cells;
    /// Why it cannot be used, with the place. Empty if it can.
    std::string fault;
};

/// What a grid is understood to hold. Each part but the cells is a guess that the user may correct.
struct MeasuredTable {
    std::vector<TableColumn> columns;
    /// For each row, the line of the file.
    std::vector<std::uint32_t> lines;
    std::vector<std::string> notes;
    /// No heading told the time, so the first column was taken for it.
    bool isTimeGuessed = false;
    /// Frames a second.
    std::optional<double> rate;
    /// Pixels a metre.
    std::optional<double> scale;

    bool hasFrames() const;
    bool hasPixels() const;
};

/// `decimalMark` is a point, a comma, or 0 to let the table's numbers decide. Throws InputError if there is no table.
MeasuredTable understandGrid(const Grid& grid, char decimalMark = 0);

/// "column 2 (Height)", for a message.
std::string columnWords(std::size_t column, const Heading& heading);

} // namespace impetus
