#pragma once

#include "core/view/drawing/theme.h"
#include "web/engine/played_scene.h"
#include "web/engine/reply.h"

namespace impetus::web {

/// The sliders, switches and lists that a scene has, as Controls in web/page/protocol.ts.
Json controlsOf(const PlayedScene& played, int body, const Theme& theme);

/// Does what a slider, its field, a switch or a lane's list asks for. `time` is given while the scene plays.
/// Throws InputError.
void operate(PlayedScene& played, const Json& event, std::optional<double> time);

} // namespace impetus::web
