#include "core/analysis/runs/lane_labels.h"

#include "core/base/text/number_text.h"
#include "core/base/text/words.h"
#include "core/scene/methods/catalogue.h"
#include "core/scene/schema/moving_frame.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/phrases.h"
#include "core/scene/schema/result_columns.h"
#include "core/scene/schema/unit_names.h"

#include <algorithm>
#include <functional>
#include <set>

namespace impetus::analysis {
namespace {

/// Each value to as few digits as tell all the different ones apart.
std::vector<std::string> textsOf(const std::vector<Value>& values) {
    std::vector<std::string> texts(values.size());
    std::size_t distinct = 0;
    for (auto value = values.begin(); value != values.end(); ++value) {
        distinct += std::find(values.begin(), value, *value) == value ? 1 : 0;
    }
    for (int digits = 3; digits <= 17; ++digits) {
        std::ranges::transform(values, texts.begin(), [&](const Value& v) { return plainValueText(v, digits); });
        if (std::set(texts.begin(), texts.end()).size() == distinct) {
            break;
        }
    }
    return texts;
}

/// One clause a lane.
using Clauses = std::vector<std::string>;

bool differs(const Clauses& clauses) {
    return std::ranges::adjacent_find(clauses, std::not_equal_to()) != clauses.end();
}

template <class Clause>
Clauses clausesOf(const Scene& scene, Clause clause) {
    Clauses clauses(scene.lanes.size());
    std::ranges::transform(scene.lanes, clauses.begin(), clause);
    return clauses;
}

Clauses methodClauses(const Scene& scene) {
    return clausesOf(scene, [](const Lane& lane) { return say(findMethod(lane.integrator)->name); });
}

Clauses stepClauses(const Scene& scene) {
    std::vector<Value> steps(scene.lanes.size());
    std::ranges::transform(scene.lanes, steps.begin(), [](const Lane& lane) { return stepOf(lane); });
    Clauses clauses = textsOf(steps);
    for (std::size_t lane = 0; lane < clauses.size(); ++lane) {
        const Lane& own = scene.lanes[lane];
        const std::string time = withUnit(scene.view.figure.units, clauses[lane], "s");
        // An adaptive lane's dt is no step, and is worth naming only beside another of the same method.
        const bool hasTwin = std::ranges::any_of(
            scene.lanes, [&](const Lane& other) { return other.integrator == own.integrator && other.dt != own.dt; });
        clauses[lane] = !methodOf(own).isAdaptive()                ? "h = " + time
                        : hasTwin && own.integrator != automaticId ? say("a row each {time}", time)
                                                                   : "";
    }
    return clauses;
}

/// Empty unless it has a tolerance of the user's choice.
std::string toleranceClause(const Lane& lane) {
    const bool hasOne = methodOf(lane).isAdaptive() && lane.integrator != automaticId;
    return hasOne ? say("tolerance {tolerance}", numberText(lane.tolerance, 3)) : "";
}

/// Empty for a lane that has no use for that setting.
Clauses engineClauses(const Scene& scene, const Parameter& key) {
    return clausesOf(scene, [&](const Lane& lane) {
        const Value value =
            effectiveValue(scene, {Part::Lane, static_cast<std::size_t>(&lane - scene.lanes.data())}, key);
        const EngineSettings& own = lane.engine;
        constexpr std::array corrections{Phrase("Baumgarte"), Phrase("projection"), Phrase("no correction")};
        return !usesEngineKey(lane, key.key) ? std::string()
               : key.key == "iterations"     ? sayCount(iterationsOf(lane), "{count} iteration", "{count} iterations")
               : key.key == "substeps" ? sayCount(static_cast<int>(own.substeps), "{count} substep", "{count} substeps")
               : key.key == "warm_start" ? (own.warmStart ? say("warm start") : say("cold start"))
               : key.key == "correction"
                   ? say(corrections.at(static_cast<std::size_t>(own.correction)))
                   : say(key.label) + " = " + withUnit(scene.view.figure.units, plainValueText(value, 3), key.unit);
    });
}

std::string jacobianClause(const Lane& lane) {
    return lane.jacobianScale == 1 ? "" : say("Jacobian × {factor}", numberText(lane.jacobianScale, 3));
}

std::string coordinateClause(const Lane& lane) {
    return lane.coordinates == Coordinates::Joint ? say("joint coordinates") : say("in x and y");
}

std::string frictionClause(const Lane& lane) {
    return lane.friction == FrictionModel::Coulomb  ? say("Coulomb friction")
           : lane.friction == FrictionModel::NoSlip ? say("no slip")
                                                    : say("unclamped friction");
}

Value valueIn(const Scene& scene, const Lane& lane, const std::string& path, const Target& target) {
    const auto setting = std::ranges::find(lane.settings.rbegin(), lane.settings.rend(), path, &Setting::path);
    if (setting != lane.settings.rend()) {
        const bool isFormula = target.kind() == Kind::Number && std::holds_alternative<std::string>(setting->value);
        return isFormula ? numberAt(applyLaneSettings(scene, &lane - scene.lanes.data()), path).value_or(0)
                         : setting->value;
    }
    const std::optional<double> number = numberAt(scene, path);
    return number ? Value(*number) : effectiveValue(scene, target.item, *target.parameter);
}

Clauses settingClauses(const Scene& scene, const std::string& path) {
    const Target target = resolvePath(scene, path);
    std::vector<Value> values(scene.lanes.size());
    std::ranges::transform(scene.lanes, values.begin(), [&](const Lane& lane) {
        return inEverydayUnit(scene, target, valueIn(scene, lane, path, target));
    });
    const auto slider = std::ranges::find(scene.sliders, path, &Slider::path);
    const std::string name =
        slider == scene.sliders.end() || slider->label.empty() ? labelOf(scene, target) : slider->label;
    Clauses clauses = textsOf(values);
    for (std::size_t lane = 0; lane < clauses.size(); ++lane) {
        if (const bool* flag = std::get_if<bool>(&values[lane])) {
            clauses[lane] = flagText(scene, target, *flag);
        } else {
            clauses[lane].insert(0, name + " = ").append(everydayUnit(scene, target));
        }
    }
    return clauses;
}

std::vector<Clauses> differences(const Scene& scene) {
    // A step or a tolerance tells nothing while all the lanes that have one agree.
    const auto ifSeveral = [](const Clauses& clauses) {
        Clauses given = clauses;
        std::erase(given, "");
        return differs(given) ? clauses : Clauses();
    };
    // A student's results go by their file's name.
    Clauses steps = stepClauses(scene);
    for (std::size_t lane = 0; lane < steps.size(); ++lane) {
        steps[lane].resize(scene.lanes[lane].runs.empty() ? steps[lane].size() : 0);
    }
    std::vector<Clauses> all{methodClauses(scene), ifSeveral(steps), ifSeveral(clausesOf(scene, toleranceClause))};
    for (const Parameter& key : allParameters(Part::Lane)) {
        all.push_back(isEngineKey(key.key) ? ifSeveral(engineClauses(scene, key)) : Clauses());
    }
    for (const auto clause : {jacobianClause, coordinateClause, frictionClause}) {
        all.push_back(clausesOf(scene, clause));
    }
    all.push_back(clausesOf(
        scene, [&](const Lane& lane) { return say("Seen from {frame}", frameWords(scene, frameOf(scene, lane))); }));
    std::set<std::string> paths;
    for (const Lane& lane : scene.lanes) {
        for (const Setting& setting : lane.settings) {
            if (paths.insert(setting.path).second) {
                all.push_back(settingClauses(scene, setting.path));
            }
        }
    }
    std::erase_if(all, std::not_fn(differs));
    return all;
}

} // namespace

std::vector<std::string> laneLabels(const Scene& scene) {
    const std::vector<Clauses> all = differences(scene);
    const Clauses methodNames = methodClauses(scene);
    std::vector<std::string> labels = clausesOf(scene, [](const Lane& lane) { return lane.label; });
    for (std::size_t lane = 0; lane < labels.size(); ++lane) {
        // Lanes that share a label, as in a sweep of a method of one's own, still need telling apart.
        if (labels[lane].empty() || std::ranges::count(scene.lanes, labels[lane], &Lane::label) > 1) {
            for (const Clauses& clauses : all) {
                labels[lane] = joined({labels[lane], clauses[lane]}, ", ");
            }
        }
        if (labels[lane].empty() && !scene.view.physics) {
            labels[lane] = methodNames[lane];
        } else if (labels[lane].empty() && labels.size() > 1) {
            labels[lane] = say("Lane {number}", lane + 1);
        }
        const std::string plain = labels[lane];
        for (int copy = 2; std::ranges::count(std::span(labels).first(lane), labels[lane]) > 0; ++copy) {
            labels[lane] = plain + " (" + std::to_string(copy) + ")";
        }
    }
    return labels;
}

bool namesMethod(std::string_view label, const Lane& lane) {
    const Phrase name = methodOf(lane).name;
    const auto has = [&](std::string_view words) {
        return lowerCase(label).find(lowerCase(words)) != std::string::npos;
    };
    return has(name) || has(name.english());
}

std::string laneDetail(const Scene& scene, std::size_t lane) {
    if (scene.view.physics) {
        return {};
    }
    const std::string label = laneLabels(scene)[lane];
    Clauses clauses{methodClauses(scene)[lane], stepClauses(scene)[lane], toleranceClause(scene.lanes[lane])};
    for (const Parameter& key : allParameters(Part::Lane)) {
        if (key.isWhole) {
            clauses.push_back(engineClauses(scene, key)[lane]);
        }
    }
    std::erase_if(clauses, [&](const std::string& clause) { return label.find(clause) != std::string::npos; });
    return joined(clauses, ", ");
}

} // namespace impetus::analysis
