#include "core/recording/thinning.h"

#include "core/recording/watched_body.h"

#include <algorithm>

namespace impetus {
namespace {

constexpr std::size_t peakBodies = 4;

/// The values whose peaks are kept, for a run of frames.
class Signals {
public:
    explicit Signals(const Model& model) : m_model(model) {
        if (const int watched = watchedBody(model.scene()); watched >= 0) {
            m_bodies.push_back(watched);
        }
        for (const int body : model.bodies().moving) {
            if (m_bodies.size() < peakBodies && body != m_bodies.front()) {
                m_bodies.push_back(body);
            }
        }
    }

    /// Marks each frame that holds a signal's least or greatest value, unless an end of the run is as extreme.
    const std::vector<bool>& peaksOf(std::span<const KeptFrame> frames) {
        m_values.clear();
        for (const KeptFrame& kept : frames) {
            read(*kept.frame);
        }
        const std::size_t width = m_values.size() / frames.size();
        const std::size_t last = frames.size() - 1;
        m_peaks.assign(frames.size(), false);
        for (std::size_t signal = 0; signal < width; ++signal) {
            const auto value = [&](std::size_t index) { return m_values[index * width + signal]; };
            std::size_t least = value(0) < value(last) ? 0 : last;
            std::size_t greatest = last - least;
            for (std::size_t i = 1; i < last; ++i) {
                least = value(i) < value(least) ? i : least;
                greatest = value(i) > value(greatest) ? i : greatest;
            }
            m_peaks[least] = true;
            m_peaks[greatest] = true;
        }
        return m_peaks;
    }

private:
    void read(const Frame& frame) {
        const Energy energy = m_model.energy(frame);
        m_values.insert(m_values.end(), {energy.kinetic, energy.error});
        for (const int body : m_bodies) {
            const BodyState& state = frame.bodies[body];
            m_values.insert(m_values.end(),
                            {state.position.x, state.position.y, state.velocity.x, state.velocity.y, state.spin});
        }
    }

    const Model& m_model;
    std::vector<int> m_bodies;
    std::vector<double> m_values;
    std::vector<bool> m_peaks;
};

} // namespace

void thinFrames(std::vector<KeptFrame>& frames, std::size_t first, long long stride, const Model& model) {
    Signals values(model);
    std::vector<KeptFrame> kept;
    for (std::size_t from = first; from + 1 < frames.size();) {
        std::size_t to = from + 1;
        while (to + 1 < frames.size() && !(frames[to].isStep && frames[to].step % stride == 0)) {
            ++to;
        }
        const std::vector<bool>& peaks = values.peaksOf(std::span(frames).subspan(from, to - from + 1));
        for (std::size_t i = from + 1; i <= to; ++i) {
            if (i == to || peaks[i - from]) {
                kept.push_back(frames[i]);
            }
        }
        from = to;
    }
    frames.resize(first + 1);
    std::ranges::move(kept, std::back_inserter(frames));
}

void thinSubsteps(std::vector<StepLog::Substep>& substeps, double window) {
    std::vector<StepLog::Substep> kept;
    for (auto from = substeps.begin(); from != substeps.end();) {
        const auto to =
            std::find_if(from + 1, substeps.end(), [&](auto step) { return step.time > from->time + window; });
        const auto [shortest, longest] = std::ranges::minmax_element(from, to, {}, &StepLog::Substep::length);
        kept.push_back(*std::min(shortest, longest));
        if (shortest != longest) {
            kept.push_back(*std::max(shortest, longest));
        }
        from = to;
    }
    substeps = std::move(kept);
}

} // namespace impetus
