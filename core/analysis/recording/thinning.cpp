#include "core/analysis/recording/thinning.h"

#include "core/analysis/recording/watched_body.h"
#include "core/base/limits.h"

#include <algorithm>

namespace impetus::analysis {
namespace {

constexpr std::size_t peakBodies = 4;

} // namespace

PeakFinder::PeakFinder(const Model& model) : m_model(model) {
    if (const int watched = watchedBody(model.scene()); watched >= 0) {
        m_bodies.push_back(watched);
    }
    for (const int body : model.bodies().moving) {
        if (m_bodies.size() < peakBodies && body != m_bodies.front()) {
            m_bodies.push_back(body);
        }
    }
}

bool PeakFinder::passedPeak(const Frame& frame) {
    m_before.swap(m_now);
    m_now.clear();
    read(frame, m_now);
    if (m_before.empty()) {
        restart();
    }
    bool passed = false;
    for (std::size_t i = 0; i < m_before.size(); ++i) {
        const double value = m_before[i];
        passed = passed || (value > m_greatest[i] && value >= m_now[i]) || (value < m_least[i] && value <= m_now[i]);
        m_least[i] = std::min(m_least[i], value);
        m_greatest[i] = std::max(m_greatest[i], value);
    }
    return passed;
}

void PeakFinder::restart() {
    m_least = m_greatest = m_now;
}

void PeakFinder::thin(std::vector<KeptFrame>& frames, std::size_t first, long long stride) const {
    std::vector<KeptFrame> kept;
    for (std::size_t from = first; from + 1 < frames.size();) {
        std::size_t to = from + 1;
        while (to + 1 < frames.size() && !(frames[to].isStep && frames[to].step % stride == 0)) {
            ++to;
        }
        const std::vector<bool> peaks = peaksOf(std::span(frames).subspan(from, to - from + 1));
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

void PeakFinder::read(const Frame& frame, std::vector<double>& values) const {
    const Energy energy = m_model.energy(frame);
    values.insert(values.end(), {energy.kinetic, energy.error});
    std::ranges::copy(std::span(frame.unknowns).first(std::min(frame.unknowns.size(), limits::series)),
                      std::back_inserter(values));
    for (const int body : m_bodies) {
        const BodyState& state = frame.bodies[body];
        values.insert(values.end(),
                      {state.position.x, state.position.y, state.velocity.x, state.velocity.y, state.spin});
    }
}

/// Marks each frame that holds a least or a greatest value, unless an end of the run is as extreme.
std::vector<bool> PeakFinder::peaksOf(std::span<const KeptFrame> frames) const {
    std::vector<bool> peaks(frames.size());
    if (frames.size() <= 2) {
        return peaks;
    }
    std::vector<double> values;
    for (const KeptFrame& kept : frames) {
        read(*kept.frame, values);
    }
    const std::size_t width = values.size() / frames.size();
    const std::size_t last = frames.size() - 1;
    for (std::size_t column = 0; column < width; ++column) {
        const auto value = [&](std::size_t index) { return values[index * width + column]; };
        std::size_t least = value(0) < value(last) ? 0 : last;
        std::size_t greatest = last - least;
        for (std::size_t i = 1; i < last; ++i) {
            least = value(i) < value(least) ? i : least;
            greatest = value(i) > value(greatest) ? i : greatest;
        }
        peaks[least] = true;
        peaks[greatest] = true;
    }
    return peaks;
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

} // namespace impetus::analysis
