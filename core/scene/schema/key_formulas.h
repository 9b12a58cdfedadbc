#pragma once

#include "core/base/formula/expression.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/problem.h"

namespace impetus::scene {

// Numbers that are written as formulas of the parameters and of other keys. They are worked out before the run.

/// Other parts take a formula too, but keep only its value, so it can use no names.
bool keepsFormulas(Part part);
/// The same for one key. A draw keeps none, since its range must not move with the values that are drawn.
bool keepsFormula(Part part, const Parameter& key);

/// Null unless its part keeps them.
const KeyFormulas* formulasOf(const Scene& scene, Item item);
KeyFormulas* formulasOf(Scene& scene, Item item);

/// Calls `visit` with each item that has formulas.
void forEachWithFormulas(Scene& scene, const std::function<void(Item, KeyFormulas&)>& visit);

/// Empty if it is a plain number.
std::string formulaAt(const Scene& scene, const Target& target);

/// An empty text leaves the number as it is, with no formula; for a whole vector, in both parts.
void setFormula(Scene& scene, const Target& target, const std::string& text);
/// The same for a lane's coefficients, by the rows of rowsOf(). What is typed may be a plain number: this throws
/// InputError if it is a faulty one.
std::string formulaAt(const Lane& lane, std::size_t row, std::size_t column);
void setCell(Lane& lane, std::size_t row, std::size_t column, const std::string& typed);

/// Brings every such number up to date. One that was given a value of its own since, as by a drag, loses its formula.
std::optional<Problem> evaluateFormulas(Scene& scene);

/// The value of each name but s in a track's formula. Throws FormulaError.
decltype(TrackShape::constants) trackConstantsIn(const Scene& scene, std::string_view text);

/// What a formula would give in a scene that is up to date. Throws FormulaError.
double keyFormulaValue(const Scene& scene, std::string_view text);

/// Whether it is so many degrees, as "30°" is.
bool isInDegrees(std::string_view formula);

/// The parameter, the duration or the number of a body, force or joint that a name in a formula stands for.
std::optional<Target> keyNamed(const Scene& scene, const std::vector<std::string>& name);

/// A sentence. Empty if a parameter may be called so.
std::string whyNoParameterName(std::string_view name);

/// Refuses a name, with the nearest one. `others` are the words that could end it, beside those of keys.
[[noreturn]] void refuseName(const Scene& scene, std::string_view text, const Expression& name,
                             std::vector<std::string_view> others, Phrase advice = {});

} // namespace impetus::scene
