#include "core/scene/checks/draw_checks.h"

#include "core/base/limits.h"
#include "core/base/text/words.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/phrases.h"
#include "core/scene/schema/problem.h"
#include "core/scene/schema/variants.h"
#include "core/scene/schema/wording.h"

#include <set>

namespace impetus::scene {

void checkDraws(const Scene& scene) {
    std::set<std::string> paths;
    for (const Item item : itemsOf(scene, {Part::Parameter, Part::Slider})) {
        const std::optional<Draw>& draw = drawOf(scene, item);
        if (!draw) {
            continue;
        }
        const std::string location = locationOf(scene, item, *findParameter(scene, item, "to"));
        const std::string& path =
            item.part == Part::Slider ? scene.sliders[item.index].path : scene.parameters[item.index].name;
        const Target target = resolvePath(scene, path);
        const auto amount = [&](double value) {
            return plainValueText(inEverydayUnit(scene, target, value), 6) + everydayUnit(scene, target);
        };
        refuseIf(draw->to < draw->from, location,
                 say("{path} is drawn from {least} up to {most}, but the second must not be the smaller.",
                     shortened(path), amount(draw->from), amount(draw->to)));
        refuseIf(countOf(*draw) > limits::drawnValues, location,
                 say("{path} is drawn from over a million values. Take a longer step.", shortened(path)));
        refuseIf(item.part == Part::Slider && target.item.part == Part::Parameter, location,
                 say("{path} is a parameter, so its \"draw\" goes beside its \"value\".", shortened(path)));
        refuseIf(!paths.insert(path).second, location, say("{path} is drawn twice. Keep one.", shortened(path)));
    }
}

} // namespace impetus::scene
