#include "core/fitting/fit.h"

#include "core/analysis/physics_view.h"
#include "core/fitting/search.h"
#include "core/schema/data_keys.h"

#include <algorithm>
#include <map>

namespace impetus {
namespace {

/// By path, those that play a part in the model.
using FoundValues = std::map<std::string, double>;

/// Each direction that is free is tried the other way too, and kept so only if that is clearly better.
FoundValues fitModel(Scene& scene, std::size_t lane, const std::stop_token& stop, const FitProgress& onProgress) {
    std::vector<std::optional<std::size_t>> turns{std::nullopt};
    for (const std::string& path : scene.data.free) {
        if (const std::optional<DataKey> key = findDataKey(scene.data, path); key && key->key == DataKey::Direction) {
            turns.emplace_back(key->match);
        }
    }
    FoundValues found;
    double least = HUGE_VAL;
    for (std::size_t i = 0; i < turns.size(); ++i) {
        Scene trial = scene;
        if (turns[i]) {
            trial.data.matches[*turns[i]].isReversed ^= true;
        }
        const Misfit misfit(trial, lane, stop);
        const Minimum minimum = searchMinimum(misfit, [&](double share) {
            onProgress((static_cast<double>(i) + share) / static_cast<double>(turns.size()));
        });
        if (minimum.sumOfSquares < 0.99 * least) {
            least = minimum.sumOfSquares;
            scene = std::move(trial);
            found.clear();
            for (std::size_t j = 0; j < minimum.unknowns.size(); ++j) {
                if (minimum.unknowns[j].value != misfit.start()[j].value || misfit.dependsOn(minimum.unknowns, j)) {
                    found[misfit.paths()[j]] = minimum.unknowns[j].value;
                }
            }
        }
    }
    return found;
}

void takeDataKeys(Measurements& data, FoundValues& found) {
    for (const DataKey& key : dataKeysOf(data)) {
        if (const auto entry = found.extract(key.path())) {
            (key.key == DataKey::Origin ? data.runs[data.run].origin.emplace() : data.matches[key.match].offset) =
                entry.mapped();
        }
    }
}

/// The first model that follows the scene's own value gives it, so that sliders go on working.
void enterValue(Scene& scene, const std::string& path, const std::vector<std::vector<std::size_t>>& models,
                const std::vector<FoundValues>& found) {
    const std::vector<OwnValue> own = ownValues(scene, resolvePath(scene, path));
    bool isEntered = false;
    for (std::size_t model = 0; model < models.size(); ++model) {
        const auto value = found[model].find(path);
        if (value == found[model].end()) {
            continue;
        }
        if (std::ranges::count(own, models[model].front(), &OwnValue::lane) == 0 && !std::exchange(isEntered, true)) {
            setPath(scene, path, value->second);
            continue;
        }
        for (const std::size_t lane : models[model]) {
            std::erase_if(scene.lanes[lane].settings, [&](const Setting& setting) { return setting.path == path; });
            scene.lanes[lane].settings.push_back({path, value->second});
        }
    }
}

} // namespace

std::vector<std::vector<std::size_t>> modelsOf(const Scene& scene) {
    return shownLanes({.lanes = scene.lanes, .view = {.physics = true}});
}

Scene sceneForModel(Scene scene, std::size_t model) {
    std::erase_if(scene.data.free, [&](const std::string& path) { return model > 0 && findDataKey(scene.data, path); });
    return scene;
}

Scene fittedScene(Scene scene, const std::stop_token& stop, const FitProgress& onProgress) {
    const std::vector<std::vector<std::size_t>> models = modelsOf(scene);
    std::vector<FoundValues> found;
    for (std::size_t model = 0; model < models.size(); ++model) {
        Scene own = sceneForModel(scene, model);
        found.push_back(fitModel(own, models[model].front(), stop, [&](double share) {
            if (onProgress) {
                onProgress((static_cast<double>(model) + share) / static_cast<double>(models.size()));
            }
        }));
        scene.data.matches = own.data.matches;
        takeDataKeys(scene.data, found.back());
    }
    for (const std::string& path : std::vector(scene.data.free)) {
        if (!findDataKey(scene.data, path)) {
            enterValue(scene, path, models, found);
        }
    }
    return scene;
}

} // namespace impetus
