#include "core/analysis/runs/lane_errors.h"

#include "core/base/text/words.h"
#include "core/scene/schema/equation_terms.h"
#include "core/scene/schema/unit_names.h"

namespace impetus::analysis {

Samples errorSamples(const LaneResult& lane, int body) {
    const Recording& recording = *lane.recording;
    Samples samples;
    for (std::size_t i = 0; i < recording.size() && lane.answer->covers(recording.frame(i).time); ++i) {
        if (recording.isResult(i)) {
            const Frame& frame = recording.frame(i);
            const Frame truth = lane.answer->frameAt(frame.time);
            samples.push_back({frame.time, frame.time, distanceBetween(*lane.model, frame, truth, body), true});
        }
    }
    return samples;
}

std::string doubtAbout(const Answer& answer, const Samples& errors) {
    if (answer.kind != AnswerKind::Reference || errors.empty() || answer.uncertaintyAt(answer.horizon) == 0 ||
        errors.back().y > 3 * answer.uncertaintyAt(errors.back().time)) {
        return {};
    }
    const std::string& units = answer.model->scene().view.figure.units;
    return say("By {time} the reference may itself be out by {distance}, so errors that small are not to be trusted.",
               amountText(units, answer.horizon, "s"),
               amountText(units, answer.uncertaintyAt(answer.horizon), errorUnitOf(answer.model->scene()), 1));
}

std::string errorCaveat(const Results& results) {
    // Of several answers, the one that ends soonest and the one that is roughest speak for all.
    const Answer* shortest = nullptr;
    double roughest = -1;
    std::string doubt;
    for (const LaneResult& lane : results.lanes) {
        const Answer& answer = *lane.answer;
        shortest = shortest == nullptr || answer.horizon < shortest->horizon ? &answer : shortest;
        if (answer.kind == AnswerKind::Reference && answer.uncertaintyAt(answer.horizon) > roughest) {
            if (std::string own = doubtAbout(answer, errorSamples(lane, everyBody)); !own.empty()) {
                roughest = answer.uncertaintyAt(answer.horizon);
                doubt = std::move(own);
            }
        }
    }
    return joined({shortest == nullptr ? "" : shortest->note, doubt});
}

} // namespace impetus::analysis
