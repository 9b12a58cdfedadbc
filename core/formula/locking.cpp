#include "core/formula/locking.h"

#include <algorithm>

namespace impetus {

namespace {

Term lockedSwitch(Operation operation, Term a, Term b, std::vector<FormulaSwitch>& switches) {
    using enum Operation;
    const Term lead = a - b;
    const auto number =
        std::ranges::find(switches, lead.node, [](const FormulaSwitch& s) { return s.lead.node; }) - switches.begin();
    if (number == std::ssize(switches)) {
        switches.push_back({lead});
    }
    const Term side = a.graph->input(sideInput(static_cast<int>(number)));
    if (operation == Abs) {
        return side * a;
    }
    if (operation == Min || operation == Max) {
        return applied(If, applied(operation == Min ? Less : Greater, side), a, b);
    }
    switches[number].canJump = true;
    return applied(operation, side);
}

} // namespace

Term locked(Term term, std::vector<FormulaSwitch>& switches) {
    ExpressionGraph& graph = *term.graph;
    std::vector<Term> copies(term.node + 1);
    // A comparison of comparisons changes only when they do, so it is no switch of its own.
    std::vector<bool> varies(copies.size());
    for (const int index : graph.nodesUnder({&term, 1})) {
        const auto [operation, operands, number] = graph[index];
        const auto [a, b, c] = operands;
        if (operation == Operation::Number || operation == Operation::Name) {
            copies[index] = {&graph, index};
            varies[index] = operation == Operation::Name;
        } else if (isSwitch(operation) && (varies[a] || varies[b])) {
            copies[index] = lockedSwitch(operation, copies[a], copies[b], switches);
            varies[index] = !isComparison(operation) && operation != Operation::Sign;
        } else {
            copies[index] = graph.apply(operation, copies[a], copies[b], copies[c]);
            varies[index] = varies[a] || varies[b] || varies[c];
        }
    }
    return copies[term.node];
}

} // namespace impetus
