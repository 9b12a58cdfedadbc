#include "ui/window/chart_editing.h"

#include "core/base/formula/tokens.h"
#include "core/edit/names.h"
#include "core/edit/sections.h"
#include "core/edit/sliders.h"
#include "core/scene/schema/phrases.h"
#include "core/scene/schema/scope.h"
#include "core/view/drawing/typeset.h"
#include "core/view/figures/chart_builders.h"
#include "core/view/figures/series.h"
#include "ui/charts/chart_panel.h"
#include "ui/document/document.h"
#include "ui/forms/buttons.h"
#include "ui/forms/item_form.h"
#include "ui/forms/item_menu.h"
#include "ui/panels/item_popup.h"

#include <QMenu>
#include <QScreen>

namespace impetus::ui {

namespace {

using ChooseFormula = std::function<void(const std::string&)>;

/// More would push the rest of the menu off a small screen.
constexpr std::size_t mostShortcuts = 5;

/// Only a rope has slack, and one that passes over something has no straight length and no angle.
bool suits(const Scene& scene, const Reading& reading) {
    const Joint* rope = ropeOf(scene, reading.subject.item);
    const std::string_view id = reading.quantity->id;
    return rope == nullptr ? id != "slack" : rope->over.empty() || (id != "distance" && id != "swing");
}

void fillWithQuantities(QMenu& menu, const Scene& scene, Quantity::Owner owner, Subject subject,
                        const ChooseFormula& choose) {
    for (const Quantity& quantity : quantities()) {
        if (quantity.owner == owner && !quantity.is(Quantity::Unlisted) && suits(scene, {&quantity, subject})) {
            menu.addAction(qSay(quantity.name), &menu,
                           [choose, formula = formulaOf(scene, {&quantity, subject})] { choose(formula); });
        }
    }
}

/// Every listed quantity of the scene that the results are of, by whose it is.
void fillWithReadings(QMenu& menu, const std::shared_ptr<const Results>& results, const ChooseFormula& choose) {
    const std::shared_ptr<const Scene> scene(results, &results->scene);
    if (scene->isEquation()) {
        for (const SceneUnknown& unknown : scene->unknowns) {
            menu.addAction(buttonText(fromUtf8(onOneLine(spelledOut(shownName(unknown)), 60))), &menu,
                           [choose, name = spelledName(unknown.name)] { choose(name); });
        }
        return;
    }
    std::vector<Item> owners = itemsOf(*scene, namedParts);
    std::erase_if(owners, [&](Item item) {
        return item.part == Part::Body ? scene->bodies[item.index].fixed : twoEndsOf(*scene, item) == nullptr;
    });
    fillWithItems(menu, scene, owners, [results, scene, choose](QMenu& inner, Item item) {
        if (item.part != Part::Body) {
            fillWithQuantities(inner, *scene, Quantity::OfLink, {.item = item}, choose);
            return;
        }
        const auto body = int(item.index);
        fillWithQuantities(inner, *scene, Quantity::OfBody, {body}, choose);
        if (const std::vector<Item> sources = sourcesOn(*results, body); !sources.empty()) {
            fillWithItems(*inner.addMenu(qSay("Force from")), scene, sources, [=](QMenu& last, Item source) {
                fillWithQuantities(last, *scene, Quantity::OfForceOnBody, {body, source}, choose);
            });
        }
    });
    fillWithQuantities(*menu.addMenu(qSay("Whole scene")), *scene, Quantity::OfScene, {}, choose);
}

/// The first curve's quantity, for the bodies that the chart lacks.
std::vector<std::string> sameOfOthers(const Scene& scene, const Chart& chart) {
    const Reading first = chart.y.empty() || !chart.x.empty() ? Reading() : Series(scene, chart.y.front()).reading;
    std::vector<std::string> others;
    const bool isOfBody = first.quantity != nullptr && first.quantity->owner == Quantity::OfBody;
    for (int body = 0; isOfBody && body < std::ssize(scene.bodies) && others.size() < mostShortcuts; ++body) {
        const std::string formula = formulaOf(scene, body, first.quantity->id);
        if (!scene.bodies[body].fixed && std::ranges::count(chart.y, formula) == 0) {
            others.push_back(formula);
        }
    }
    return others;
}

} // namespace

ChartEditing::ChartEditing(Document& document, ChartPanel& panel) : m_document(document), m_panel(panel) {
    connect(&panel, &ChartPanel::moreRequested, this, &ChartEditing::offerMore);
    connect(&panel, &ChartPanel::settingsRequested, this,
            [this](std::size_t chart, QWidget* button) { openSettings(chart, button); });
    connect(&panel, &ChartPanel::valueChosen, this, &ChartEditing::chooseValue);
}

void ChartEditing::offerMore(std::size_t chart, QWidget* button) {
    const std::shared_ptr<const Results> results = m_panel.source().results;
    auto* menu = new QMenu(button);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (results) {
        offerCurves(*menu, chart);
    }
    const bool hasCurves = !asFormulas(chart).y.empty();
    menu->addAction(qSay("A formula…"), this, [=, this] {
        change(chart, qSay("Change a chart's curves"), [](Scene& /*scene*/, std::size_t /*place*/) {});
        openSettings(chart, button, "y");
    });
    if (results && hasCurves) {
        menu->addSeparator();
        const ChooseFormula choose = [this, chart](const std::string& formula) {
            change(chart, qSay("Change a chart's axis"), [&](Scene& scene, std::size_t place) {
                Chart& changed = scene.view.charts[place];
                changed.x = formula;
                changed.sweep = {};
                changed.xAxis = {};
            });
        };
        QMenu* against = menu->addMenu(qSay("Against"));
        against->addAction(qSay("Time"), this, [choose] { choose({}); });
        fillWithReadings(*against, results, choose);
        offerSweeps(*menu, chart);
        emit offering(*menu, chart);
    }
    menu->popup(popupPosition(*button, menu->sizeHint()));
}

void ChartEditing::offerCurves(QMenu& menu, std::size_t chart) {
    const Scene& scene = m_document.scene();
    const Chart shown = asFormulas(chart);
    const ChooseFormula toggle = [this, chart](const std::string& formula) {
        change(chart, qSay("Change a chart's curves"), [&](Scene& edited, std::size_t place) {
            Chart& changed = edited.view.charts[place];
            changed.id.clear();
            if (const auto own = std::ranges::find(changed.y, formula); own == changed.y.end()) {
                changed.y.push_back(formula);
            } else if (changed.y.size() > 1) {
                changed.removeCurve(own - changed.y.begin());
            }
        });
    };
    for (const bool isShown : {true, false}) {
        for (const Series& series : seriesOf(scene, isShown ? shown.y : sameOfOthers(scene, shown))) {
            const auto choose = [toggle, formula = series.formula] { toggle(formula); };
            checkable(menu.addAction(buttonText(fromUtf8(series.title)), this, choose), isShown);
        }
    }
    menu.addSeparator();
    fillWithReadings(menu, m_panel.source().results, toggle);
}

void ChartEditing::offerSweeps(QMenu& menu, std::size_t chart) {
    const std::shared_ptr<const Scene> scene = m_document.snapshot();
    const auto add = [this, scene, chart](QMenu& to, const Target& target, const QString& text) {
        to.addAction(buttonText(text), this, [=, this] {
            change(chart, qSay("Sweep"), [&](Scene& edited, std::size_t place) {
                if (std::ranges::count(namedParts, target.item.part) > 0) {
                    ensureName(edited, target.item);
                }
                beginSweep(edited, place, pathOf(edited, target));
            });
        });
    };
    for (const Slider& slider : std::span(scene->sliders).first(std::min(scene->sliders.size(), mostShortcuts))) {
        const Target target = resolvePath(*scene, slider.path);
        add(menu, target, qSay("Sweep {label}", slider.label.empty() ? labelOf(*scene, target) : slider.label));
    }
    const ChartSource& source = m_panel.source();
    if (source.body >= 0 && !scene->forces.empty() && !scene->sliders.empty()) {
        // A velocity rises through zero once a period, wherever the middle of the swing is.
        const std::string velocity = formulaOf(source.results->scene, source.body,
                                               phasePlaneOf(source.results->lanes.front(), source.body).second);
        QMenu* periods = menu.addMenu(qSay("Period against"));
        for (const Slider& slider : scene->sliders) {
            const std::string label =
                slider.label.empty() ? labelOf(*scene, resolvePath(*scene, slider.path)) : slider.label;
            periods->addAction(buttonText(fromUtf8(label)), this, [=, this] {
                change(chart, qSay("Sweep"), [&](Scene& edited, std::size_t place) {
                    beginSweepOfPeriod(edited, place, slider.path, velocity);
                });
            });
        }
    }
    QMenu* others = menu.addMenu(qSay("Sweep"));
    for (const SceneParameter& parameter : scene->parameters) {
        add(*others, resolvePath(*scene, parameter.name), fromUtf8(parameter.name));
    }
    fillWithItems(*others, scene, itemsOf(*scene, namedParts), [scene, add](QMenu& inner, Item item) {
        for (const Parameter* parameter : parametersOf(*scene, item)) {
            for (const int component : parameter->kind == Kind::Vector ? std::vector{0, 1} : std::vector{-1}) {
                if (const Target target{item, parameter, component}; canSlide(*scene, target)) {
                    const char* part = component < 0 ? "" : component == 0 ? " x" : " y";
                    add(inner, target, qSay(parameter->label) + part);
                }
            }
        }
    });
}

void ChartEditing::openSettings(std::size_t chart, QWidget* button, const QString& key) {
    Item item{Part::Chart};
    apply(qSay("Choose the charts"), [&](Scene& scene) { item.index = placeIn(scene, chart); });
    if (item.index < m_document.scene().view.charts.size()) {
        // Over the stage, so that the chart stays in sight.
        const auto place = [this, card = button->parentWidget()](QSize size) {
            const QRect screen = card->screen()->availableGeometry();
            return QPoint(std::max(screen.left(), m_panel.mapToGlobal(QPoint()).x() - size.width() - 4),
                          std::min(card->mapToGlobal(QPoint()).y(), screen.bottom() - size.height()));
        };
        auto* popup =
            new ItemPopup(m_document, item, qSay("Settings of chart {chart}", chart + 1), place, m_panel.window());
        popup->show();
        if (!key.isEmpty()) {
            popup->form().focusField(key);
        }
    }
}

void ChartEditing::makeSection(bool periodic) {
    const ChartSource& source = m_panel.source();
    const bool isEquation = m_document.scene().isEquation();
    if (!source.results || (source.body < 0 && !isEquation)) {
        emit refused(qSay("A section needs a body that moves."));
        return;
    }

    apply(qSay("Add a Poincaré section"), [&](Scene& scene) {
        const Chart section = isEquation
                                  ? sectionChart(scene, {}, {}, periodic)
                                  : sectionChart(scene, source.results->scene.bodies[source.body].name,
                                                 phasePlaneOf(source.results->lanes.front(), source.body), periodic);
        scene.view.charts[placeIn(scene, m_panel.charts().size() - 1)] = section;
    });
}

void ChartEditing::chooseValue(const std::string& path, double value) {
    apply(qSay("Change {label}", buttonText(fromUtf8(path))), [&](Scene& scene) { setPath(scene, path, value); });
}

Chart ChartEditing::asFormulas(std::size_t chart) const {
    Chart shown = m_panel.charts().at(chart);
    const Chart formulas = m_panel.figures().at(chart).formulas;
    if (shown.y.empty() && !formulas.y.empty()) {
        shown.id.clear();
        shown.y = formulas.y;
        shown.x = formulas.x;
        shown.yAxis.scale = shown.yAxis.scale == ChartAxis().scale ? formulas.yAxis.scale : shown.yAxis.scale;
    }
    return shown;
}

std::size_t ChartEditing::placeIn(Scene& scene, std::size_t chart) const {
    std::vector<Chart>& listed = scene.view.charts;
    const std::vector<Chart>& shown = m_panel.charts();
    auto next = listed.begin();
    for (std::size_t i = 0; i <= chart; ++i, ++next) {
        next = std::find(next, listed.end(), shown[i]);
        if (next == listed.end()) {
            listed.insert(listed.end(), shown.begin(), shown.end());
            return listed.size() - shown.size() + chart;
        }
    }
    return std::size_t(next - listed.begin()) - 1;
}

void ChartEditing::change(std::size_t chart, const QString& undoText,
                          const std::function<void(Scene&, std::size_t)>& edit) {
    if (chart < m_panel.charts().size()) {
        apply(undoText, [&](Scene& scene) {
            const std::size_t place = placeIn(scene, chart);
            scene.view.charts[place] = asFormulas(chart);
            edit(scene, place);
        });
    }
}

void ChartEditing::apply(const QString& undoText, const std::function<void(Scene&)>& edit) {
    if (const Refusal refusal = m_document.edit(undoText, edit)) {
        emit refused(*refusal);
    }
}

} // namespace impetus::ui
