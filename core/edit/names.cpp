#include "core/edit/names.h"

#include "core/base/formula/tokens.h"
#include "core/edit/formulas.h"
#include "core/edit/links.h"
#include "core/scene/schema/paths.h"
#include "core/scene/types/traits.h"

#include <algorithm>
#include <span>
#include <utility>

namespace impetus::edit {
namespace {

/// "ball 2" without its number.
std::string stemOf(const std::string& name) {
    const std::size_t last = name.find_last_not_of("0123456789");
    const bool numbered = last != std::string::npos && last > 0 && last + 1 < name.size() && name[last] == ' ';
    return numbered ? name.substr(0, last) : name;
}

std::string& ownName(Scene& scene, Item item) {
    if (item.part == Part::Body) {
        return scene.bodies[item.index].name;
    }
    if (item.part == Part::Unknown) {
        return scene.unknowns[item.index].name;
    }
    return item.part == Part::Force ? scene.forces[item.index].name : scene.joints[item.index].name;
}

void forEachPath(Scene& scene, const NameVisitor& visit) {
    std::ranges::for_each(scene.sliders, visit, &Slider::path);
    std::ranges::for_each(scene.data.free, visit);
    for (Lane& lane : scene.lanes) {
        std::ranges::for_each(lane.settings, visit, &Setting::path);
    }
    for (Chart& chart : scene.view.charts) {
        visit(chart.sweep.path);
    }
    for (Input& input : scene.inputs) {
        if (auto* change = std::get_if<KeyChange>(&input.action)) {
            visit(change->path);
        }
    }
}

void renameInPaths(Scene& scene, const std::string& old, const std::string& name) {
    forEachPath(scene, [&](std::string& path) {
        if (nameInPath(path) == old) {
            path.replace(0, old.size(), name);
        }
    });
    for (Lane& lane : scene.lanes) {
        for (Setting& setting : lane.settings) {
            // A lane can give a spring or a joint another body.
            const std::optional<Target> target = findPath(scene, setting.path);
            if (target && target->kind() == Kind::BodyName && setting.value == Value(old)) {
                setting.value = name;
            }
        }
    }
}

void renameInResults(Scene& scene, const std::string& old, const std::string& name) {
    for (Lane& lane : scene.lanes) {
        for (DataRun& run : lane.runs) {
            for (DataColumn& column : run.columns) {
                if ((scene.isEquation() ? column.name : nameInPath(column.name)) == old) {
                    column.name.replace(0, old.size(), name);
                }
            }
        }
    }
}

void renameParameter(Scene& scene, std::size_t index, const std::string& name) {
    const std::string old = scene.parameters[index].name;
    replaceParameter(scene, old, spelledName(name));
    forEachPath(scene, [&](std::string& path) { path = path == old ? name : path; });
    scene.parameters[index].name = name;
}

} // namespace

NameSource::NameSource(const Scene& scene) {
    for (const Item item : itemsOf(scene, namedParts)) {
        m_taken.emplace(nameOf(scene, item));
    }
}

std::string NameSource::take(const std::string& wish) {
    const std::string stem = stemOf(wish);
    long& number = m_lastNumber.try_emplace(stem, 1).first->second;
    std::string name = wish;
    while (!m_taken.insert(name).second) {
        name = stem + ' ' + std::to_string(++number);
    }
    return name;
}

std::string nameInPath(const std::string& path) {
    const std::size_t dot = path.rfind('.');
    return dot == std::string::npos ? std::string() : path.substr(0, dot);
}

void forEachName(Action& action, const NameVisitor& visit) {
    if (auto* flick = std::get_if<Flick>(&action)) {
        visit(flick->body);
    } else if (auto* grab = std::get_if<Grab>(&action)) {
        visit(grab->body);
    } else if (auto* change = std::get_if<Switch>(&action)) {
        visit(change->joint.empty() ? change->force : change->joint);
    } else if (auto* drive = std::get_if<Drive>(&action)) {
        visit(drive->joint);
    }
}

void forEachName(Scene& scene, Item item, const NameVisitor& visit) {
    if (Ends* ends = endsOf(scene, item)) {
        visit(ends->a);
        if (!ends->b.empty()) {
            visit(ends->b);
        }
        for (Guide& guide : item.part == Part::Joint ? std::span(scene.joints[item.index].over) : std::span<Guide>()) {
            if (!guide.disc.empty()) {
                visit(guide.disc);
            }
        }
    } else if (item.part == Part::Input) {
        forEachName(scene.inputs[item.index].action, visit);
    } else if (std::string* body = item.part == Part::Force ? bodyOf(scene.forces[item.index].law) : nullptr) {
        visit(*body);
    }
    if (auto* law = item.part == Part::Force ? std::get_if<FormulaLaw>(&scene.forces[item.index].law) : nullptr) {
        for (std::string* formula : {&law->fx, &law->fy, &law->torque, &law->potential}) {
            forEachOwnerIn(*formula, visit);
        }
    }
}

void rename(Scene& scene, Item item, const std::string& name) {
    if (item.part == Part::Parameter) {
        renameParameter(scene, item.index, name);
        return;
    }
    const std::string old = std::exchange(ownName(scene, item), name);
    if (old.empty()) {
        return;
    }
    const NameVisitor follow = [&](std::string& reference) {
        if (reference == old) {
            reference = name;
        }
    };
    for (const Item item : itemsOf(scene, {Part::Force, Part::Joint, Part::Input})) {
        forEachName(scene, item, follow);
    }
    follow(scene.view.body);
    follow(scene.view.frame);
    std::ranges::for_each(scene.lanes, follow, &Lane::frame);
    renameInPaths(scene, old, name);
    renameInResults(scene, old, name);
    if (item.part == Part::Unknown) {
        replaceParameter(scene, old, spelledName(name));
    }
    forEachFormula(scene, [&](std::string& formula) { forEachOwnerIn(formula, follow); });
}

std::string defaultName(const Scene& scene, Item item) {
    const Parameter* type = findParameter(scene, item, "type");
    return NameSource(scene).take(type == nullptr ? "y" : std::get<std::string>(type->get(scene, item.index)));
}

std::string ensureName(Scene& scene, Item item) {
    if (nameOf(scene, item).empty()) {
        ownName(scene, item) = defaultName(scene, item);
    }
    return ownName(scene, item);
}

} // namespace impetus::edit
