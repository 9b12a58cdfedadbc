#pragma once

#include "core/formula/graph.h"

namespace impetus {

/// A place where a formula jumps or has a corner: a comparison, sign, abs, min or max.
struct FormulaSwitch {
    /// It passes through zero there.
    Term lead;
    /// Otherwise it is only a corner.
    bool canJump = false;
};

/// The input that tells a locked formula which side of a switch to take: 1 or -1 as the lead's sign, or 0 for the
/// value on the switch itself. The same function turns that input back into the switch's number.
inline int sideInput(int number) {
    return -1 - number;
}

/// The same term with each switch locked to the side that an input gives it, so that it carries on smoothly past the
/// switch. Those that are new are added to the list, each after the ones that its own lead is locked by.
Term locked(Term term, std::vector<FormulaSwitch>& switches);

} // namespace impetus
