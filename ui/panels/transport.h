#pragma once

#include "core/view/drawing/theme.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QMenu;
class QProgressBar;
class QToolButton;

namespace impetus::ui {

class MarkedSlider;
class Playback;

/// Play, step, speed and the time bar, with the progress of a long run.
class Transport : public QWidget {
public:
    explicit Transport(Playback& playback, QWidget* parent = nullptr);

    /// For the menu bar. Its keys are plain ones, so they act only through takeKey().
    QMenu* menu() const { return m_menu; }

    /// Offer it the keys that the focused widget has ignored. Returns whether the key was one of its own.
    bool takeKey(const QKeyEvent& event);
    /// Buttons at its end that show only while presenting, for a screen that is touched.
    void addForPresenting(const QList<QAction*>& actions);
    /// Takes away the single steps, and the marks that would tell what is to come.
    void setPresenting(bool presenting);
    void setTheme(const Theme& theme);

private:
    QAction* addCommand(const QString& text, const QKeySequence& key, const std::function<void()>& command);
    void buildSpeedMenu();
    QWidget* buildProgress();
    void showTime();
    void showSettings();
    void showMarks();
    void showProgress();

    Playback& m_playback;
    QMenu* m_menu;
    QAction* m_play = nullptr;
    QAction* m_endless = nullptr;
    QToolButton* m_speed;
    QToolButton* m_playButton = nullptr;
    std::vector<QWidget*> m_extras;
    std::vector<QToolButton*> m_forPresenting;
    bool m_presenting = false;
    MarkedSlider* m_timeBar;
    QLabel* m_time;
    QWidget* m_progressBox = nullptr;
    QProgressBar* m_progress = nullptr;
    QToolButton* m_cancel = nullptr;
    /// A quick run shows no progress.
    QTimer m_patience;
};

} // namespace impetus::ui
