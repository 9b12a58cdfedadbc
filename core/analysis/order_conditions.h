#pragma once

#include "core/integrators/catalogue.h"

namespace impetus {

constexpr int highestCheckedOrder = 5;

/// One equation that a tableau must meet to have some order. There is one for each rooted tree.
struct OrderCondition {
    int order = 0;
    /// The left side, such as "Σ b c²" or "Σ b A(c Ac)". Vectors side by side multiply entry by entry.
    std::string sum;
    /// The sum must be 1 over this.
    int denominator = 1;
    double value = 0;

    bool isMet() const;
};

/// All 17 up to order 5, by order.
std::vector<OrderCondition> orderConditions(const Tableau& tableau);
/// The order up to which every condition is met: 0 if the tableau is inconsistent, and at most 5.
int orderOf(const Tableau& tableau);
/// The textbook order, or that of a custom tableau.
int orderOf(const Method& method);

} // namespace impetus
