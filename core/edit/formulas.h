#pragma once

#include "core/scene/schema/paths.h"
#include "core/scene/schema/scene_formulas.h"

#include <functional>

namespace impetus::edit {

// What keeps a scene's formulas meaning the same while it is edited.

void forEachFormula(Scene& scene, const std::function<void(std::string&)>& visit);

/// Visits the name of each body, force or joint in a formula, and writes back what the visitor makes of it.
void forEachOwnerIn(std::string& formula, const std::function<void(std::string&)>& visit);

/// After something was removed or changed its type. A number whose formula has lost a name keeps its value, and a
/// chart loses that curve.
void dropBrokenFormulas(Scene& scene);

/// The names in a formula for this key that would be known if they were parameters, if that is all that it lacks.
std::vector<std::string> missingParameters(const Scene& scene, Item item, std::string_view key,
                                           const std::string& formula);

/// Adds a parameter, and a slider for it if there is room for one.
Item addParameter(Scene& scene, SceneParameter parameter);

/// Adds those of missingParameters(). A name that is the whole formula takes the value and the unit of `lone`, and
/// one that a sine is taken of starts as an angle.
void addMissingParameters(Scene& scene, Item item, std::string_view key, const std::string& formula,
                          const SceneParameter& lone);
/// A formula that was typed where degrees are asked for: with ° after each term that is not an angle already.
std::string asAngle(const Scene& scene, const std::string& formula);
/// Gives a number a formula, or with an empty text takes it away. The springs of a body that is placed by one keep
/// their rest lengths, so that a slider stretches them.
void setKeyFormula(Scene& scene, const Target& target, const std::string& text);
/// A sentence on the parameters that a formula force cannot reach, since its body has those names. Empty if none.
std::string whyShadowed(const Scene& scene, std::size_t force);
/// A name for a new parameter that the scene does not have.
std::string freeParameterName(const Scene& scene, const std::string& wish = "k");

} // namespace impetus::edit
