#include "core/view/sheets/coefficient_table.h"

#include "core/base/text/number_text.h"
#include "core/scene/methods/method.h"
#include "core/scene/schema/key_formulas.h"
#include "core/view/working/notation.h"

namespace impetus::view {

namespace {

std::string headingOf(const CoefficientRow& row) {
    if (row.key == "a") {
        return "c = " + fractionText(nodesOf({{row.values}}).front(), 4);
    }
    return row.key == "b"       ? say("weights b")
           : row.key == "b_hat" ? say("second b̂")
           : row.key == "alpha" ? say("α, of y")
           : row.key == "beta"  ? say("β, of h f")
                                : std::string(row.key);
}

/// A multistep method's columns are its steps, oldest first.
std::string stepHeading(int ahead) {
    return ahead == 0 ? "n" : (ahead > 0 ? "n + " : "n − ") + std::to_string(std::abs(ahead));
}

} // namespace

std::vector<Words> coefficientTable(const Lane& lane) {
    Coefficients numbers = lane.coefficients.value();
    const std::vector<CoefficientRow> rows = rowsOf(numbers);
    const auto columns = static_cast<int>(rows.front().values.size());
    std::vector<Words> table{{std::string()}};
    for (int j = 0; j < columns; ++j) {
        table.front().push_back(std::holds_alternative<Multistep>(numbers) ? stepHeading(j + 2 - columns)
                                                                           : std::to_string(j + 1));
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
        table.push_back({headingOf(rows[i])});
        for (int j = 0; j < columns; ++j) {
            const std::string formula = formulaAt(lane, i, j);
            const double value = rows[i].values[j];
            table.back().push_back(formula.empty() ? fractionText(value, fractionText(value).size() < 16 ? 0 : 6)
                                                   : formula);
        }
    }
    return table;
}

} // namespace impetus::view
