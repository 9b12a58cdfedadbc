#pragma once

#include <QTimer>
#include <QWidget>

class QLabel;
class QSlider;
class QToolButton;

namespace impetus::ui {

/// Goes through the iterations of a game engine's step: by hand, or played one at a time.
class IterationBar : public QWidget {
    Q_OBJECT

public:
    IterationBar();

    /// One that was at the last stays at the last. It emits nothing, and hides unless there are some.
    void setCount(std::size_t count);
    std::size_t shown() const;
    void setName(const QString& name);

signals:
    void moved();

private:
    void setPlaying(bool playing);

    QToolButton* m_play;
    QSlider* m_slider;
    QLabel* m_name;
    QTimer m_timer;
};

} // namespace impetus::ui
