#include "ui/panels/parameter_slider.h"

#include "core/scene/schema/key_formulas.h"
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
    if (name.size() > 17 && cut > 0) {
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
        const double value = SliderReading(m_document.scene(), m_slider).valueAt(fraction);
        if (const Refusal refusal = apply(value, m_track->isSliderDown())) {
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

void ParameterSlider::showWords(const SliderReading& reading) {
    const Scene& scene = m_document.scene();
    const Target target = resolvePath(scene, m_slider.path);
    const QString name = fromUtf8(reading.name);
    m_label->setText(
        onTwoLinesIfLong(fontMetrics().elidedText(name, Qt::ElideRight, 36 * fontMetrics().averageCharWidth())));
    const std::string formula = formulaAt(scene, target);
    m_label->setToolTip(
        tipText(name + u'\n' + fromUtf8(formula.empty() ? std::string(target.parameter->help) : "= " + formula)));
    m_unit->setText(fromUtf8(reading.unit));
    m_track->setAccessibleName(name);
    m_field->setAccessibleName(qSay("{label}, typed", name));
    m_field->setInDegrees(reading.shownPerUnit != 1);
    if (target.item.part != Part::Lane) {
        std::vector<MarkedSlider::Mark> marks;
        for (const OwnValue& lane : reading.own) {
            const double at = fractionOf(m_slider, std::get<double>(lane.value));
            marks.push_back({.at = std::clamp(at, 0.0, 1.0), .lane = lane.lane});
        }
        m_track->setMarks(std::move(marks), Palette(scene));
        m_track->setAccessibleDescription(ownValuesCaption(scene, target));
        setToolTip(tipText(m_track->accessibleDescription()));
    }
}

void ParameterSlider::showValue() {
    const SliderReading reading(m_document.scene(), m_slider);
    showWords(reading);
    m_track->setEnabled(!reading.isIdle);
    m_field->setEnabled(!reading.isIdle);
    m_field->setValue(reading.value);
    if (reading.value && !m_track->isSliderDown()) {
        m_track->setFraction(fractionOf(m_slider, *reading.value));
    }
}

Refusal ParameterSlider::apply(const Value& value, bool dragging) {
    const auto set = [&](Scene& scene) { setPath(scene, m_slider.path, value); };
    return m_document.edit(qSay("Change {label}", buttonText(m_track->accessibleName())), set,
                           dragging ? "slider " + fromUtf8(m_slider.path) : QString());
}

} // namespace impetus::ui
