#include "core/analysis/answers/exact_solution.h"

#include "core/analysis/answers/exact_part.h"
#include "core/analysis/answers/linear_flow.h"
#include "core/physics/simulation/inputs.h"
#include "core/scene/schema/equation_terms.h"
#include "core/scene/schema/unit_names.h"

#include <algorithm>

namespace impetus::analysis {
namespace {

/// Of the unknowns and the states that drive them. Past this the matrix exponential is slower than a reference run.
constexpr std::size_t mostLinearStates = 40;
constexpr std::size_t mostPieces = 200;

/// The solution from one input or switch to the next.
struct SolvedPiece {
    Frame start;
    double end = 0;
    /// Nothing changes faster than this, in 1/s.
    double rate = 0;
    /// From the time since the start.
    std::function<std::vector<double>(double)> valuesAfter;
};

/// y' = A y + g(t), where g is a sum of terms t^p e^(rt). Those obey linear equations themselves,
///     z_p' = r z_p + p z_(p-1),
/// so with the real and imaginary parts of each as more unknowns, the whole is y' = A y.
class DrivenSystem {
public:
    DrivenSystem(const std::vector<LinearForm>& forms, std::span<const double> values)
        : m_start(values.begin(), values.end()) {
        for (int row = 0; row < std::ssize(forms); ++row) {
            for (const auto& [input, factor] : forms[row].factors) {
                m_entries.push_back({row, input - 1, factor});
            }
            // Each of a conjugate pair has the same real part.
            for (const auto& [amplitude, rate, power] : forms[row].waves) {
                const std::complex<double> weight = rate.imag() < 0 ? std::conj(amplitude) : amplitude;
                const int state = stateOf({rate.real(), std::abs(rate.imag())}, power);
                m_entries.push_back({row, state, weight.real()});
                m_entries.push_back({row, state + (rate.imag() == 0 ? 0 : 1), rate.imag() == 0 ? 0 : -weight.imag()});
            }
        }
    }

    std::size_t size() const { return m_start.size(); }

    double rate() const {
        std::vector<double> sums(size());
        for (const Entry& entry : m_entries) {
            sums[entry.row] += std::abs(entry.value);
        }
        return std::ranges::max(sums);
    }

    LinearFlow flowOver(double span) const {
        std::vector<Wide> matrix(size() * size());
        for (const auto& [row, column, value] : m_entries) {
            matrix[row * size() + column] += value;
        }
        return {matrix, m_start, rate(), span};
    }

private:
    int stateOf(std::complex<double> rate, int power) {
        const std::tuple key(rate.real(), rate.imag(), power);
        if (const auto known = m_states.find(key); known != m_states.end()) {
            return known->second;
        }
        const int lower = power > 0 ? stateOf(rate, power - 1) : -1;
        const int state = m_states[key] = static_cast<int>(size());
        for (int part = 0; part < (rate.imag() == 0 ? 1 : 2); ++part) {
            m_start.emplace_back(power == 0 && part == 0 ? 1.0 : 0.0);
            m_entries.push_back({state + part, state + part, rate.real()});
            if (rate.imag() != 0) {
                m_entries.push_back({state + part, state + 1 - part, part == 0 ? -rate.imag() : rate.imag()});
            }
            if (lower >= 0) {
                m_entries.push_back({state + part, lower + part, static_cast<double>(power)});
            }
        }
        return state;
    }

    std::vector<Wide> m_start;
    std::vector<Entry> m_entries;
    std::map<std::tuple<double, double, int>, int> m_states;
};

std::optional<SolvedPiece> linearPiece(const Scene& scene, const Frame& start, double end) {
    const EquationTerms terms(scene);
    end =
        std::min(end, nextSwitchOf(terms.rates, Scope::time, start.time, tolerance::roundingOfSolve * scene.duration));
    std::vector<LinearForm> forms;
    for (const Term rate : terms.rates) {
        const std::optional<LinearForm> form = linearFormOf(rate, Scope::time, start.time, end);
        if (!form || forms.size() == mostLinearStates) {
            return std::nullopt;
        }
        forms.push_back(*form);
    }
    // Each squaring of the exponential doubles its rounding.
    constexpr double mostTicks = 1e17;
    const DrivenSystem system(forms, start.unknowns);
    if (system.size() > mostLinearStates || !(system.rate() * (end - start.time) < mostTicks)) {
        return std::nullopt;
    }
    return SolvedPiece{start, end, system.rate(),
                       [flow = system.flowOver(end - start.time), count = forms.size()](double time) {
                           const std::vector<Wide> all = flow.at(time);
                           std::vector<double> values(count);
                           std::ranges::transform(std::span(all).first(count), values.begin(),
                                                  [](Wide value) { return static_cast<double>(value); });
                           return values;
                       }};
}

std::optional<SolvedPiece> typedPiece(const Scene& scene, const Frame& start, double end) {
    const TypedSolution typed(scene);
    if (start.time > 0 || typed.horizon == 0) {
        return std::nullopt;
    }
    constexpr double assumedSwings = 250;
    return SolvedPiece{start, std::min(end, typed.horizon), assumedSwings / scene.duration,
                       [tape = typed.values](double time) {
                           std::vector<double> values;
                           tape.run([time](int /*input*/) { return time; },
                                    [&](std::size_t /*output*/, double value) { values.push_back(value); });
                           return values;
                       }};
}

Frame frameOfPiece(const Model& model, const SolvedPiece& piece, double time) {
    Frame frame = piece.start;
    frame.time = time;
    frame.unknowns = piece.valuesAfter(time - piece.start.time);
    model.under(frame.controls).equations()->findRates(time, frame.unknowns, frame.rates);
    return frame;
}

/// Closer together after the start, for a quick transient and for a logarithmic time axis. It ends the piece where a
/// value passes the limit.
void drawPiece(const Model& model, SolvedPiece& piece, std::vector<Frame>& frames, const StopToken& stop) {
    const double span = piece.end - piece.start.time;
    const double spacing = std::min(span / 4, spacingFor(model.scene().duration, piece.rate));
    const double first = 0.01 * std::min(spacing, 1 / piece.rate);
    for (double after = 0; !stop.isRequested(); after += std::clamp(after / 8, first, spacing)) {
        Frame frame = frameOfPiece(model, piece, after < span ? piece.start.time + after : piece.end);
        if (!std::ranges::all_of(frame.unknowns, [](double value) { return std::abs(value) <= divergenceLimit; })) {
            piece.end = after > 0 ? frames.back().time : piece.start.time;
            return;
        }
        frames.push_back(std::move(frame));
        if (after >= span) {
            return;
        }
    }
}

} // namespace

Answer exactSolution(const std::shared_ptr<const Model>& model, const StopToken& stop) {
    Answer answer{.model = model};
    const double duration = model->scene().duration;
    const std::vector<Input>& inputs = model->inputs();
    const auto pieces = std::make_shared<std::vector<SolvedPiece>>();
    for (Frame frame = model->firstFrame();
         frame.time < duration && pieces->size() < mostPieces && !stop.isRequested();) {
        const auto nextInput = [&] {
            return frame.controls.inputsApplied < inputs.size() ? inputs[frame.controls.inputsApplied].time : INFINITY;
        };
        while (nextInput() <= frame.time) {
            applyNextInput(*model, frame);
        }
        const Scene& scene = model->under(frame.controls).scene();
        const double end = std::min(duration, nextInput());
        std::optional<SolvedPiece> piece = linearPiece(scene, frame, end);
        if (!piece) {
            piece = typedPiece(scene, frame, end);
        }
        if (!piece) {
            break;
        }
        const double wanted = piece->end;
        drawPiece(*model, *piece, answer.frames, stop);
        frame = frameOfPiece(*model, *piece, piece->end);
        answer.horizon = piece->end;
        pieces->push_back(std::move(*piece));
        if (answer.horizon < wanted) {
            break;
        }
    }
    if (answer.horizon == 0) {
        return {.model = model};
    }
    answer.kind = AnswerKind::Exact;
    if (answer.horizon < duration) {
        answer.note = say("The exact solution holds only up to {time}.",
                          amountText(model->scene().view.figure.units, answer.horizon, "s"));
    }
    answer.frameAt = [model, pieces, horizon = answer.horizon](double time) {
        const auto next = std::ranges::upper_bound(pieces->begin() + 1, pieces->end(), time, {},
                                                   [](const SolvedPiece& piece) { return piece.start.time; });
        return frameOfPiece(*model, *(next - 1), std::clamp(time, 0.0, horizon));
    };
    return answer;
}

} // namespace impetus::analysis
