#include "core/edit/items.h"
#include "core/scene/schema/key_formulas.h"
#include "core/scene/schema/paths.h"
#include "core/scene/types/submerged.h"
#include "ui/forms/captions.h"
#include "ui/forms/form.h"
#include "ui/forms/value_field.h"

namespace impetus::ui {
namespace {

/// A number that is no key of the item, but is shown like one.
void addNumberRow(Form& form, const Parameter& key, Form::Row row, const std::function<double(const Scene&)>& get,
                  const std::function<void(Scene&, double)>& set) {
    const auto commit = [&form, set, label = row.label](const Value& value) {
        return form.edit([&](Scene& scene) { set(scene, std::get<double>(value)); }, qSay("Set {label}", label));
    };
    ValueField* field = makeValueField(Kind::Number, {key, row.label, commit, {}});
    form.addField(std::move(row), field);
    form.onRefresh([&form, field, get] { field->display(form.scene(), get(form.scene()), {}); });
}

} // namespace

void addDensityRow(Form& form, std::size_t body) {
    static const Parameter key{.label = Phrase("Density"),
                               .unit = "kg/m³",
                               .help = Phrase("Its mass over its volume. Typing one sets the mass.")};
    const auto volumeIn = [body](const Scene& scene) {
        return Hull(scene.bodies[body].shape).area * scene.bodies[body].thickness;
    };
    addNumberRow(
        form, key, {.label = qSay(key.label), .unit = unitCaption(form.scene(), key.unit), .help = qSay(key.help)},
        [=](const Scene& scene) { return scene.bodies[body].mass / volumeIn(scene); },
        [=](Scene& scene, double density) {
            const Item item{Part::Body, body};
            setKey(scene, item, *findParameter(scene, item, "mass"), density * volumeIn(scene));
        });
}

void addTrackRows(Form& form, std::size_t body) {
    static const Parameter key{.help = Phrase("A parameter that the track's formulas use")};
    const Scene& shown = form.scene();
    for (const auto& constant : shown.bodies[body].shape.track.constants) {
        const std::string name = constant.first.front();
        if (const auto own = std::ranges::find(shown.parameters, name, &SceneParameter::name);
            own != shown.parameters.end()) {
            addNumberRow(
                form, key,
                {.label = fromUtf8(own->label.empty() ? name : own->label),
                 .unit = unitCaption(shown, own->unit),
                 .help = qSay(key.help)},
                [name](const Scene& scene) { return numberAt(scene, name).value_or(0); },
                [name](Scene& scene, double value) { setPath(scene, name, value); });
        }
    }
}

} // namespace impetus::ui
