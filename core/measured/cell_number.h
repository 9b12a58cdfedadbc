#pragma once

#include <string_view>

namespace impetus {

/// What one cell of a table holds, judged without its neighbours.
struct CellNumber {
    enum Form : char {
        Empty,
        /// It says that there is no value, as NaN and #N/A do.
        Missing,
        Text,
        /// Nearly a number, as O.3 is.
        Mistyped,
        Number,
        /// As in 1,250: its mark may be a decimal one, or may part the thousands.
        Ambiguous
    };

    Form form = Empty;
    /// An ambiguous one is read with a decimal mark.
    double value = 0;
    /// A point, a comma, or 0 for none.
    char mark = 0;
    /// It has marks between its thousands for certain, as 1,250.5 has.
    bool isGrouped = false;

    bool isNumber() const { return form >= Number; }
};

/// A time such as 0:01:02.5 is its number of seconds.
CellNumber readCell(std::string_view cell);

} // namespace impetus
