#include "core/simulation/crossings.h"

#include "core/recording/interpolation.h"

#include <algorithm>
#include <utility>

namespace impetus {
namespace {

/// Over an adaptive lane's whole duration, at the least.
constexpr double fewestLooks = 2000;

struct Sighting {
    double time = 0;
    double value = 0;
    Swings swings;
    /// Empty if the value was read from a frame that was only interpolated or logged.
    std::optional<State> state;
};

bool risesBetween(const Sighting& early, const Sighting& late) {
    return early.value < 0 && late.value >= 0;
}

class RiseSearch {
public:
    RiseSearch(const TakenStep& step, const Gauge& gauge)
        : m_step(step), m_gauge(gauge), m_length(step.after.time - step.before.time) {}

    /// Reads the gauge from the method's own result.
    void confirm(Sighting& sighting) const {
        if (!sighting.state) {
            sighting.time = std::max(sighting.time, earliest());
            sighting.state = sighting.time >= m_step.after.time ? m_step.after : m_step.upTo(sighting.time);
            sighting.value = sighting.state ? m_gauge.read(*sighting.state, sighting.swings) : NAN;
        }
    }

    /// The Illinois method. Every third try halves the bracket, which also finds a jump.
    State locate(Sighting low, Sighting high) const {
        const double tolerance = 1e-13 * m_length + 1e-15 * high.time;
        std::array weights{low.value, high.value};
        int lastMoved = -1;
        for (int round = 1; high.time - low.time > tolerance && high.time > earliest() && high.value != 0; ++round) {
            const double secant = weights[0] / (weights[0] - weights[1]);
            const double share = round % 3 == 0 || !std::isfinite(secant) ? 0.5 : secant;
            const double offset =
                std::clamp(share * (high.time - low.time), tolerance / 2, high.time - low.time - tolerance / 2);
            Sighting middle{.time = low.time + offset, .swings = low.swings};
            confirm(middle);
            const int moved = middle.value >= 0 ? 1 : 0;
            weights.at(moved) = middle.value;
            weights.at(1 - moved) /= moved == std::exchange(lastMoved, moved) ? 2 : 1;
            (moved == 1 ? high : low) = std::move(middle);
        }
        return std::move(high.state.value());
    }

private:
    /// A shorter step would be mostly round-off.
    double earliest() const { return m_step.before.time + 1e-9 * m_length + 1e-15 * m_step.after.time; }

    const TakenStep& m_step;
    const Gauge& m_gauge;
    double m_length;
};

} // namespace

void forEachFrameIn(const TakenStep& step, const std::function<void(const Frame&)>& visit) {
    const double spacing = step.model.scene().duration / fewestLooks;
    const Frame* last = &step.before;
    const auto goTo = [&](const Frame& next) {
        const double gap = next.time - last->time;
        const int parts = step.model.method().isAdaptive() && gap > 1e-6 * spacing
                              ? 1 + static_cast<int>(std::ceil(gap / spacing))
                              : 0;
        for (int part = 1; part < parts; ++part) {
            visit(frameBetween(*last, next, last->time + gap * part / parts, true));
        }
        visit(next);
        last = &next;
    };
    std::ranges::for_each(step.log.frames, goTo);
    goTo(step.after);
}

std::vector<State> risesIn(const TakenStep& step, const Gauge& gauge, Swings& swings, bool firstOnly) {
    std::vector<Sighting> seen;
    const auto look = [&](const Frame& frame) {
        const double value = gauge.read(frame, swings);
        seen.push_back({frame.time, value, swings});
    };
    look(step.before);
    forEachFrameIn(step, look);

    const RiseSearch search(step, gauge);
    std::vector<State> rises;
    for (std::size_t i = 1; i < seen.size() && (rises.empty() || !firstOnly); ++i) {
        if (!risesBetween(seen[i - 1], seen[i])) {
            continue;
        }
        // The method's own result may rise a little sooner or later, or not at all.
        seen.front().state = step.before;
        search.confirm(seen[i]);
        search.confirm(seen[i - 1]);
        std::size_t low = i - 1;
        while (low > 0 && seen[low].value >= 0) {
            search.confirm(seen[--low]);
        }
        const bool isNew = rises.empty() || seen[low].time >= rises.back().time;
        if (isNew && risesBetween(seen[low], seen[low + 1])) {
            rises.push_back(search.locate(seen[low], seen[low + 1]));
        }
    }
    return rises;
}

} // namespace impetus
