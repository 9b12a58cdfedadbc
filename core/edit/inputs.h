#pragma once

#include "core/scene/types/scene.h"

#include <functional>

namespace impetus::edit {

/// The name of the body, force or joint that is acted on. Empty for a release.
std::string subjectOf(Action action);

/// Adds an input in order of time. Like recording over a tape, it erases what was done later to the same body, force
/// or joint; there is one hand, so a grab also erases later grabs of other bodies. An input that repeats the one in
/// effect is left out.
void recordInput(Scene& scene, const Input& input);

/// Removes some inputs. A body that was held until a removed grab is released then instead.
void removeInputs(Scene& scene, const std::function<bool(const Input&)>& goes);

/// Switches a force from a time on; or with no time, for the whole run.
void recordSwitch(Scene& scene, std::size_t force, bool enabled, std::optional<double> time);
/// Whether a force acts at a time, once the switches up to then are counted.
bool isEnabledAt(const Scene& scene, std::size_t force, double time);

enum class Pedal { Coast, Left, Right, Brake };

/// Whether any joint has a motor that can give a torque.
bool canDrive(const Scene& scene);
/// Records a drive for each such motor, at its own speed and torque. Right turns a wheel clockwise.
void recordPedal(Scene& scene, double time, Pedal pedal);

} // namespace impetus::edit
