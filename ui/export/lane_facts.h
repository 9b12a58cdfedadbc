#pragma once

#include "core/analysis/encounters.h"
#include "core/scene/scene.h"

#include <QString>

#include <vector>

namespace impetus {

/// One thing about one lane's start, in a teacher's words. It may be derived: a slope is no key of a scene.
struct LaneFact {
    QString quantity;
    /// A body, force or joint. A pair of bodies has a line break between their names.
    QString owner;
    QString value;
    /// If not, as for a spin of zero, it is given only beside those of its quantity that do.
    bool matters = true;
    QString law;
};

/// The method's step, the forces, the surfaces, the joints, the start, and the timed inputs.
std::vector<LaneFact> factsOfLane(const Scene& scene, std::size_t lane, const Encounters& encounters, int digits);

} // namespace impetus
