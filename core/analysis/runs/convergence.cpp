#include "core/analysis/runs/convergence.h"

#include "core/analysis/answers/answer.h"
#include "core/analysis/csv/csv.h"
#include "core/analysis/recording/recording.h"
#include "core/analysis/runs/descent.h"
#include "core/analysis/runs/lane_labels.h"
#include "core/base/numerics/workers.h"
#include "core/base/text/number_text.h"
#include "core/base/text/words.h"
#include "core/scene/schema/equation_terms.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/unit_names.h"

#include <algorithm>
#include <atomic>
#include <deque>
#include <limits>
#include <utility>

namespace impetus::analysis {
namespace {

/// Lanes that differ only in their step or tolerance give one curve, labelled without either.
std::vector<ConvergenceCurve> distinctCurves(const Scene& scene) {
    Scene distinct = scene;
    distinct.lanes.clear();
    std::vector<ConvergenceCurve> curves;
    for (std::size_t i = 0; i < scene.lanes.size(); ++i) {
        const Lane& lane = scene.lanes[i];
        const Lane plain{.integrator = lane.integrator,
                         .coefficients = lane.coefficients,
                         .jacobianScale = lane.jacobianScale,
                         .friction = lane.friction,
                         .settings = lane.settings,
                         .label = lane.runs.empty() ? "" : lane.label,
                         .coordinates = lane.coordinates,
                         .formulas = lane.formulas,
                         .engine = lane.engine,
                         .runs = lane.runs};
        if (std::ranges::count(distinct.lanes, plain) == 0) {
            distinct.lanes.push_back(plain);
            curves.push_back({.lane = i, .integrator = lane.integrator});
        }
    }
    for (std::size_t i = 0; i < curves.size() && curves.size() == scene.lanes.size(); ++i) {
        distinct.lanes[i].label = scene.lanes[i].label;
    }
    distinct.view.physics = false;
    const std::vector<std::string> labels = laneLabels(distinct);
    for (std::size_t i = 0; i < curves.size(); ++i) {
        curves[i].label = labels[i];
    }
    return curves;
}

/// Errors are measured at set times, so a scene that ends at a condition is studied for as long as its first lane
/// lasts.
Scene withoutUntil(Scene scene, const StopToken& stop) {
    const std::optional<double> end = scene.until.empty() ? std::nullopt : endOf(physicalScene(Model(scene, 0)), stop);
    scene.until.clear();
    return end ? withDuration(scene, *end) : scene;
}

Scene withStudiedLanes(Scene scene) {
    const Lane first = scene.lanes.front();
    for (const Method& method : scene.view.everyMethod ? methods() : std::span<const Method>()) {
        const bool lacksParts = method.splitting() != nullptr &&
                                std::ranges::count(scene.unknowns, SceneUnknown::Role::None, &SceneUnknown::part) > 0;
        if (!method.isOwn && !method.isAutomatic() && !lacksParts &&
            std::ranges::count(scene.lanes, method.id, &Lane::integrator) == 0) {
            scene.lanes.push_back(laneBeside(first, method.id));
        }
    }
    return scene;
}

std::string noteOn(const std::deque<Yardstick>& yardsticks) {
    const Yardstick& shortest = *std::ranges::min_element(yardsticks, {}, &Yardstick::span);
    if (shortest.answer->kind == AnswerKind::None) {
        return shortest.answer->note;
    }
    const bool exact = std::ranges::all_of(yardsticks, [](auto& one) { return one.answer->kind == AnswerKind::Exact; });
    const Phrase overAll = exact ? Phrase("Largest distance from the exact solution over {time}.")
                                 : Phrase("Largest distance from a reference run over {time}.");
    const Phrase overPart = exact ? Phrase("Largest distance from the exact solution over the first {time}: later, it "
                                           "is not good enough to measure with.")
                                  : Phrase("Largest distance from a reference run over the first {time}: later, it is "
                                           "not good enough to measure with.");
    const std::string span = amountText(shortest.physical.view.figure.units, shortest.span, "s");
    const bool touches = std::ranges::any_of(yardsticks, &Yardstick::touches);
    return joined({say(shortest.span < shortest.physical.duration ? overPart : overAll, span),
                   touches ? say("Impacts and friction can hide a method's order.") : ""});
}

} // namespace

std::optional<ConvergenceStudy> studyConvergence(const Scene& whole, const StopToken& stop,
                                                 const std::function<void(double)>& onProgress) {
    const Scene scene = withStudiedLanes(withoutUntil(whole, stop));
    ConvergenceStudy study{distinctCurves(scene)};
    std::deque<Yardstick> yardsticks;
    std::deque<std::atomic<double>> shares;
    std::vector<std::function<void()>> jobs;
    for (ConvergenceCurve& curve : study.curves) {
        Scene physical = physicalScene(Model(scene, curve.lane));
        auto known = std::ranges::find(yardsticks, physical, &Yardstick::physical);
        if (known == yardsticks.end()) {
            std::shared_ptr<const Answer> answer = findAnswer(physical, 0, stop);
            if (!answer) {
                return std::nullopt;
            }
            yardsticks.emplace_back(std::move(physical), std::move(answer));
            known = yardsticks.end() - 1;
        }
        if (known->span > 0) {
            jobs.emplace_back([&, &yardstick = *known, &share = shares.emplace_back()] {
                descend(scene, yardstick, curve, share, stop);
            });
        } else {
            curve.note = say("there is nothing to compare it with");
        }
    }

    const auto report = [&] {
        double done = 0;
        for (const std::atomic<double>& share : shares) {
            done += share / static_cast<double>(shares.size());
        }
        if (onProgress) {
            onProgress(std::min(done, 1.0));
        }
    };
    runTogether(jobs, std::chrono::milliseconds(50), report);
    report();
    study.note = noteOn(yardsticks);
    study.units = scene.view.figure.units;
    study.isOfEquation = scene.isEquation();
    study.errorUnit = errorUnitOf(scene);
    study.cutShort = std::ranges::any_of(yardsticks, [&](const auto& y) { return y.span < scene.duration; });
    return stop.isRequested() ? std::nullopt : std::optional(std::move(study));
}

std::string convergenceCsv(const ConvergenceStudy& study) {
    const bool repeats = std::ranges::any_of(study.curves, [&](const ConvergenceCurve& curve) {
        return std::ranges::count(study.curves, curve.integrator, &ConvergenceCurve::integrator) > 1;
    });
    std::string csv = repeats ? "integrator,dt,evaluations,error,order,lane" : "integrator,dt,evaluations,error,order";
    csv += csvLineEnd;
    for (const ConvergenceCurve& curve : study.curves) {
        for (const ConvergencePoint& point : curve.points) {
            csv += curve.integrator + ',' + numberText(point.dt) + ',' +
                   (curve.integrator == resultsId ? "" : std::to_string(point.evaluations)) + ',' +
                   numberText(point.error) + ',' + (point.order ? numberText(*point.order) : "");
            csv += repeats ? ',' + std::to_string(curve.lane + 1) : "";
            csv += csvLineEnd;
        }
    }
    return csv;
}

} // namespace impetus::analysis
