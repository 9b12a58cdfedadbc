#include "core/schema/validation.h"
#include "ui/charts/chart_catalogue.h"
#include "ui/forms/form.h"
#include "ui/forms/value_field.h"

namespace impetus {
namespace {

/// `choice` counts the catalogue's charts from 1. 0 is none.
void setChart(Scene& scene, std::size_t place, int choice) {
    std::vector<std::string> ids;
    for (const ChartKind* chart : chartsNamed(scene.view.charts)) {
        ids.emplace_back(chart->id);
    }
    ids.resize(limits::charts);
    ids[place] = choice > 0 ? charts()[choice - 1].id : std::string_view();
    std::erase(ids, std::string());
    scene.view.charts = ids;
}

} // namespace

void addChartRows(Form& form) {
    QStringList names{Form::tr("(none)")};
    for (const ChartKind& chart : charts()) {
        names.push_back(chart.name);
    }
    for (std::size_t place = 0; place < limits::charts; ++place) {
        auto* combo = new FormCombo;
        combo->setEntries(names);
        combo->setAccessibleName(Form::tr("Chart %1").arg(place + 1));
        form.addRow(
            {.label = combo->accessibleName(), .help = Form::tr("Shown when the lesson opens"), .field = combo});
        const auto show = [&form, combo, place] {
            const std::vector<const ChartKind*> shown = chartsNamed(form.scene().view.charts);
            combo->setCurrentIndex(place < shown.size() ? int(shown[place] - charts().data()) + 1 : 0);
        };
        form.onRefresh(show);
        QObject::connect(combo, &QComboBox::activated, &form, [&form, place, show](int choice) {
            form.edit([&](Scene& scene) { setChart(scene, place, choice); }, Form::tr("Choose a chart"));
            show();
        });
    }
}

} // namespace impetus
