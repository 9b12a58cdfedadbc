#pragma once

#include "core/base/text/words.h"
#include "core/view/working/step_text.h"

// Lines of Markdown. Each is made of several formulas, so that a long one can wrap.

namespace impetus::view {

/// A method's step in symbols.
Words updateRule(const Method& method, Coordinate coordinate);

/// The same for an equation, whose state has some letter.
Words firstOrderRule(const Method& method, const std::string& state);
/// A body's rule with the numbers of one step. It is defined in filled_rule.cpp.
Words filledRule(const Model& model, const StepWorking& working, Coordinate coordinate);

/// The method that took a step: the lane's own, or its starter.
Method methodOfStep(const Model& model, const StepTrace& trace);

/// What a rule calls each of the slopes in a step's trace: a letter and its subscript.
struct SlopeName {
    std::string letter;
    std::string subscript;

    std::string tex() const {
        return subscript.empty() ? letter : letter + (subscript.size() == 1 ? "_" + subscript : "_{" + subscript + "}");
    }
};
std::vector<SlopeName> slopeNamesOf(const Method& method, bool isFirstOrder = false);

/// Rules are written with @x, @v and @a, which stand for the letters of a coordinate.
Words withLetters(Words lines, Coordinate coordinate);
/// What a splitting calls x or v after part `index` of these kicks or drifts.
std::string nameAfterPart(const std::string& letter, const std::vector<double>& shares, std::size_t index);
/// The weights of a multistep method's y and f, newest first, with the new y's own left out.
std::pair<std::vector<double>, std::vector<double>> solvedForNewValue(const Multistep& method);
bool isEuler(const Tableau& tableau);

} // namespace impetus::view
