#include "ui/panels/slider_panel.h"

#include "core/analysis/runs/stability.h"
#include "core/view/controls/slider_reading.h"
#include "ui/panels/parameter_slider.h"

#include <QGridLayout>

namespace impetus::ui {

SliderPanel::SliderPanel(Document& document, QWidget* parent) : QWidget(parent), m_document(document) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(26);
    grid->setVerticalSpacing(0);
    connect(&document, &Document::opened, this, [this] {
        m_built.reset();
        m_limits.clear();
        m_search.cancel();
    });
    connect(&document, &Document::sceneChanged, this, &SliderPanel::follow);
    follow();
}

void SliderPanel::markStableSteps(std::shared_ptr<const Results> results, double time) {
    if (!results || results->scene.view.physics || stepSlider() == nullptr) {
        return;
    }
    m_search.start([this, results = std::move(results), time](const StopToken&, const BackgroundJob::Progress&) {
        std::vector<Limit> limits;
        for (std::size_t i = 0; i < results->lanes.size(); ++i) {
            const auto step = stabilityAt(results->lanes[i], time).largestStep;
            if (step && std::isfinite(*step)) {
                const double ratio = results->scene.lanes.front().dt / results->scene.lanes[i].dt;
                limits.push_back({i, fromUtf8(results->lanes[i].label), *step, *step * ratio});
            }
        }
        return [this, limits] {
            m_limits = limits;
            showLimits();
        };
    });
}

void SliderPanel::setTheme(const Theme& theme) {
    m_theme = theme;
    for (ParameterSlider* row : m_rows) {
        row->track().setTheme(theme);
    }
}

void SliderPanel::follow() {
    const Scene& scene = m_document.scene();
    const std::vector<Slider> sliders = slidersOnShow(scene);
    // The range of the slider that is offered for the step must not follow the step.
    const bool offersStep = scene.sliders.empty() && !sliders.empty();
    if (!m_built || m_offersStep != offersStep || (!offersStep && m_built != sliders)) {
        m_offersStep = offersStep;
        rebuild();
    }
    for (ParameterSlider* row : m_rows) {
        row->showValue();
    }
}

void SliderPanel::rebuild() {
    for (ParameterSlider* row : std::exchange(m_rows, {})) {
        layout()->removeWidget(row);
        row->hide();
        row->deleteLater();
    }
    const std::vector<Slider> sliders = slidersOnShow(m_document.scene());
    m_built = sliders;
    auto* grid = static_cast<QGridLayout*>(layout());
    constexpr int mostColumns = 4;
    const int count = static_cast<int>(sliders.size());
    const int columns = count > 6 ? mostColumns : std::clamp(count == 4 ? 2 : count, 2, 3);
    for (int i = 0; i < count; ++i) {
        m_rows.push_back(new ParameterSlider(m_document, sliders[i]));
        m_rows.back()->track().setTheme(m_theme);
        grid->addWidget(m_rows.back(), i / columns, i % columns);
        connect(m_rows.back(), &ParameterSlider::refused, this, &SliderPanel::refused);
    }
    for (int column = 0; column < mostColumns; ++column) {
        grid->setColumnStretch(column, column < columns ? 1 : 0);
    }
    showLimits();
    emit rebuilt();
}

ParameterSlider* SliderPanel::stepSlider() const {
    const auto row = std::ranges::find_if(m_rows, [](const auto* slider) { return slider->definition().path == "dt"; });
    return row == m_rows.end() ? nullptr : *row;
}

void SliderPanel::showLimits() {
    ParameterSlider* slider = stepSlider();
    if (slider == nullptr) {
        return;
    }
    std::vector<MarkedSlider::Mark> marks;
    QStringList lines;
    for (const Limit& limit : m_limits) {
        if (const double at = fractionOf(slider->definition(), limit.onSlider); at >= 0 && at <= 1) {
            marks.push_back({.at = at, .lane = limit.lane});
        }
        lines << (limit.step > 0 ? qSay("{lane} is stable up to h = {step}.", limit.label,
                                        withUnit(m_document.scene(), shortNumber(limit.step, 4), "s"))
                                 : qSay("{lane} is stable at no step.", limit.label));
    }
    slider->track().setMarks(std::move(marks));
    slider->track().setToolTip(tipText(lines.join(u'\n')));
    slider->track().setAccessibleDescription(lines.join(u' '));
}

} // namespace impetus::ui
