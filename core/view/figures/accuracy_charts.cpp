#include "core/analysis/runs/lane_errors.h"
#include "core/analysis/runs/local_error.h"
#include "core/scene/checks/validation.h"
#include "core/scene/methods/catalogue.h"
#include "core/scene/schema/equation_terms.h"
#include "core/view/figures/chart_builders.h"
#include "core/view/figures/lane_curves.h"

namespace impetus::view {
namespace {

Figure studyAxes(const ConvergenceStudy& study, const std::string& title, const std::string& xName,
                 const std::string& xUnit) {
    Figure figure{title, {xName, xUnit, true}, {say("Error"), study.errorUnit, true}};
    figure.note = study.note;
    const auto hasError = [](const ConvergenceCurve& curve) {
        return std::ranges::any_of(curve.points, [](const ConvergencePoint& point) { return point.error > 0; });
    };
    if (std::ranges::none_of(study.curves, hasError)) {
        figure.message = say("There is no error to plot. {reason}", figure.note);
    }
    figure.tall = true;
    return figure;
}

Curve studyCurve(const ConvergenceCurve& measured, const std::function<double(const ConvergencePoint&)>& xOf) {
    // There may be more methods than colours.
    Curve curve{.label = measured.label,
                .lane = static_cast<int>(measured.lane),
                .stroke = static_cast<Stroke>(measured.lane / limits::lanes % 8)};
    for (const ConvergencePoint& point : measured.points) {
        curve.steps.push_back(curve.points.size());
        curve.points.push_back({xOf(point), point.error});
    }
    return curve;
}

void drawErrors(Figure& figure, const ChartSource& source, const std::string& title, const std::string& name,
                Samples (*errorsOf)(const LaneResult&, int body)) {
    const Results& results = *source.results;
    figure = timeAxes(results, title, {.name = name, .unit = errorUnitOf(results.scene), .logarithmic = true});
    addLanes(
        figure, source, [&](const LaneResult& lane) { return errorsOf(lane, source.body); },
        [](const Answer&, const std::string& /*frame*/) { return Samples(); });
    addEvents(figure, results, source.body);
    figure.note = results.complete ? errorCaveat(results) : std::string();
    bool anyError = false;
    for (const Curve& curve : figure.curves) {
        const bool errs = std::ranges::any_of(curve.points, [](Vec2 point) { return point.y > 0; });
        anyError = anyError || errs;
        if (!errs && curve.points.size() > 1) {
            addToNote(figure, say("{name} has no error at all.", curve.label));
        }
    }
    if (!anyError) {
        figure.message = figure.note.empty() ? say("There is no answer to compare with yet.") : figure.note;
    }
}

} // namespace

void drawError(Figure& figure, const ChartSource& source) {
    const bool exact = std::ranges::all_of(
        source.results->lanes, [](const LaneResult& lane) { return lane.answer->kind == AnswerKind::Exact; });
    const Phrase ofBody =
        exact ? Phrase("Distance of {body} from the exact answer") : Phrase("Distance of {body} from the reference");
    const Phrase ofAll = exact ? Phrase("Distance from the exact answer") : Phrase("Distance from the reference");
    drawErrors(figure, source, source.body < 0 ? say(ofAll) : say(ofBody, bodyName(source)), say("Error"),
               errorSamples);
}

void drawLocalError(Figure& figure, const ChartSource& source) {
    drawErrors(figure, source, say("What each step adds, from the true solution"), say("Local error"),
               localErrorSamples);
    for (const LaneResult& lane : source.results->lanes) {
        if (lane.model->method().isAutomatic() || lane.model->method().isReplay()) {
            addToNote(figure, say("{lane} has no one method whose step could be taken again.", lane.label));
            figure.message = figure.message.empty() ? "" : figure.note;
        }
    }
}

void drawStepSize(Figure& figure, const ChartSource& source) {
    figure = timeAxes(*source.results, say("Step size"), {.name = say("Step h"), .unit = "s", .logarithmic = true});
    const auto chosenSteps = [&figure](const LaneResult& lane) {
        Samples steps = stepSizeSamples(*lane.recording);
        const double dt = lane.model->lane().dt;
        const auto wasCutShort = [&](const Sample& step) {
            const bool onSample =
                std::abs(std::remainder(step.time, dt)) < 1e-9 * dt || step.time == lane.model->scene().duration;
            return step.isStep && lane.model->method().isAdaptive() && onSample &&
                   step.y < (1 - 1e-9) * std::min(dt, step.time);
        };
        if (std::erase_if(steps, wasCutShort) > 0) {
            addToNote(figure, say("Steps that were cut short to end on a sample are left out."));
        }
        if (!lane.model->method().isAdaptive() && !lane.recording->substeps().empty()) {
            addToNote(figure, say("A fixed step dips where contacts or joints had to split it."));
        }
        return steps;
    };
    addLanes(figure, source, chosenSteps, [](const Answer&, const std::string& /*frame*/) { return Samples(); });
    for (int lane = 0; lane < std::ssize(source.results->lanes); ++lane) {
        const Recording& recording = *source.results->lanes[lane].recording;
        Samples attempts;
        for (const StepAttempt& attempt : recording.rejected()) {
            attempts.push_back({attempt.start, attempt.start, attempt.length});
        }
        if (!attempts.empty()) {
            std::string& finding = figure.curves[lane].finding;
            finding =
                joined({finding, sayCount(recording.rejectedCount(), "{count} rejected", "{count} rejected")}, ", ");
            figure.curves.push_back(guideOf(attempts, lane, say("rejected attempt"), Stroke::Solid));
            figure.curves.back().isScattered = true;
        }
    }
    addEvents(figure, *source.results, -1);
}

void drawConvergence(Figure& figure, const ChartSource& source) {
    figure = studyAxes(*source.study, say("Convergence"), say("Step h"), "s");
    for (const ConvergenceCurve& measured : source.study->curves) {
        Curve curve = studyCurve(measured, &ConvergencePoint::dt);
        if (!measured.slope) {
            addFinding(figure, curve.label, measured.note);
        } else {
            curve.finding = say("slope {slope}", fixedNumber(*measured.slope, 2));
        }
        if (measured.slope && !std::ranges::all_of(measured.points, &ConvergencePoint::fitted)) {
            Curve whole{say("not fitted"), CurveRole::Guide, curve.lane, Stroke::Dotted, 0, curve.points};
            for (std::size_t i = 0; i < curve.points.size(); ++i) {
                if (!measured.points[i].fitted) {
                    curve.points[i].y = NAN;
                    whole.steps.push_back(i);
                }
            }
            figure.curves.push_back(std::move(whole));
        }
        if (const double order = std::round(measured.slope.value_or(0));
            order > 0 && std::ranges::count(figure.slopes, order, &SlopeGuide::slope) == 0) {
            figure.slopes.push_back({figure.curves.size(), order});
        }
        figure.curves.push_back(std::move(curve));
    }
}

void drawCost(Figure& figure, const ChartSource& source) {
    figure = studyAxes(*source.study, say("Cost"),
                       source.study->isOfEquation ? say("Evaluations") : say("Force evaluations"), {});
    for (const ConvergenceCurve& measured : source.study->curves) {
        if (measured.integrator == resultsId) {
            addToNote(figure, say("The cost of {lane} is not known.", measured.label));
            continue;
        }
        figure.curves.push_back(
            studyCurve(measured, [](const ConvergencePoint& point) { return static_cast<double>(point.evaluations); }));
    }
}

} // namespace impetus::view
