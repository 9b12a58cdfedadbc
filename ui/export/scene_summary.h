#pragma once

#include "core/scene/scene.h"

#include <QString>

namespace impetus {

/// A number that a reader needs in order to repeat a figure, such as "Step h" and "0.4 s".
struct SceneFact {
    QString name;
    /// With its unit. Where the lanes differ, each lane's in turn.
    QString value;
};

/// The most telling first: the step, the sliders, what differs between lanes, the forces, and the charted body.
std::vector<SceneFact> factsOf(const Scene& scene, std::size_t most);

} // namespace impetus
