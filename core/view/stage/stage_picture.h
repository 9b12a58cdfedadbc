#pragma once

#include "core/view/stage/stage_drawing.h"

namespace impetus::view {

/// The options that a scene asks for when it is opened.
StageOptions stageOptionsFor(const Scene& scene);

// The stage with no window, for exports, on the theme's surface. Type and lines follow the theme's scale, at which 1
// suits a rectangle about 700 wide.

/// Every lane at one time. Keep the stage for many times, since fitting its camera reads the whole run.
/// Veiled, it has no forces, energies or readings, which a pupil is to work out.
Drawing pictureOf(const StageDrawing& stage, const Rect& rectangle, const Theme& theme, double time,
                  bool isVeiled = false);
/// The same, with the time written under it.
Drawing timedPictureOf(const StageDrawing& stage, const Rect& rectangle, const Theme& theme, double time);
/// The bodies at evenly spaced times over the whole run, the later ones darker. It says how far apart they are.
Drawing strobeOf(const std::shared_ptr<const Results>& results, const StageOptions& options, const Rect& rectangle,
                 const Theme& theme);

/// The least frame in which the whole motion is as large as it would be in `most`.
Vec2 snugSizeOf(const std::shared_ptr<const Results>& results, const StageOptions& options, Vec2 most,
                const Theme& theme);

} // namespace impetus::view
