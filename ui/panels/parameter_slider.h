#pragma once

#include "core/scene/schema/paths.h"
#include "core/view/controls/slider_reading.h"
#include "ui/document/document.h"
#include "ui/panels/marked_slider.h"

class QLabel;

namespace impetus::ui {

class NumberField;

/// One of a scene's sliders: its label, its track, and a field for typing any value, also one off the track.
class ParameterSlider : public QWidget {
    Q_OBJECT

public:
    ParameterSlider(Document& document, Slider slider, QWidget* parent = nullptr);

    const Slider& definition() const { return m_slider; }
    MarkedSlider& track() const { return *m_track; }
    void showValue();

signals:
    /// A drag went where the scene cannot follow.
    void refused(const QString& reason);

private:
    void showWords(const SliderReading& reading);
    Refusal apply(const Value& value, bool dragging);

    Document& m_document;
    Slider m_slider;
    QLabel* m_label;
    MarkedSlider* m_track;
    NumberField* m_field;
    QLabel* m_unit;
};

} // namespace impetus::ui
