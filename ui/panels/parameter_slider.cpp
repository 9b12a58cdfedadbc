#include "ui/panels/parameter_slider.h"

#include "core/scene/schema/key_formulas.h"
#include "core/scene/schema/phrases.h"
#include "core/view/drawing/typeset.h"
#include "ui/forms/buttons.h"
#include "ui/forms/captions.h"
#include "ui/forms/number_field.h"

namespace impetus::ui {

namespace {

/// So that three sliders fit abreast on a small screen.
QString onTwoLinesIfLong(QString name) {
    const qsizetype middle = name.size() / 2;
    const qsizetype before = name.lastIndexOf(u' ', middle);
    const qsizetype after = name.indexOf(u' ', middle);
    const qsizetype cut = after < 0 || (before > 0 && middle - before < after - middle) ? before : after;
    if (name.size() > 18 && cut > 0) {
        name[cut] = u'\n';
    }
    return name;
}

} // namespace

ParameterSlider::ParameterSlider(Document& document, Slider slider, QWidget* parent)
    : QWidget(parent), m_document(document), m_slider(std::move(slider)), m_label(plainLabel()),
      m_track(new MarkedSlider), m_field(new NumberField), m_unit(plainLabel({}, "muted")) {
    const Target target = resolvePath(document.scene(), m_slider.path);
    m_label->setMinimumWidth(40); // Long names give way before the window does.
    m_field->setDigits(4);
    m_field->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);

    rowIn(this, 5, {m_label, m_track, m_field, m_unit})->setStretchFactor(m_track, 1);

    m_field->setCommit([this](double value) { return apply(value, false); });
    if (keepsFormulas(target.item.part)) {
        m_field->setFormulaCommit({&document, target.item, std::string(target.parameter->key)},
                                  [this](const std::string& text) { return apply(text, false); });
    }
    connect(m_field, &QLineEdit::returnPressed, this, [this] {
        if (m_field->underMouse()) {
            m_field->clearFocus(); // The keys go back to playback, but Tab users keep their place.
        }
    });
    connect(m_track, &MarkedSlider::moved, this, [this](double fraction) {
        if (const Refusal refusal = apply(valueAt(fraction), m_track->isSliderDown())) {
            emit refused(*refusal);
            showValue();
        }
    });
    connect(m_track, &QSlider::sliderReleased, this, [this] {
        m_document.endMerge();
        showValue();
    });
    showValue();
}

double ParameterSlider::fractionOf(double value) const {
    if (m_slider.logarithmic) {
        return value > 0 ? std::log(value / m_slider.min) / std::log(m_slider.max / m_slider.min) : -1;
    }
    return (value - m_slider.min) / (m_slider.max - m_slider.min);
}

void ParameterSlider::showWords(const Target& target) {
    const Scene& scene = m_document.scene();
    const QString name =
        fromUtf8(spelledOut(m_slider.label.empty() ? labelOf(scene, target) : m_slider.label)).simplified();
    m_label->setText(
        onTwoLinesIfLong(fontMetrics().elidedText(name, Qt::ElideRight, 36 * fontMetrics().averageCharWidth())));
    const std::string formula = formulaAt(scene, target);
    m_label->setToolTip(
        tipText(name + u'\n' + fromUtf8(formula.empty() ? std::string(target.parameter->help) : "= " + formula)));
    m_shownPerUnit = std::get<double>(inEverydayUnit(scene, target, 1.0));
    m_unit->setText(fromUtf8(everydayUnit(scene, target)).trimmed());
    m_track->setAccessibleName(name);
    m_field->setAccessibleName(qSay("{label}, typed", name));
    m_field->setInDegrees(m_shownPerUnit != 1);
}

void ParameterSlider::showValue() {
    const Scene& scene = m_document.scene();
    const Target target = resolvePath(scene, m_slider.path);
    showWords(target);
    std::optional<double> value = numberAt(scene, m_slider.path);
    if (target.item.part != Part::Lane) {
        const std::vector<OwnValue> own = ownValues(scene, target);
        std::vector<MarkedSlider::Mark> marks;
        for (const OwnValue& lane : own) {
            if (const double* number = std::get_if<double>(&lane.value)) {
                marks.push_back({.at = std::clamp(fractionOf(*number), 0.0, 1.0), .lane = lane.lane});
            }
        }
        // If no lane follows the slider, the scene's value is in no run.
        const bool isIdle = marks.size() == scene.lanes.size();
        value = isIdle ? std::get<double>(own.front().value) : value;
        m_track->setMarks(std::move(marks), Palette(scene));
        m_track->setEnabled(!isIdle);
        m_field->setEnabled(!isIdle);
        m_track->setAccessibleDescription(ownValuesCaption(scene, target));
        setToolTip(tipText(m_track->accessibleDescription()));
    }
    m_field->setValue(value);
    if (value && !m_track->isSliderDown()) {
        m_track->setFraction(fractionOf(*value));
    }
}

/// Rounded to what a hand on the track can mean.
double ParameterSlider::valueAt(double fraction) const {
    const double span = m_slider.max - m_slider.min;
    if (fraction <= 0 || fraction >= 1) {
        return fraction <= 0 ? m_slider.min : m_slider.max;
    }
    double value = m_slider.min + fraction * span;
    if (m_slider.logarithmic) {
        value = m_slider.min * std::pow(m_slider.max / m_slider.min, fraction);
    }
    const double reach = m_slider.logarithmic ? value * std::log(m_slider.max / m_slider.min) : span;
    const double notch = std::pow(10, std::floor(std::log10(m_shownPerUnit * reach / 60)));
    const double rounded = QString::number(std::round(m_shownPerUnit * value / notch) * notch, 'g', 12).toDouble();
    return std::clamp(rounded / m_shownPerUnit + 0.0, m_slider.min, m_slider.max);
}

Refusal ParameterSlider::apply(const Value& value, bool dragging) {
    const auto set = [&](Scene& scene) { setPath(scene, m_slider.path, value); };
    return m_document.edit(qSay("Change {label}", buttonText(m_track->accessibleName())), set,
                           dragging ? "slider " + fromUtf8(m_slider.path) : QString());
}

} // namespace impetus::ui
