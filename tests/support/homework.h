#pragma once

#include "core/scene/json/scene_reader.h"
#include "tests/support/source_files.h"

#include <array>

namespace impetus::test {

inline QString throwPath() {
    return sourcePath("tests/fixtures/homework_keys.json");
}

/// A throw from the ground at 20 m/s and 45°, with three tasks. Its one lane is far too coarse to answer them.
inline Scene throwScene() {
    return readScene(contentOf(throwPath()).toStdString());
}

/// Its range, its height, and its kinetic energy after half a second.
inline std::array<double, 3> throwTheory(double speed, double angle, double mass) {
    const Vec2 v = rotated({speed, 0}, angle);
    return {2 * v.x * v.y / 9.81, v.y * v.y / (2 * 9.81), mass * (v.x * v.x + std::pow(v.y - 9.81 / 2, 2)) / 2};
}

} // namespace impetus::test
