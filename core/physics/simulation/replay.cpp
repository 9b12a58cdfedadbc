#include "core/physics/simulation/replay.h"

#include "core/base/numerics/tolerances.h"
#include "core/scene/schema/result_columns.h"

#include <algorithm>
#include <cmath>

namespace impetus::physics {

Replay::Replay(const Scene& scene, const DataRun& run) : m_rowTimes(run.columns.front().times) {
    // A clock that was added up step by step may end a little late.
    for (const double time : m_rowTimes.all()) {
        if (time > 0 && time <= (1 + tolerance::negligible) * scene.duration && m_times.back() < scene.duration) {
            m_times.push_back(time);
        }
    }
    for (const DataColumn& column : run.columns) {
        if (const std::optional<Reading> reading = readingOfColumn(scene, column.name)) {
            m_columns.push_back({*reading, column.values});
        }
    }
}

double& Replay::Column::in(Frame& frame) const {
    if (reading.coordinate() < 0) {
        return frame.unknowns[reading.subject.item.index];
    }
    auto& [position, angle, velocity, spin] = frame.bodies[reading.subject.body];
    return *std::array{&position.x, &position.y, &angle, &velocity.x, &velocity.y, &spin}.at(reading.coordinate());
}

void Replay::show(State& state) const {
    const std::span<const double> times = m_rowTimes.all();
    const std::size_t next = std::ranges::lower_bound(times.first(times.size() - 1), state.time) - times.begin();
    state.replaced.clear();
    for (const Column& column : m_columns) {
        double& value = column.in(state);
        state.replaced.push_back(value);
        if (state.time >= times[next]) {
            value = column.values[next];
        } else if (next > 0) {
            value = std::lerp(column.values[next - 1], column.values[next],
                              (state.time - times[next - 1]) / (times[next] - times[next - 1]));
        }
    }
}

void Replay::restore(State& state) const {
    for (std::size_t i = state.replaced.size(); i-- > 0;) {
        m_columns[i].in(state) = state.replaced[i];
    }
}

Frame Replay::overlaid(Frame truth, Frame own) const {
    for (const Column& column : m_columns) {
        column.in(truth) = column.in(own);
    }
    return truth;
}

} // namespace impetus::physics
