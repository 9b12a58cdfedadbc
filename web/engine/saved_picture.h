#pragma once

#include "core/analysis/runs/results.h"
#include "web/engine/chart_board.h"
#include "web/engine/played_scene.h"

namespace impetus::web {

/// One chart, or with none all of them, as the window would export it, with the pupil's sketches.
void recordPicture(const PlayedScene& played, const Results& results, const ChartBoard& charts,
                   std::optional<std::size_t> chart, Reply& reply);

} // namespace impetus::web
