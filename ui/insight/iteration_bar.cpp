#include "ui/insight/iteration_bar.h"

#include "ui/forms/buttons.h"
#include "ui/theme/plain_text.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QSlider>
#include <QToolButton>

namespace impetus::ui {

IterationBar::IterationBar()
    : m_play(glyphButton(Glyph::Play, qSay("Play the iterations"), "")), m_slider(new QSlider(Qt::Horizontal)),
      m_name(plainLabel()) {
    m_play->setCheckable(true);
    m_slider->setAccessibleName(qSay("Iteration"));
    m_slider->setRange(0, 0);
    m_slider->setPageStep(1);
    m_name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QHBoxLayout* row = rowIn(this, 8, {m_play});
    row->addWidget(m_slider, 1);
    row->addWidget(m_name, 1);
    hide();

    connect(m_play, &QToolButton::toggled, this, &IterationBar::setPlaying);
    connect(m_slider, &QSlider::valueChanged, this, &IterationBar::moved);
    connect(&m_timer, &QTimer::timeout, this, [this] {
        m_slider->setValue(m_slider->value() + 1);
        m_play->setChecked(m_slider->value() < m_slider->maximum());
    });
}

void IterationBar::setCount(std::size_t count) {
    setVisible(count > 0);
    if (count == 0) {
        m_play->setChecked(false);
        return;
    }
    const QSignalBlocker blocker(m_slider);
    const bool wasAtEnd = m_slider->value() == m_slider->maximum();
    m_slider->setMaximum(static_cast<int>(count) - 1);
    m_slider->setValue(wasAtEnd ? m_slider->maximum() : m_slider->value());
}

std::size_t IterationBar::shown() const {
    return m_slider->value();
}

void IterationBar::setName(const QString& name) {
    m_name->setText(name);
    m_slider->setAccessibleDescription(name);
}

void IterationBar::setPlaying(bool playing) {
    m_play->setIcon(glyphIcon(playing ? Glyph::Pause : Glyph::Play));
    if (!playing) {
        m_timer.stop();
        return;
    }
    if (m_slider->value() == m_slider->maximum()) {
        m_slider->setValue(0);
    }
    // A few can be read one by one, and many must not take minutes.
    m_timer.start(std::clamp(8000 / (m_slider->maximum() + 1), 100, 900));
}

} // namespace impetus::ui
