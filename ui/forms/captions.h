#pragma once

#include "core/scene/schema/parameters.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/phrases.h"

#include <QString>

// Short texts about the items of a scene.
namespace impetus::ui {

/// A key's unit, under the names that the scene has for its units.
QString unitCaption(const Scene& scene, std::string_view unit);

/// Its name, or else what it is: "ball", "Lane 2", "flick ball at 1.2 s".
QString itemCaption(const Scene& scene, Item item);
/// A body's size, a ramp's slope or a link's length. Empty if it has none.
QString sizeCaption(const Scene& scene, Item item);
QString angleCaption(const Scene& scene, Item item);
/// With that of each lane that has its own.
QString speedCaption(const Scene& scene, std::size_t body);
/// "Lane 2 has its own: 3 m/s." Empty if every lane follows the scene.
QString ownValuesCaption(const Scene& scene, const Target& target);

} // namespace impetus::ui
