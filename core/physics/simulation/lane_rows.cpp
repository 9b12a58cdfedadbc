#include "core/physics/simulation/lane_rows.h"

#include <utility>

namespace impetus::physics {
namespace {

std::vector<Gauge> gaugesFor(const Model& model, const std::vector<std::string>& formulas) {
    std::vector<Gauge> gauges;
    gauges.reserve(formulas.size());
    for (const std::string& formula : formulas) {
        gauges.emplace_back(model, formula);
    }
    return gauges;
}

} // namespace

LaneRows::LaneRows(const std::shared_ptr<const Model>& model, const RowChoice& choice, Sink sink, const StopToken& stop)
    : m_model(Model::readyFor(Model::readyFor(model, choice.formulas), {&choice.when, 1})),
      m_gauges(gaugesFor(*m_model, choice.formulas)),
      m_when(choice.when.empty() ? std::nullopt
                                 : std::optional<Gauge>(std::in_place, *m_model, choice.when, Gauge::AsCrossing)),
      m_every(choice.every), m_replace(choice.replace), m_sink(std::move(sink)),
      m_walk(m_model, looksIntoSteps() ? InnerFrames::AtEventsAndOwnSteps : InnerFrames::None, stop),
      m_swings(m_gauges.size()), m_values(m_gauges.size()), m_indeterminate(m_gauges.size()) {}

bool LaneRows::looksIntoSteps() const {
    return m_when || std::ranges::any_of(m_gauges, [](const Gauge& gauge) { return gauge.uses(Quantity::Winds); });
}

bool LaneRows::step(double until) {
    const State& state = m_walk.state();
    if (!std::exchange(m_hasBegun, true)) {
        if (m_when) {
            read(state);
        } else {
            offer(state, 0);
        }
    }
    if (!m_walk.step(until)) {
        if (!m_when && state.step % m_every != 0) {
            offer(state, 0);
        }
        return false;
    }
    const std::vector<State> rises = m_when ? risesIn(m_walk.taken(), *m_when, m_whenMemory) : std::vector<State>();
    auto rise = rises.begin();
    const auto pass = [&](const Frame& frame) {
        for (; rise != rises.end() && rise->time <= frame.time; ++rise) {
            offer(*rise, m_rises++);
        }
        read(frame);
    };
    if (looksIntoSteps()) {
        std::ranges::for_each(m_walk.log().frames, pass);
        pass(state);
    }
    if (!m_when) {
        offer(state, state.step);
    }
    return true;
}

void LaneRows::read(const Frame& frame) {
    for (std::size_t i = 0; i < m_gauges.size(); ++i) {
        m_values[i] = m_gauges[i].read(frame, m_swings[i]);
    }
}

void LaneRows::offer(const Frame& own, long long number) {
    std::optional<Frame> replaced = m_replace && number % m_every == 0 ? std::optional(own) : std::nullopt;
    if (number % m_every == 0 && (!replaced || m_replace(*replaced))) {
        const Frame& frame = replaced ? *replaced : own;
        read(frame);
        for (std::size_t i = 0; i < m_gauges.size(); ++i) {
            m_indeterminate[i] = m_indeterminate[i] || m_gauges[i].isIndeterminateIn(frame);
        }
        m_sink(frame, m_values);
    }
}

} // namespace impetus::physics
