#include "core/analysis/runs/physics_view.h"
#include "core/edit/forces.h"
#include "core/edit/formulas.h"
#include "core/edit/homework.h"
#include "core/edit/items.h"
#include "core/edit/polar.h"
#include "core/edit/sliders.h"
#include "core/scene/checks/unused_values.h"
#include "core/scene/methods/catalogue.h"
#include "core/scene/schema/key_formulas.h"
#include "core/scene/schema/variants.h"
#include "core/scene/types/traits.h"
#include "ui/forms/buttons.h"
#include "ui/forms/captions.h"
#include "ui/forms/form.h"
#include "ui/forms/value_field.h"

#include <QMenu>
#include <QToolButton>

#include <algorithm>
#include <memory>

namespace impetus::ui {
namespace {

Refusal toggleSlider(Form& form, const Target& target) {
    if (const std::optional<std::size_t> slider = sliderOn(form.scene(), target)) {
        const Item item{Part::Slider, *slider};
        return form.edit([&](Scene& scene) { removeItems(scene, {item}); }, qSay("Remove slider"));
    }
    return form.edit([&](Scene& scene) { addSlider(scene, target); }, qSay("Add slider"));
}

/// The number, or the two parts of the vector.
std::vector<Target> numbersOf(Item item, const Parameter& parameter) {
    if (parameter.kind == Kind::Vector) {
        return {{item, &parameter, 0}, {item, &parameter, 1}};
    }
    return {{item, &parameter}};
}

QToolButton* makeSliderButton(const QString& label) {
    auto* button = new QToolButton;
    button->setIcon(lineIcon({polyline({{1, 12}, {9, 12}}), circle({13.5, 12}, 4.5), polyline({{18, 12}, {23, 12}})}));
    button->setIconSize({16, 16});
    button->setFixedSize(24, 22);
    button->setAutoRaise(true);
    button->setCheckable(true);
    button->setAccessibleName(qSay("Slider for {label}", label));
    button->setToolTip(qSay("Make this number one of the lesson's sliders"));
    button->setWhatsThis(button->toolTip());
    return button;
}

void connectSliderButton(Form& form, QToolButton* button, const std::vector<Target>& numbers, QLabel* reason) {
    const auto show = [&form, button, numbers] {
        const Scene& scene = form.scene();
        button->setEnabled(canSlide(scene, numbers.front()));
        button->setChecked(
            std::ranges::any_of(numbers, [&](const Target& n) { return sliderOn(scene, n).has_value(); }));
    };
    form.onRefresh(show);
    const auto toggle = [&form, reason](const Target& number) {
        Form::showRefusal(reason, toggleSlider(form, number));
    };
    QObject::connect(button, &QToolButton::clicked, &form, [=, &form] {
        show();
        if (numbers.size() == 1) {
            toggle(numbers.front());
            return;
        }
        auto* menu = new QMenu(button);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        for (const Target& number : numbers) {
            const QString text = number.component == 0 ? qSay("Slider for x") : qSay("Slider for y");
            checkable(menu->addAction(text, &form, [=] { toggle(number); }),
                      sliderOn(form.scene(), number).has_value());
        }
        menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
    });
}

/// Whether a lane's key changes anything that is on show.
bool matters(const Scene& scene, const Lane& lane, std::string_view key) {
    const Method method = methodOf(lane);
    if (scene.view.physics && isNumerical(scene, key)) {
        return false;
    }
    if (isEngineKey(key)) {
        return usesEngineKey(lane, key);
    }
    if (key == "friction" || key == "frame") {
        return !scene.isEquation() && (key == "frame" || method.isIntegrator());
    }
    if (key == "coordinates") {
        return lane.coordinates == Coordinates::Joint ||
               (!scene.joints.empty() && method.isIntegrator() && !method.isAutomatic());
    }
    if (key == "tolerance") {
        return method.isAdaptive() && !method.isAutomatic();
    }
    return key != "jacobian_scale" || (method.isIntegrator() && method.isImplicit());
}

/// Of the keys of the scene and its view, some are for bodies and some for equations.
bool suitsKindOf(const Scene& scene, std::string_view key) {
    constexpr std::array<std::string_view, 3> ofEquations{"invariant", "across", "up"};
    constexpr std::array<std::string_view, 4> ofBoth{"overlay", "every_method", "patch_size", "physics"};
    return std::ranges::count(ofBoth, key) > 0 || scene.isEquation() == (std::ranges::count(ofEquations, key) > 0);
}

FormulaHome homeOf(Form& form, const std::vector<Item>& items, const Parameter& parameter) {
    const Item first = items.front();
    FormulaHome home{{&form.document(), first, std::string(parameter.key), unitOf(form.scene(), {first, &parameter})}};
    if (keepsFormula(first.part, parameter)) {
        home.read = [&form, &parameter, first](int component) {
            return formulaAt(form.scene(), {first, &parameter, component});
        };
        home.write = [&form, &parameter, items](int component, const std::string& text) {
            const auto write = [&](Scene& scene) {
                for (const Item item : items) {
                    setKeyFormula(scene, {item, &parameter, component}, text);
                }
            };
            return form.edit(write, qSay("Set {label}", parameter.label));
        };
    }
    return home;
}

void addKeyRow(Form& form, const std::vector<Item>& items, const Parameter& parameter) {
    const Item first = items.front();
    const QString label = qSay(parameter.label);
    const auto commit = [&form, &parameter, items, label](const Value& value) {
        const auto set = [&](Scene& scene) {
            setKey(scene, items, parameter, value);
            if (std::optional<Draw>* draw = parameter.group == "draw" ? &drawOf(scene, items.front()) : nullptr;
                draw != nullptr && *draw) {
                keepInOrder(**draw, parameter.key);
            }
        };
        return form.edit(set, qSay("Set {label}", label), isFreeText(parameter) ? fromUtf8(parameter.key) : QString());
    };
    ValueField* field = makeValueField(parameter.kind, {parameter, label, commit, homeOf(form, items, parameter)});
    const std::vector<Target> numbers = numbersOf(first, parameter);
    const bool slides = items.size() == 1 && numbers.front().kind() == Kind::Number &&
                        (first.part == Part::Lane || (keepsFormula(first.part, parameter) &&
                                                      first.part != Part::Input && first.part != Part::Task));
    QToolButton* button = slides ? makeSliderButton(label) : nullptr;
    QLabel* reason = form.addField({.label = label,
                                    .unit = unitCaption(form.scene(), unitOf(form.scene(), {first, &parameter})),
                                    .help = qSay(parameter.help),
                                    .button = button},
                                   field);
    form.onRefresh([&form, &parameter, field, first] {
        const Scene& scene = form.scene();
        field->display(scene, parameter.get(scene, first.index), effectiveValue(scene, first, parameter));
    });
    if (slides) {
        connectSliderButton(form, button, numbers, reason);
    }
    if (std::ranges::count(namedParts, first.part) > 0 || (first.part == Part::Parameter && slides)) {
        const Target target{first, &parameter};
        form.addNote("muted", [&form, target] { return ownValuesCaption(form.scene(), target); });
    }
}

/// A switch, and while that is on, the draw's three numbers.
void addDrawRows(Form& form, Item item) {
    static const Parameter flag{.label = Phrase("Drawn at random"),
                                .help = Phrase("Each variant of the homework has its own value"),
                                .kind = Kind::Flag};
    const auto commit = [&form, item](const Value& value) {
        return form.edit([&](Scene& scene) { setDrawn(scene, item, std::get<bool>(value)); }, qSay("Draw at random"));
    };
    ValueField* field = makeValueField(flag.kind, {flag, qSay(flag.label), commit});
    form.addField({.label = qSay(flag.label), .help = qSay(flag.help)}, field);
    form.onRefresh([&form, field, item] { field->display(form.scene(), drawOf(form.scene(), item).has_value(), {}); });
    for (const Parameter& key : allParameters(item.part)) {
        if (key.group == "draw" && drawOf(form.scene(), item)) {
            addKeyRow(form, {item}, key);
        }
    }
}

} // namespace

std::optional<Item> drawnItemAmong(const Scene& scene, const std::vector<Item>& items) {
    const Item first = items.front();
    if (items.size() > 1 || (first.part != Part::Slider && first.part != Part::Parameter)) {
        return std::nullopt;
    }
    return first.part == Part::Slider ? drawnItemOf(scene, first.index) : first;
}

std::vector<const Parameter*> sharedKeys(const Scene& scene, const std::vector<Item>& items) {
    std::vector<const Parameter*> keys = parametersOf(scene, items.front());
    const std::vector<UnusedValue> unused = unusedValuesOf(scene, items.front());
    std::erase_if(keys, [&](const Parameter* parameter) {
        // A value that is reported must be there to clear.
        if (items.size() == 1 && std::ranges::count(unused, parameter->key, &UnusedValue::key) > 0) {
            return false;
        }
        const auto lacks = [&](Item item) {
            return item.part != items.front().part || !hasKey(scene, item, *parameter);
        };
        const bool ownToEach = parameter->key == "name" || parameter->key == "position";
        const Item first = items.front();
        if (first.part == Part::Lane && !matters(scene, scene.lanes[first.index], parameter->key)) {
            return true;
        }
        if (first.part == Part::View || parameter->key == "invariant") {
            return !suitsKindOf(scene, parameter->key);
        }
        constexpr std::array<std::string_view, 5> ofMotion{"velocity", "spin", "inertia", "beta", "drag_area"};
        if (first.part == Part::Body && traitsOf(scene.bodies[first.index].shape.type).isSurface &&
            std::ranges::count(ofMotion, parameter->key) > 0) {
            return true;
        }
        if (const Body* body = first.part == Part::Body ? &scene.bodies[first.index] : nullptr) {
            const ShapeTraits shape = traitsOf(body->shape.type);
            if ((parameter->key == "surface_speed" && !body->fixed) ||
                (parameter->key == "picture" && shape.isSurface) ||
                (parameter->key == "thickness" && (body->fixed || !shape.hasExtent))) {
                return true;
            }
        }
        if ((first.part == Part::Chart && parameter->key == "id") || parameter->group == "draw") {
            return true;
        }
        return items.size() > 1 && (ownToEach || std::ranges::any_of(items, lacks));
    });
    return keys;
}

void addKeyRows(Form& form, const std::vector<Item>& items) {
    if (const Item first = items.front(); first.part == Part::Force) {
        form.addNote("warning", [&form, first] { return fromUtf8(whyIdle(form.scene(), first.index)); });
        form.addNote("warning", [&form, first] { return fromUtf8(whyShadowed(form.scene(), first.index)); });
    }
    const bool isPolar = items.size() == 1 && hasPolarForm(form.scene(), items.front());
    const auto unused = std::make_shared<std::vector<UnusedValue>>();
    form.onRefresh([&form, unused, first = items.front()] {
        // A force that acts on nothing says so once, at its head.
        const bool isSaid = first.part == Part::Force && !whyIdle(form.scene(), first.index).empty();
        *unused = isSaid ? std::vector<UnusedValue>() : unusedValuesOf(form.scene(), first);
    });
    for (const Parameter* parameter : sharedKeys(form.scene(), items)) {
        addKeyRow(form, items, *parameter);
        form.addNote("warning", [unused, parameter] {
            const auto value = std::ranges::find(*unused, parameter->key, &UnusedValue::key);
            return value == unused->end() ? QString() : fromUtf8(value->sentence);
        });
        if (isPolar && (parameter->key == "velocity" || parameter->key == "b")) {
            addPolarRows(form, items.front());
        }
        if (items.size() == 1 && parameter->key == "thickness") {
            addDensityRow(form, items.front().index);
        }
        if (items.size() == 1 && items.front().part == Part::Body && parameter->key == "type") {
            addTrackRows(form, items.front().index);
        }
        if (items.size() == 1 && parameter->key == "over") {
            addDiscRows(form, items.front().index);
        }
    }
    if (const std::optional<Item> drawn = drawnItemAmong(form.scene(), items)) {
        addDrawRows(form, *drawn);
    }
}

} // namespace impetus::ui
