#include "core/view/figures/lane_curves.h"

#include "core/analysis/runs/event_words.h"
#include "core/scene/schema/moving_frame.h"
#include "core/scene/schema/phrases.h"
#include "core/view/figures/axis_scale.h"
#include "core/view/figures/figure_extent.h"

#include <cmath>
#include <set>

namespace impetus::view {
namespace {

MarkKind markKindOf(EventKind kind) {
    switch (kind) {
    case EventKind::Impact:
    case EventKind::Snap:
        return MarkKind::Impact;
    case EventKind::Stick:
        return MarkKind::Stick;
    case EventKind::Slip:
        return MarkKind::Slip;
    case EventKind::LiftOff:
    case EventKind::Slack:
        return MarkKind::LiftOff;
    default:
        return MarkKind::Input;
    }
}

/// More marks than this would draw the eye from the curves.
void quietenMarks(Figure& figure, double until) {
    constexpr std::size_t mostMarks = 10;
    const auto isOfContact = [](const Mark& mark) { return !mark.isWritten && mark.kind != MarkKind::Shortfall; };
    std::set<int> places;
    std::set<MarkKind> kinds;
    for (const Mark& mark : figure.marks) {
        if (isOfContact(mark)) {
            places.insert(static_cast<int>(60 * mark.time / until));
            kinds.insert(mark.kind);
        }
    }
    if (places.size() <= mostMarks && kinds.size() <= 2) {
        return;
    }
    const std::string label = kinds == std::set{MarkKind::Impact} ? say("impacts") : say("events");
    for (Mark& mark : figure.marks) {
        if (isOfContact(mark)) {
            mark.kind = MarkKind::Tick;
            mark.label = label;
        }
    }
}

Curve answerCurve(const Samples& samples, const Answer& answer, const Results& results) {
    Curve curve = curveOf(samples);
    curve.role = CurveRole::Answer;
    curve.stroke = Stroke::Dashed;
    curve.label = answer.kind == AnswerKind::Exact ? say("exact") : say("reference");
    if (results.complete && answer.horizon < 0.999 * std::min(results.until, answer.end)) {
        curve.label = say("{answer} (to {time})", curve.label, amountIn(results, answer.horizon, "s"));
    }
    // The way up to a pole would flatten all that came before.
    if (results.scene.isEquation() && !answer.isSensitive && answer.horizon < std::min(answer.span, answer.end) &&
        !samples.empty()) {
        const auto late = std::ranges::upper_bound(samples, 0.8 * answer.horizon, {}, &Sample::time);
        curve.runaway = late != samples.end() && std::abs(samples.back().y) > 100 * std::abs(late->y);
        curve.steadyPoints = late - samples.begin();
    }
    return curve;
}

} // namespace

std::string divergenceOf(const LaneResult& lane) {
    return lane.recording->diverged() ? warningOf(lane).value().brief : std::string();
}

Curve curveOf(const Samples& samples) {
    Curve curve;
    curve.points.reserve(samples.size());
    curve.times.reserve(samples.size());
    for (const Sample& sample : samples) {
        if (sample.isStep) {
            curve.steps.push_back(curve.points.size());
        }
        curve.points.push_back({sample.x, sample.y});
        curve.times.push_back(sample.time);
    }
    return curve;
}

Curve guideOf(const Samples& samples, std::size_t lane, const std::string& label, Stroke stroke) {
    Curve curve = curveOf(samples);
    curve.label = label;
    curve.role = CurveRole::Guide;
    curve.lane = static_cast<int>(lane);
    curve.stroke = stroke;
    return curve;
}

void addLanes(Figure& figure, const ChartSource& source, const std::function<Samples(const LaneResult&)>& ofLane,
              const std::function<Samples(const Answer&, const std::string& frame)>& ofAnswer) {
    const std::vector<LaneResult>& lanes = source.results->lanes;
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        Curve& curve = figure.curves.emplace_back(curveOf(ofLane(lanes[i])));
        curve.label = lanes[i].label;
        curve.lane = static_cast<int>(i);
        curve.runaway = runsAway(lanes[i]);
        curve.finding = divergenceOf(lanes[i]);
        if (lanes[i].model->method().isAutomatic()) {
            curve.steps.clear();
        }
    }
    if (source.results->scene.view.physics) {
        return;
    }
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        const std::shared_ptr<const Answer>& answer = lanes[i].answer;
        const auto frameOfLane = [](const LaneResult& lane) {
            return frameOf(lane.model->scene(), lane.model->lane());
        };
        const auto sharesIt = [&](const LaneResult& lane) {
            return lane.answer == answer && frameOfLane(lane) == frameOfLane(lanes[i]);
        };
        const bool first = &*std::ranges::find_if(lanes, sharesIt) == &lanes[i];
        const Samples samples =
            first && answer->kind != AnswerKind::None ? ofAnswer(*answer, frameOfLane(lanes[i])) : Samples();
        if (!samples.empty()) {
            const bool ofAll = std::ranges::all_of(lanes, sharesIt);
            figure.curves.push_back(answerCurve(samples, *answer, *source.results));
            figure.curves.back().lane = ofAll ? noLane : static_cast<int>(i);
        }
    }
}

void addEvents(Figure& figure, const Results& results, int body) {
    constexpr std::size_t mostWritten = 4;
    for (int lane = 0; lane < std::ssize(results.lanes); ++lane) {
        const Recording& recording = *results.lanes[lane].recording;
        const Model& model = *results.lanes[lane].model;
        const int pane = figure.panes.empty() ? 0 : lane;
        for (const Event& event : recording.events()) {
            if (body < 0 || event.a == body || event.b == body || event.kind == EventKind::Input) {
                const bool isInput = event.kind == EventKind::Input;
                const bool isWritten = isInput && model.inputs().size() <= mostWritten;
                const std::string words = isInput && !isWritten ? say("your inputs") : eventWords(model, event);
                // Every lane has the same inputs.
                const bool isRepeat = isInput && !figure.marks.empty() && figure.marks.back().time == event.time &&
                                      figure.marks.back().label == words;
                if ((!isInput || lane == 0) && !isRepeat) {
                    figure.marks.push_back({markKindOf(event.kind), isInput ? noLane : lane, pane, event.time,
                                            onOneLine(words, 60), isWritten});
                }
            }
        }
        for (const Recording::Stretch& stretch : recording.shortfalls()) {
            const double spacing = results.until / 60;
            for (int i = 0; stretch.from + i * spacing <= stretch.to; ++i) {
                figure.marks.push_back(
                    {MarkKind::Shortfall, lane, pane, stretch.from + i * spacing, say("step not solved")});
            }
        }
    }
    quietenMarks(figure, results.until);
}

void noteSensitivity(Figure& figure, const Results& results) {
    double horizon = results.until;
    for (const LaneResult& lane : results.lanes) {
        horizon = lane.answer->isSensitive ? std::min(horizon, lane.answer->horizon) : horizon;
    }
    if (results.scene.view.physics && horizon < results.until) {
        addToNote(figure, say("After {time} the motion is too sensitive to predict in detail.",
                              amountIn(results, horizon, "s", 2)));
    }
}

Figure timeAxes(const Results& results, const std::string& title, const Axis& y) {
    return {title, {.name = say("Time"), .unit = "s", .range = Interval{0, results.until}}, y, true};
}

std::string amountIn(const Results& results, double value, const char* unit, int digits) {
    return Figure{.unitNames = results.scene.view.figure.units}.amount(value, unit, digits);
}

std::string bodyName(const ChartSource& source) {
    return shownName(source.results->scene.bodies[source.body]);
}

double peakOf(const Figure& figure) {
    double peak = 0;
    for (const Curve& curve : figure.curves) {
        for (std::size_t i = 0; i < curve.points.size() && (i == 0 || !curve.runaway); ++i) {
            peak = std::fmax(peak, std::abs(curve.points[i].y));
        }
    }
    return peak;
}

void addToNote(Figure& figure, const std::string& sentence) {
    if (figure.note.find(sentence) == std::string::npos) {
        figure.note = joined({figure.note, sentence});
    }
}

void addFinding(Figure& figure, const std::string& lane, const std::string& finding) {
    if (!finding.empty()) {
        addToNote(figure, say("{lane}: {finding}.", lane.empty() ? figure.title : lane, finding));
    }
}

void holdAxes(Figure& partial, const Figure& earlier) {
    if (!earlier.message.empty() || partial.equalScales != earlier.equalScales) {
        return;
    }
    const Zoom extent = extentOf(earlier);
    const auto hold = [](Axis& axis, const Axis& old, Interval range) {
        if (axis.name == old.name && axis.logarithmic == old.logarithmic) {
            axis.atLeast = range;
        }
    };
    hold(partial.x, earlier.x, extent.x);
    hold(partial.y, earlier.y, extent.y);
    std::ranges::for_each(partial.curves, [](Curve& curve) { curve.endValue.clear(); });
}

void addGhosts(Figure& figure, Figure pinned) {
    if (figure.panes.size() != pinned.panes.size() || figure.y.unit != pinned.y.unit ||
        figure.x.name != pinned.x.name || figure.y.name != pinned.y.name) {
        return;
    }
    for (Curve& curve : pinned.curves) {
        if (curve.role == CurveRole::Result) {
            curve.role = CurveRole::Ghost;
            curve.label = say("pinned");
            curve.finding = curve.endValue = {};
            figure.curves.push_back(std::move(curve));
        }
    }
}

} // namespace impetus::view
