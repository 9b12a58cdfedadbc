#pragma once

#include "core/edit/typed_equations.h"

namespace impetus::test {

/// From lines such as "y' = -y; y(0) = 1".
inline Scene equationScene(std::string_view text, double duration, Lane lane = {"automatic", 0.1}) {
    Scene scene = edit::newEquation();
    edit::setEquations(scene, text);
    scene.duration = duration;
    scene.sliders.clear();
    scene.lanes = {std::move(lane)};
    return scene;
}

} // namespace impetus::test
