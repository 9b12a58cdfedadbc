#include "core/view/homework/homework.h"

#include "core/analysis/runs/encounters.h"
#include "core/base/numerics/workers.h"
#include "core/scene/checks/validation.h"
#include "core/scene/schema/phrases.h"
#include "core/scene/schema/variants.h"
#include "core/view/drawing/typeset.h"
#include "core/view/sheets/fact_list.h"
#include "core/view/sheets/givens.h"
#include "core/view/stage/stage_picture.h"

#include <mutex>

namespace impetus::view {
namespace {

/// A force that switches on and off is a formula that no pupil can read, and a written question tells it better.
bool isToldInWords(const Given& given, const Scene& scene) {
    const std::string& value = given.values.front();
    return hasMaths(value) && value.find_first_of("<>") != std::string::npos && !scene.isEquation() &&
           std::ranges::all_of(scene.tasks, hasOwnWords);
}

void addGivensTo(Homework& homework) {
    NamedValues parameters = parametersOfTasks(homework.scene);
    Words laws;
    for (const Given& given : givensOf(homework.scene, encountersOf(*homework.results))) {
        // A given that repeats a parameter may add its symbol to its name.
        const auto takesOver = [&](NamedValues& earlier) {
            const auto same = std::ranges::find_if(earlier, [&](const auto& line) {
                return line.second == given.values.front() && given.name.starts_with(line.first);
            });
            if (same != earlier.end()) {
                same->first = given.name;
            }
            return same != earlier.end();
        };
        if (!takesOver(homework.ownNumbers) && !takesOver(parameters) && !isToldInWords(given, homework.scene)) {
            homework.givens.emplace_back(given.name, given.values.front());
        }
        if (std::ranges::count(laws, given.law) == 0) {
            laws.push_back(given.law);
        }
    }
    homework.givens.insert(homework.givens.begin(), parameters.begin(), parameters.end());
    std::ranges::copy(startingPlacesOf(homework.scene), std::back_inserter(homework.givens));
    homework.laws = joined(laws);
}

} // namespace

Scene pupilsScene(const Scene& scene) {
    Scene own = sceneOfTasks(scene);
    own.readouts.clear();
    own.view = {.body = own.view.body,
                .follow = own.view.follow,
                .physics = true,
                .figure = own.view.figure,
                .allBodies = own.view.allBodies,
                .across = own.view.across,
                .up = own.view.up};
    // A work or an impulse is added up only if the scene charts it.
    for (const Task& task : own.tasks) {
        own.view.charts.push_back({.y = {task.answer}, .names = {teachersNameFor(scene, task.answer)}});
    }
    return own;
}

StageOptions pupilsStageOf(const Scene& scene) {
    StageOptions options = stageOptionsFor(scene);
    const auto moving = std::ranges::count(scene.bodies, false, &Body::fixed);
    options.names = moving > 1 && std::cmp_less_equal(moving, fewBodies);
    options.ghost = false;
    return options;
}

Homework homeworkOf(const Scene& scene, int variant, const StopToken& stop) {
    Homework homework{pupilsScene(scene), variant};
    std::vector<TaskAnswer> answers = answersTo(scene, stop);
    homework.doubt = doubtAmong(answers);
    if (homework.doubt.empty()) {
        homework.results = computeResults(homework.scene, {.stop = stop, .answers = false});
    }
    if (homework.results) {
        homework.answers = std::move(answers);
        homework.ownNumbers = ownNumbersOf(scene);
        addGivensTo(homework);
    }
    return homework;
}

std::string missedImpact(const Scene& scene, const Scene& variant, const StopToken& stop) {
    const auto isOfTheEnd = [](const Task& task) { return hasOwnWords(task) && !task.at && task.result == "final"; };
    if (!scene.until.empty() || std::ranges::none_of(scene.tasks, isOfTheEnd)) {
        return {};
    }
    const auto encountersIn = [&](const Scene& one) {
        const auto results = computeResults(sceneOfTasks(one), {.stop = stop, .answers = false});
        return results ? encountersOf(*results) : Encounters();
    };
    const Encounters::Pairs meant = encountersIn(scene).striking;
    const Encounters::Pairs met = meant.empty() ? meant : encountersIn(variant).touching;
    const auto missed = std::ranges::find_if(meant, [&](const auto& pair) { return !met.contains(pair); });
    return missed == meant.end() ? ""
                                 : say("{first} and {second} collide with the scene's own numbers, but with these the "
                                       "run ends before they meet.",
                                       inQuotes(shownName(scene.bodies[missed->first])),
                                       inQuotes(shownName(scene.bodies[missed->second])));
}

std::optional<Scene> validVariantOf(const Scene& scene, int number, std::string& doubt) {
    try {
        Scene variant = variantOf(scene, number);
        refuseIf(validate(variant));
        return variant;
    } catch (const InputError& error) {
        doubt = error.what();
        return std::nullopt;
    }
}

Homework homeworkOf(const Scene& scene, const Scene& drawn, int variant, const StopToken& stop) {
    const std::string doubt = missedImpact(scene, drawn, stop);
    return doubt.empty() ? homeworkOf(drawn, variant, stop)
                         : Homework{.scene = pupilsScene(scene), .variant = variant, .doubt = doubt};
}

Homework drawnHomeworkOf(const Scene& scene, int variant, const StopToken& stop) {
    std::string doubt;
    const std::optional<Scene> drawn = validVariantOf(scene, variant, doubt);
    return drawn ? homeworkOf(scene, *drawn, variant, stop)
                 : Homework{.scene = pupilsScene(scene), .variant = variant, .doubt = doubt};
}

Words sentencesOn(const LeftOut& leftOut) {
    constexpr std::size_t mostTold = 12;
    Words sentences;
    Words others;
    for (const auto& [number, doubt] : leftOut) {
        sentences.size() < mostTold ? sentences.push_back(say("Variant {number} is left out. {reason}", number, doubt))
                                    : others.push_back(std::to_string(number));
    }
    if (!others.empty()) {
        sentences.push_back(say("Also left out: {numbers}.", allOf(others)));
    }
    return sentences;
}

LeftOut forEachVariant(const Scene& scene, int first, int count, const std::function<void(const Homework&)>& take,
                       const StopToken& stop, const std::function<void(double)>& onProgress) {
    LeftOut leftOut;
    int taken = 0;
    std::mutex mutex;
    for (int next = first; taken < count && !stop.isRequested();) {
        const int wanted = count - taken;
        const auto make = [&](std::size_t offset) {
            const int number = next + static_cast<int>(offset);
            const Homework homework = drawnHomeworkOf(scene, number, stop);
            if (homework.results) {
                take(homework);
            }
            const std::scoped_lock lock(mutex);
            homework.results ? static_cast<void>(++taken) : leftOut.push_back({number, homework.doubt});
            if (onProgress) {
                onProgress(static_cast<double>(taken) / count);
            }
        };
        shareOut(static_cast<std::size_t>(wanted), make, stop);
        next += wanted;
        std::ranges::sort(leftOut);
        if (std::ssize(leftOut) > 2 * taken + 10 && !stop.isRequested()) {
            throw InputError(
                say("{number} of the first {tried} variants cannot be handed out. Variant {variant}: {reason}",
                    leftOut.size(), next - first, leftOut.front().first, leftOut.front().second));
        }
    }
    return leftOut;
}

LeftOut doubtfulVariants(const Scene& scene, int count, const StopToken& stop) {
    LeftOut doubtful(static_cast<std::size_t>(scene.tasks.empty() ? 0 : std::min<double>(count, variantCount(scene))));
    const auto check = [&](std::size_t index) {
        auto& [number, doubt] = doubtful[index];
        number = static_cast<int>(index) + 1;
        if (const std::optional<Scene> variant = validVariantOf(scene, number, doubt)) {
            doubt = missedImpact(scene, *variant, stop);
            doubt = doubt.empty() ? doubtAmong(answersTo(*variant, stop)) : doubt;
        }
    };
    shareOut(doubtful.size(), check, stop);
    std::erase_if(doubtful, [](const auto& variant) { return variant.second.empty(); });
    return doubtful;
}

} // namespace impetus::view
