#include "core/analysis/runs/samples.h"

#include "core/physics/simulation/gauge.h"
#include "core/physics/simulation/readers.h"
#include "core/scene/schema/moving_frame.h"

namespace impetus::analysis {
namespace {

class Sampler {
public:
    Sampler(const Model& model, std::string_view y, std::string_view x, const std::string& frame)
        : m_x(model, x.empty() ? "t" : x, Gauge::AsValue, frame), m_y(model, y, Gauge::AsValue, frame) {}

    bool uses(Quantity::Trait trait) const { return m_x.uses(trait) || m_y.uses(trait); }

    void add(const Frame& frame, bool isStep) {
        const auto finiteOrNan = [](double value) { return std::isfinite(value) ? value : NAN; };
        samples.push_back(
            {frame.time, finiteOrNan(m_x.read(frame, m_xSwings)), finiteOrNan(m_y.read(frame, m_ySwings)), isStep});
    }

    Samples samples;

private:
    Gauge m_x;
    Gauge m_y;
    Swings m_xSwings;
    Swings m_ySwings;
};

} // namespace

Samples laneSamples(const LaneResult& lane, std::string_view y, std::string_view x) {
    const Recording& recording = *lane.recording;
    Sampler sampler(*lane.model, y, x, frameOf(lane.model->scene(), lane.model->lane()));
    const bool stepsOnly = sampler.uses(Quantity::AtStepsOnly);
    for (std::size_t i = 0; i < recording.size(); ++i) {
        if (recording.isResult(i) || !stepsOnly) {
            sampler.add(recording.frame(i), recording.isResult(i));
        }
    }
    return std::move(sampler.samples);
}

Samples answerSamples(const Answer& answer, std::string_view y, std::string_view x, const std::string& frame) {
    Sampler sampler(*answer.model, y, x, frame);
    for (const Frame& instant : sampler.uses(Quantity::OfLedger) ? std::span<const Frame>() : answer.frames) {
        sampler.add(instant, false);
    }
    return std::move(sampler.samples);
}

/// A named method takes the step that it is given wherever none was split.
Samples stepSizeSamples(const Recording& recording) {
    const Model& model = recording.model();
    const double dt = model.lane().dt;
    Samples samples;
    const auto addWholeSteps = [&](double until) {
        const double from = samples.empty() ? 0 : model.timeAt(recording.stepAt(samples.back().time) + 1);
        if (from < until && (!model.method().isAdaptive() || recording.substeps().empty())) {
            samples.insert(samples.end(), {{from, from, dt}, {until, until, dt}});
        }
    };
    for (const StepLog::Substep& substep : recording.substeps()) {
        addWholeSteps(model.timeAt(recording.stepAt(substep.time - substep.length / 2)));
        samples.push_back({substep.time, substep.time, substep.length, true});
    }
    addWholeSteps(recording.endTime());
    return samples;
}

std::pair<std::string_view, std::string_view> phasePlaneOf(const LaneResult& lane, int body) {
    if (isPendulum(*lane.model, body)) {
        return {"swing", "swing_rate"};
    }
    // A phase portrait shows velocity changing, so choose the way in which it changes most.
    const Recording& recording = *lane.recording;
    std::array<double, 3> change{};
    for (std::size_t i = 1; i < recording.size(); ++i) {
        const BodyState& before = recording.frame(i - 1).bodies[body];
        const BodyState& after = recording.frame(i).bodies[body];
        change[0] += std::abs(after.velocity.x - before.velocity.x) + 1e-9 * std::abs(after.velocity.x);
        change[1] += std::abs(after.velocity.y - before.velocity.y) + 1e-9 * std::abs(after.velocity.y);
        change[2] += std::abs(after.angle - before.angle) * lane.model->colliders()[body].outerRadius;
    }
    const std::size_t axis = change[0] + change[1] < 1e-6 * change[2] ? 2 : change[1] > 1.5 * change[0] ? 1 : 0;
    return {coordinateIds.at(axis), coordinateIds.at(3 + axis)};
}

} // namespace impetus::analysis
