#include "core/base/numerics/outcome.h"

namespace impetus::base {

std::string describe(Outcome outcome) {
    switch (outcome) {
    case Outcome::Stepped:
    case Outcome::Ended:
        return say("it reached the end");
    case Outcome::Overflowed:
        return say("a value passed 1e30");
    case Outcome::ForceNotFinite:
        return say("the formula of a force stopped being a finite number");
    case Outcome::NewtonFailed:
        return say("Newton's iteration did not converge");
    case Outcome::StepTooSmall:
        return say("no step was small enough to meet the tolerance");
    case Outcome::ConstraintsFailed:
        return say("the joints came apart");
    case Outcome::JointsLocked:
        return say(
            "the joints lock, and would need an endless force. Give a straight chain some sag, or move or remove a "
            "joint");
    case Outcome::RopeRunsIn:
        return say("a rope's end runs into a peg or a pulley");
    case Outcome::RopeUnwraps:
        return say("a rope would leave its pulley, or swing half way round it");
    case Outcome::StuckAtJump:
        return say(
            "a body is pressed against a jump in a potential, which would need an endless force. Use a solid for a "
            "wall or a floor");
    case Outcome::Wedged:
        return say("two bodies are wedged in each other");
    case Outcome::TooManyEvents:
        return say("one step held over two million impacts and shorter steps");
    case Outcome::TooManySteps:
        return say("its steps are so short that it would need over ten million more");
    case Outcome::TooLarge:
        return say(
            "too many bodies overlap or act on one another to solve for them together. Spread them out, use fewer, "
            "or use an explicit method");
    case Outcome::Cancelled:
        break;
    }
    return say("it was cancelled");
}

} // namespace impetus::base
