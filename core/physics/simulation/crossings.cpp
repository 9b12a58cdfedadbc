#include "core/physics/simulation/crossings.h"

#include "core/base/formula/escape.h"
#include "core/base/numerics/bracket.h"
#include "core/physics/collision/path.h"
#include "core/physics/simulation/interpolation.h"

#include <algorithm>
#include <numbers>
#include <utility>

namespace impetus::physics {

namespace {

/// How many parts the time between two frames is looked at in. An adaptive lane's steps may be very long.
int partsBetween(const Model& model, const Frame& first, const Frame& last) {
    constexpr double fewestLooks = 2000;
    constexpr double leastGap = 1e-6;
    const double gaps = (last.time - first.time) / model.scene().duration * fewestLooks;
    return model.method().isAdaptive() && gaps > leastGap ? 1 + static_cast<int>(std::ceil(gaps)) : 1;
}

/// With velocities that follow the curve too, since they may peak on the way.
Frame frameAlong(const Model& model, const Frame& first, const Frame& last, double time) {
    Frame frame = frameBetween(first, last, time, model.equations() != nullptr && model.method().followsCurves());
    // Over a shorter share of the time, the velocities of the cubic would be round-off.
    constexpr double leastForCurve = 1e-7;
    if (model.method().followsCurves() && last.time - first.time > leastForCurve * last.time) {
        for (const int body : model.bodies().moving) {
            frame.bodies[body] = Path::cubic(first.bodies[body], last.bodies[body], first.time, last.time).at(time);
        }
    }
    return frame;
}

/// Calls visit(from, to, whether `to` is no mere interpolation) for each stretch of a step.
void walkThrough(const TakenStep& step, bool inParts, const auto& visit) {
    const Frame* last = &step.before;
    const auto goTo = [&](const Frame& next) {
        const int parts = inParts ? partsBetween(step.model, *last, next) : 1;
        std::optional<Frame> from;
        for (int part = 1; part < parts; ++part) {
            Frame to = frameAlong(step.model, *last, next, std::lerp(last->time, next.time, double(part) / parts));
            visit(from ? *from : *last, to, false);
            from = std::move(to);
        }
        visit(from ? *from : *last, next, true);
        last = &next;
    };
    std::ranges::for_each(step.log.frames, goTo);
    goTo(step.after);
}

struct Sighting {
    double time = 0;
    double value = 0;
    RiseMemory memory;
    std::vector<double> inputs;
    /// Empty if the value was read from a frame that was only interpolated or logged.
    std::optional<State> state;
};

bool risesBetween(const Sighting& early, const Sighting& late) {
    return early.value < 0 && late.value >= 0;
}

class RiseSearch {
public:
    RiseSearch(const TakenStep& step, const Gauge& gauge, const RiseMemory& memory)
        : m_step(step), m_gauge(gauge), m_length(step.after.time - step.before.time) {
        m_seen.push_back(sightingOf(step.before, memory));
        walkThrough(step, !gauge.isOfCoordinates(), [&](const Frame& from, const Frame& to, bool isLogged) {
            look(from, to);
            if (isLogged) {
                noteArrival(to);
            }
        });
    }

    const RiseMemory& memory() const { return m_seen.back().memory; }

    std::vector<State> rises(bool firstOnly) {
        std::vector<State> found;
        for (std::size_t i = 1; i < m_seen.size() && (found.empty() || !firstOnly); ++i) {
            if (!risesBetween(m_seen[i - 1], m_seen[i])) {
                continue;
            }
            // The method's own result may rise a little sooner or later, or not at all.
            m_seen.front().state = m_step.before;
            confirm(m_seen[i]);
            confirm(m_seen[i - 1]);
            std::size_t low = i - 1;
            while (low > 0 && m_seen[low].value >= 0) {
                confirm(m_seen[--low]);
            }
            const bool isNew = found.empty() || m_seen[low].time >= found.back().time;
            if (isNew && risesBetween(m_seen[low], m_seen[low + 1])) {
                if (std::optional<State> rise = locate({m_seen[low], m_seen[low + 1]})) {
                    found.push_back(std::move(*rise));
                }
            }
        }
        return found;
    }

private:
    Sighting sightingOf(const Frame& frame, RiseMemory memory) const {
        Sighting sighting{.time = frame.time, .memory = std::move(memory)};
        m_gauge.readInputs(frame, sighting.memory.swings, sighting.inputs);
        sighting.value = m_gauge.valueOf(frame, sighting.inputs);
        if (std::abs(sighting.value) <= sighting.memory.band) {
            sighting.value = m_gauge.atEquality();
        } else {
            sighting.memory.band = 0;
        }
        return sighting;
    }

    /// Reads the gauge from the method's own result.
    Sighting trueSighting(double time, const RiseMemory& memory) const {
        std::optional<State> state = time >= m_step.after.time ? m_step.after : m_step.upTo(time);
        Sighting sighting = state ? sightingOf(*state, memory) : Sighting{time, NAN, memory};
        sighting.state = std::move(state);
        return sighting;
    }

    void confirm(Sighting& sighting) const {
        if (!sighting.state) {
            sighting = trueSighting(std::max(sighting.time, earliest()), sighting.memory);
        }
    }

    /// Adds sightings as far as a frame, from the last one, which is of an earlier frame.
    void look(const Frame& first, const Frame& last) {
        Sighting end = sightingOf(last, m_seen.back().memory);
        std::optional<Sighting> peak;
        if (m_seen.back().value < 0 && end.value < 0) {
            // The curve is only near the truth, so a peak that gets half way to zero may truly touch it.
            if (firstChange(first, last, std::min(std::max(m_seen.back().value, end.value) / 2, threshold())) == 1) {
                m_seen.push_back(std::move(end));
                return;
            }
            peak = touchBetween(std::max(first.time, earliest()), last.time);
        }
        if (peak) {
            lookBetween(first, *peak->state, tolerance::looksInStep);
            m_seen.back() = *peak;
        }
        lookBetween(peak ? *peak->state : first, last, tolerance::looksInStep);
    }

    /// Climbs the method's own results by golden sections, until one reaches zero.
    std::optional<Sighting> touchBetween(double low, double high) const {
        constexpr double peakWidth = 1e-10;
        constexpr double golden = std::numbers::phi - 1;
        const auto sampleAt = [&](double time) {
            Sighting sighting = trueSighting(time, m_seen.back().memory);
            if (m_gauge.atEquality() == 0) {
                settleOnZero(sighting, m_seen);
            }
            return sighting;
        };
        Sighting best = sampleAt(std::lerp(low, high, golden));
        while (best.value < 0 && high - low > peakWidth * m_length + tolerance::rounding * high) {
            const bool isBefore = best.time - low > high - best.time;
            Sighting next = sampleAt(std::lerp(isBefore ? low : high, best.time, golden));
            if (next.value > best.value) {
                std::swap(best, next);
            }
            (next.time < best.time ? low : high) = next.time;
        }
        return best.value >= 0 ? std::optional(std::move(best)) : std::nullopt;
    }

    /// Wherever the curve between two frames changes its sign and back, the method's own result is looked at, and the
    /// two halves again.
    void lookBetween(const Frame& first, const Frame& last, int looksLeft) {
        std::optional<Frame> from;
        while (looksLeft > 0 && last.time - m_seen.back().time > tolerance::impactTime * m_length &&
               m_seen.size() < mostSightings) {
            const Frame& start = from ? *from : first;
            const double time = std::lerp(start.time, last.time, firstChange(start, last, threshold()));
            if (!(time > std::max(start.time, earliest()) && time < last.time)) {
                break;
            }
            Sighting middle = trueSighting(time, m_seen.back().memory);
            if (!middle.state) {
                break;
            }
            Frame reached = *middle.state;
            if ((middle.value >= 0) == (m_seen.back().value >= 0)) {
                looksLeft /= 2;
                lookBetween(start, reached, looksLeft);
                m_seen.back().state = std::move(middle.state);
            } else {
                m_seen.push_back(std::move(middle));
            }
            from = std::move(reached);
        }
        m_seen.push_back(sightingOf(last, m_seen.back().memory));
    }

    /// The value at which the condition changes.
    double threshold() const {
        const double band = m_seen.back().memory.band;
        return m_gauge.atEquality() == 0 ? -band - std::numeric_limits<double>::min() : band;
    }

    /// A share of the way between two frames at which the gauge seems to have passed a level once, or else 1.
    double firstChange(const Frame& first, const Frame& last, double level) {
        const Sighting& start = m_seen.back();
        Swings swings = start.memory.swings;
        for (int k = 0; k < 2; ++k) {
            const Frame third = frameAlong(m_step.model, first, last, std::lerp(first.time, last.time, (k + 1) / 3.0));
            m_gauge.readInputs(third, swings, m_later.at(k));
        }
        m_gauge.readInputs(last, swings, m_later[2]);
        const Course course = [&](int i) {
            return Cubic::through({start.inputs[i], m_later[0][i], m_later[1][i], m_later[2][i]});
        };
        const RealInterval allowed = start.value >= 0 ? RealInterval{level, INFINITY} : RealInterval{-INFINITY, level};
        return firstEscape(m_gauge.tapeFor(first), course, {&allowed, 1}, tolerance::halvingsForSwitch).value_or(1);
    }

    /// What comes to rest on zero, as a speed does under friction, ends up a round-off to either side of it.
    void noteArrival(const Frame& frame) {
        if (m_gauge.atEquality() == 0 || !m_step.log.events.empty() ||
            std::ranges::any_of(frame.switches, &SwitchState::isHeld)) {
            settleOnZero(m_seen.back(), std::span(m_seen).first(m_seen.size() - 1));
        }
    }

    /// Takes a value as zero if, at the rate at which it came, it would be there in an instant.
    void settleOnZero(Sighting& now, std::span<const Sighting> before) const {
        // A run counts as no longer than so many steps.
        constexpr double mostSteps = 100;
        const double instant = tolerance::arrival * std::min(m_step.model.scene().duration, mostSteps * m_length);
        const double lookBack = tolerance::manyRoundOffs * instant;
        const auto earlier = std::find_if(before.rbegin(), before.rend() - 1,
                                          [&](const Sighting& other) { return other.time < now.time - lookBack; });
        const double rate = std::abs(now.value - earlier->value) / std::max(now.time - earlier->time, lookBack);
        if (std::abs(now.value) <= rate * instant && std::isfinite(rate)) {
            now.memory.band = std::max(now.memory.band, rate * instant);
            now.value = m_gauge.atEquality();
        }
    }

    std::optional<State> locate(Bracket<Sighting> bracket) const {
        const double whole = bracket.late.value - bracket.early.value;
        const auto sampleAt = [&](double time) {
            return trueSighting(std::max(time, earliest()), bracket.early.memory);
        };
        const double narrowest = tolerance::impactTime * m_length + tolerance::rounding * bracket.late.time;
        // Nothing sooner than the earliest can be told from the start.
        if (bracket.early.time < earliest() && earliest() < bracket.late.time) {
            Sighting first = sampleAt(earliest());
            (first.value >= 0 ? bracket.late : bracket.early) = std::move(first);
        }
        if (bracket.late.time > earliest()) {
            bracket.narrow(sampleAt, narrowest, 0);
        }
        auto& [early, late] = bracket;
        const auto across = [&](int i) {
            const auto [low, high] = std::minmax(early.inputs[i], late.inputs[i]);
            return Enclosure({low, high}, {0, 0});
        };
        // With this share of the rise left between the two, it may be a pole or a wrap.
        constexpr double leastJump = 1e-6;
        bool isTorn = false;
        if (!early.inputs.empty() && late.value != 0 && !(late.value - early.value < leastJump * whole)) {
            m_gauge.tapeFor(late.state.value()).run(across, [&](std::size_t /*output*/, const Enclosure& bounds) {
                isTorn = bounds.isTorn;
            });
        }
        return isTorn ? std::nullopt : std::move(late.state);
    }

    /// A shorter step would be mostly round-off.
    double earliest() const {
        return m_step.before.time + tolerance::negligible * m_length + tolerance::rounding * m_step.after.time;
    }

    static constexpr std::size_t mostSightings = 100'000;

    const TakenStep& m_step;
    const Gauge& m_gauge;
    double m_length;
    /// In order of time.
    std::vector<Sighting> m_seen;
    /// The gauge's inputs at each third of the way between two frames.
    std::array<std::vector<double>, 3> m_later;
};

} // namespace

void forEachFrameIn(const TakenStep& step, const std::function<void(const Frame&)>& visit) {
    walkThrough(step, true, [&](const Frame& /*from*/, const Frame& to, bool /*isLogged*/) { visit(to); });
}

std::vector<State> risesIn(const TakenStep& step, const Gauge& gauge, RiseMemory& memory, bool firstOnly) {
    RiseSearch search(step, gauge, memory);
    std::vector<State> rises = search.rises(firstOnly);
    memory = search.memory();
    return rises;
}

} // namespace impetus::physics
