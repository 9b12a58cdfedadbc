#pragma once

#include "core/physics/forces/body_table.h"

#include <memory>

// The catalogue of forces. Each is defined in the file of its name.
namespace impetus::physics {

class SwitchTable;

struct ForceContext {
    const Scene& scene;
    const BodyTable& table;
    /// Takes in the switches of the forces that have any.
    SwitchTable* switches = nullptr;
};

std::shared_ptr<const Force> makeForce(const Uniform& law, const ForceContext& context);
std::shared_ptr<const Force> makeForce(const LinearDrag& law, const ForceContext& context);
std::shared_ptr<const Force> makeForce(const QuadraticDrag& law, const ForceContext& context);
std::shared_ptr<const Force> makeForce(const Gravitation& law, const ForceContext& context);
std::shared_ptr<const Force> makeForce(const Spring& law, const ForceContext& context);
std::shared_ptr<const Force> makeForce(const TorsionSpring& law, const ForceContext& context);
std::shared_ptr<const Force> makeForce(const Push& law, const ForceContext& context);
std::shared_ptr<const Force> makeForce(const FormulaLaw& law, const ForceContext& context);
/// Only its drag, since its upthrust follows gravity.
std::shared_ptr<const Force> makeForce(const Fluid& law, const ForceContext& context);
std::shared_ptr<const Force> makeUpthrust(const Fluid& law, const Uniform& gravity, const ForceContext& context);
std::shared_ptr<const Force> makeForce(const Grab& law, const ForceContext& context);

} // namespace impetus::physics
