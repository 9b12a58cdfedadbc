#include "core/base/limits.h"
#include "core/view/figures/chart_catalogue.h"
#include "ui/forms/buttons.h"
#include "ui/forms/form.h"
#include "ui/forms/value_field.h"

#include <QToolButton>

namespace impetus::ui {

namespace {

/// One past the last adds a curve, and an empty formula removes one.
void setCurve(Chart& chart, std::size_t index, const std::string& formula, bool isEquation) {
    chart.y.resize(std::max(chart.y.size(), index + 1));
    chart.y[index] = formula;
    if (formula.empty()) {
        chart.removeCurve(index);
    }
    if (!chart.y.empty()) {
        chart.id.clear();
    } else if (chart.id.empty()) {
        chart = {isEquation ? "unknowns" : "speed"};
    }
}

void addCurveRow(Form& form, std::size_t chart, std::size_t index) {
    static const Parameter key{.key = "y", .kind = Kind::Formula};
    const std::size_t count = form.scene().view.charts[chart].y.size();
    const QString label = index < count ? qSay("Curve {curve}", index + 1)
                          : count > 0   ? qSay("Add a curve")
                                        : qSay("Or a formula");
    const auto commit = [&form, chart, index](const Value& value) {
        return form.edit(
            [&](Scene& scene) {
                setCurve(scene.view.charts[chart], index, std::get<std::string>(value), scene.isEquation());
            },
            qSay("Change a chart's curves"));
    };
    ValueField* field = makeValueField(key.kind, {key, label, commit, {{&form.document(), {Part::Chart, chart}, "y"}}});
    QToolButton* remove =
        index < count && count > 1 ? glyphButton(Glyph::Cross, qSay("Remove curve {curve}", index + 1)) : nullptr;
    form.addField(
        {.label = label, .help = qSay("A formula, such as ball.vx or ball.kinetic/total_energy"), .button = remove},
        field);
    if (remove != nullptr) {
        QObject::connect(remove, &QToolButton::clicked, &form, [commit] { commit(std::string()); });
    }
    form.onRefresh([&form, field, chart, index] {
        const std::vector<std::string>& y = form.scene().view.charts[chart].y;
        field->display(form.scene(), index < y.size() ? y[index] : "", {});
    });
}

void addNameRow(Form& form, std::size_t chart, std::size_t index) {
    static const Parameter key{.key = "names", .kind = Kind::Text};
    const QString label = qSay("Name {curve}", index + 1);
    const auto commit = [&form, chart, index](const Value& value) {
        return form.edit([&](Scene& scene) { scene.view.charts[chart].setName(index, std::get<std::string>(value)); },
                         qSay("Name a curve"));
    };
    ValueField* field = makeValueField(key.kind, {key, label, commit});
    form.addField({.label = label, .help = qSay("What the curve is called. Mathematics goes between $ signs.")}, field);
    form.onRefresh([&form, field, chart, index] {
        field->display(form.scene(), form.scene().view.charts[chart].nameOf(index), {});
    });
}

void addKindRow(Form& form, std::size_t chart) {
    auto* combo = new FormCombo;
    QStringList names;
    Words ids;
    for (const ChartKind& kind : charts()) {
        if (kind.suits(form.scene())) {
            names << qSay(kind.name);
            ids.emplace_back(kind.id);
        }
    }
    combo->setEntries(names);
    combo->setAccessibleName(qSay("Chart"));
    form.addRow({.label = combo->accessibleName(), .help = qSay("One of the ready-made charts"), .field = combo});
    form.onRefresh([&form, combo, chart, ids] {
        combo->setCurrentIndex(int(std::ranges::find(ids, form.scene().view.charts[chart].id) - ids.begin()));
    });
    QObject::connect(combo, &QComboBox::activated, &form, [&form, chart, ids](int row) {
        form.edit([&](Scene& scene) { scene.view.charts[chart] = {ids[row]}; }, qSay("Choose a chart"));
    });
}

} // namespace

void addChartRows(Form& form, std::size_t chart) {
    const std::size_t count = form.scene().view.charts[chart].y.size();
    if (count == 0) {
        addKindRow(form, chart);
    }
    for (std::size_t i = 0; i < std::min(count + 1, limits::series); ++i) {
        addCurveRow(form, chart, i);
        if (i < count) {
            addNameRow(form, chart, i);
        }
    }
}

} // namespace impetus::ui
