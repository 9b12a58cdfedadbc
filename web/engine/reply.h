#pragma once

#include "core/view/drawing/drawing.h"

#include <nlohmann/json.hpp>

namespace impetus::web {

using Json = nlohmann::json;

/// What the engine sends back. Drawings would be slow as JSON, so they go on a tape of numbers, which
/// web/page/canvas_player.ts plays. The JSON names stretches of that tape.
class Reply {
public:
    /// Each returns the stretch.
    Json record(const Drawing& drawing);
    Json record(std::span<const Rect> boxes);

    Json json = Json::object();
    std::vector<float> tape;
};

/// As a canvas takes it.
std::string cssOf(const Font& font);

inline Json jsonOf(Vec2 point) {
    return Json::array({point.x, point.y});
}
inline Vec2 pointIn(const Json& pair) {
    return {pair.at(0), pair.at(1)};
}

} // namespace impetus::web
