#include "core/recording/watched_body.h"

#include <algorithm>

namespace impetus {

int watchedBody(const Scene& scene) {
    auto found = std::ranges::find(scene.bodies, scene.view.body, &Body::name);
    if (found == scene.bodies.end()) {
        found = std::ranges::find(scene.bodies, false, &Body::fixed);
    }
    return found == scene.bodies.end() ? -1 : static_cast<int>(found - scene.bodies.begin());
}

} // namespace impetus
