#include "core/view/figures/potential_zero.h"

namespace impetus::view {

double potentialZeroOf(const Results& results) {
    double least = INFINITY;
    double most = -INFINITY;
    for (const LaneResult& lane : results.lanes) {
        const Recording& recording = *lane.recording;
        const std::size_t count = runsAway(lane) ? 1 : recording.size();
        for (std::size_t i = 0; i < count; i += count * lane.model->scene().bodies.size() / 20'000 + 1) {
            const double potential = lane.model->potential(recording.frame(i));
            least = std::min(least, potential);
            most = std::max(most, potential);
        }
    }
    return least < 0 || least > most - least ? least : 0;
}

} // namespace impetus::view
