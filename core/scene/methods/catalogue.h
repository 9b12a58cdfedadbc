#pragma once

#include "core/scene/methods/method.h"

#include <span>

namespace impetus::scene {

inline constexpr std::string_view automaticId = "automatic";
inline constexpr std::string_view resultsId = "results";

/// Every integrator, family by family, ending with the three that take their coefficients from the lane.
std::span<const Method> methods();
std::span<const Method> gameEngines();
/// Among both lists, and the replay of results. Null if there is no such id.
const Method* findMethod(std::string_view id);
/// The method of a valid lane, with the lane's own coefficients if it takes them.
Method methodOf(const Lane& lane);
/// A lane to compare with another: the same step, physics and coordinates, by a different method.
Lane laneBeside(const Lane& other, std::string_view id);
/// The one that takes a lane's own coefficients of this family.
Method ownMethod(const Coefficients& coefficients);
/// The method that takes a multistep method's first steps, accurately enough to keep its order.
Method starterOf(const Method& method);
/// The method by which a splitting drifts positions whose rates depend on those positions, or on the time.
const Tableau& driftMethodOf(const Method& splitting);

/// Whether a lane's key is a setting of some game engine, and whether it is one of this lane's.
bool isEngineKey(std::string_view key);
bool usesEngineKey(const Lane& lane, std::string_view key);
int iterationsOf(const Lane& lane);
/// Its group in lists: "Splitting", "Multistep" and so on.
Phrase groupOf(const Method& method);
/// Whether it is worth offering: results come only from files, and a game engine needs bodies.
bool canChoose(const Scene& scene, const Method& method);
/// Whether any of a scene's lanes has a step for the user to choose. An automatic one has not.
bool choosesSteps(const Scene& scene);

} // namespace impetus::scene
