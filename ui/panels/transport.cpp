#include "ui/panels/transport.h"

#include "core/view/controls/control_words.h"
#include "ui/forms/buttons.h"
#include "ui/panels/marked_slider.h"
#include "ui/playback/playback.h"

#include <QActionGroup>
#include <QApplication>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QProgressBar>

namespace impetus::ui {
namespace {

/// No two closer than a pixel or so, however many events there are.
void addEventMarks(std::vector<MarkedSlider::Mark>& marks, const Recording& recording, std::size_t lane,
                   double duration) {
    const auto& events = recording.events();
    for (auto event = events.begin(); event != events.end();) {
        marks.push_back({.kind = MarkedSlider::Mark::Event, .at = event->time / duration, .lane = lane});
        event = std::ranges::upper_bound(event, events.end(), event->time + duration / 250, {}, &Event::time);
    }
}

} // namespace

Transport::Transport(Playback& playback, QWidget* parent)
    : QWidget(parent), m_playback(playback), m_menu(new QMenu(qSay("&Play"), this)),
      m_speed(dropButton(qSay("Playback speed"))), m_timeBar(new MarkedSlider), m_time(plainLabel()) {
    Clock& clock = playback.clock();
    m_play = addCommand(qSay("&Play"), Qt::Key_Space, [&clock] { clock.toggle(); });
    m_play->setAutoRepeat(false);
    QAction* rewind = addCommand(qSay("&Rewind"), Qt::Key_Home, [&playback] { playback.rewind(); });
    QAction* back = addCommand(qSay("Step &back"), Qt::Key_Left, [&playback] { playback.step(-1); });
    QAction* forward = addCommand(qSay("Step &forward"), Qt::Key_Right, [&playback] { playback.step(1); });
    addCommand(qSay("Go to the en&d"), Qt::Key_End, [&clock] {
        clock.pause();
        clock.seek(clock.duration());
    });
    m_menu->addSeparator();
    addCommand(qSay("Pre&vious event"), Qt::CTRL | Qt::Key_Left, [&playback] { playback.jumpToEvent(-1); });
    addCommand(qSay("&Next event"), Qt::CTRL | Qt::Key_Right, [&playback] { playback.jumpToEvent(1); });
    m_menu->addSeparator();
    buildSpeedMenu();
    // While presenting, the arrows belong to the clicker.
    back->setShortcuts({Qt::Key_Left, Qt::Key_Comma});
    forward->setShortcuts({Qt::Key_Right, Qt::Key_Period});
    rewind->setIcon(glyphIcon(Glyph::Rewind));
    back->setIcon(glyphIcon(Glyph::StepBack));
    forward->setIcon(glyphIcon(Glyph::StepForward));

    QHBoxLayout* row = rowIn(this, 4);
    for (QAction* action : {rewind, back, m_play, forward}) {
        QToolButton* button = actionButton(action, action == m_play ? "primary" : "flat");
        button->setFixedSize(action == m_play ? 46 : 32, 30);
        row->addWidget(button);
        action == m_play ? void(m_playButton = button) : m_extras.push_back(button);
    }
    row->addSpacing(6);
    row->addWidget(m_speed);
    row->addWidget(m_timeBar, 1);
    row->addWidget(buildProgress());
    row->addWidget(m_time);
    m_timeBar->setAccessibleName(qSay("Time"));
    m_time->setAlignment(Qt::AlignRight | Qt::AlignVCenter);

    connect(m_timeBar, &MarkedSlider::moved, this, [&clock](double fraction) {
        clock.pause();
        clock.seek(fraction * clock.duration());
    });
    connect(&clock, &Clock::timeChanged, this, &Transport::showTime);
    connect(&clock, &Clock::playingChanged, this, &Transport::showSettings);
    connect(&clock, &Clock::settingsChanged, this, &Transport::showSettings);
    connect(&playback, &Playback::resultsChanged, this, &Transport::showMarks);
    connect(&playback, &Playback::resultsChanged, this, &Transport::showTime);
    showSettings();
}

bool Transport::takeKey(const QKeyEvent& event) {
    const QKeySequence key(QKeyCombination(event.modifiers() & ~Qt::KeypadModifier, Qt::Key(event.key())));
    const QList<QAction*> commands = m_menu->actions();
    const auto command =
        std::ranges::find_if(commands, [&](const QAction* action) { return action->shortcuts().contains(key); });
    if (key.isEmpty() || command == commands.end()) {
        return false;
    }
    if (!event.isAutoRepeat() || (*command)->autoRepeat()) {
        (*command)->trigger();
    }
    return true;
}

void Transport::addForPresenting(const QList<QAction*>& actions) {
    for (QAction* action : actions) {
        QToolButton* button = m_forPresenting.emplace_back(actionButton(action));
        button->setFocusPolicy(Qt::NoFocus);
        button->setMinimumSize(72, 40);
        layout()->addWidget(button);
        button->setVisible(m_presenting);
    }
}

void Transport::setPresenting(bool presenting) {
    for (QWidget* button : m_forPresenting) {
        button->setVisible(presenting);
    }
    m_presenting = presenting;
    for (QWidget* widget : m_extras) {
        widget->setVisible(!presenting);
    }
    showMarks();
}

void Transport::setTheme(const Theme& theme) {
    m_timeBar->setTheme(theme);
    m_playButton->setFixedSize(QSize(46, 30) * theme.scale);
    m_playButton->setIconSize(QSize(16, 16) * theme.scale);
    showSettings();
}

QAction* Transport::addCommand(const QString& text, const QKeySequence& key, const std::function<void()>& command) {
    QAction* action = m_menu->addAction(text, this, command);
    action->setShortcut(key);
    action->setShortcutContext(Qt::WidgetShortcut);
    action->setIconVisibleInMenu(false);
    action->setToolTip(withKey(action->iconText(), key));
    return action;
}

void Transport::buildSpeedMenu() {
    Clock& clock = m_playback.clock();
    QMenu* speeds = m_menu->addMenu(qSay("&Speed"));
    auto* group = new QActionGroup(this);
    for (const double speed : playbackSpeeds) {
        const auto text = [&clock, speed] { return fromUtf8(speedText(speed * clock.pace())); };
        QAction* action = speeds->addAction(text(), this, [&clock, speed] { clock.setSpeed(speed); });
        connect(&clock, &Clock::settingsChanged, action, [action, text] { action->setText(text()); });
        group->addAction(checkable(action, speed == clock.speed()));
    }
    m_endless = checkable(m_menu->addAction(qSay("&Keep playing past the end"), &clock, &Clock::setEndless));
    auto* both = new QMenu(this);
    both->addActions(group->actions());
    both->addSeparator();
    both->addAction(m_endless);
    attachMenu(m_speed, both);
}

QWidget* Transport::buildProgress() {
    m_progressBox = new QWidget;
    m_progress = new QProgressBar;
    m_progress->setAccessibleName(qSay("Computing"));
    m_progress->setTextVisible(false);
    m_progress->setFixedSize(110, 6);
    m_cancel = new QToolButton;
    rowIn(m_progressBox, -1, {m_progress, m_cancel})->setContentsMargins(8, 0, 8, 0);
    m_progressBox->hide();

    const Runner& runner = m_playback.runner();
    m_patience.setSingleShot(true);
    m_patience.setInterval(400);
    connect(&m_patience, &QTimer::timeout, this, &Transport::showProgress);
    connect(&runner, &Runner::resultsChanged, this, &Transport::showProgress);
    connect(&runner, &Runner::busyChanged, this, [this](bool busy) {
        busy ? m_patience.start() : m_patience.stop();
        showProgress();
    });
    connect(m_cancel, &QToolButton::clicked, this,
            [this, &runner] { runner.isBusy() ? m_playback.cancel() : m_playback.resume(); });
    return m_progressBox;
}

void Transport::showTime() {
    const Clock& clock = m_playback.clock();
    const double duration = clock.duration();
    const std::string units = m_playback.results() ? m_playback.results()->scene.view.figure.units : std::string();
    const auto text = [&](double time) { return fromUtf8(clockText(units, time, duration)); };
    m_time->setFixedWidth(QFontMetrics(QApplication::font()).horizontalAdvance(text(duration)) + 8);
    m_time->setText(text(clock.time()));
    if (!m_timeBar->isSliderDown()) {
        m_timeBar->setFraction(duration > 0 ? clock.time() / duration : 0);
    }
}

void Transport::showSettings() {
    const Clock& clock = m_playback.clock();
    m_play->setText(clock.isPlaying() ? qSay("&Pause") : qSay("&Play"));
    m_play->setToolTip(withKey(m_play->iconText(), m_play->shortcut()));
    m_play->setIcon(glyphIcon(clock.isPlaying() ? Glyph::Pause : Glyph::Play, QPalette::HighlightedText));
    m_endless->setChecked(clock.isEndless());
    // The button runs right to left, to put its chevron last; the mark keeps its text in order.
    m_speed->setText(QChar(0x200E) + fromUtf8(speedText(clock.speed())) + QChar(0x200E));
    showTime();
    showMarks();
}

void Transport::showMarks() {
    const Results* results = m_playback.results().get();
    const double duration = m_playback.clock().duration();
    std::vector<MarkedSlider::Mark> marks;
    QStringList notes;
    for (std::size_t lane = 0; results != nullptr && lane < results->lanes.size(); ++lane) {
        const Recording& recording = *results->lanes[lane].recording;
        if (!m_presenting) {
            addEventMarks(marks, recording, lane, duration);
        }
        for (const Recording::Stretch& hit : recording.shortfalls()) {
            marks.push_back({MarkedSlider::Mark::Stretch, hit.from / duration, hit.to / duration, lane});
        }
        if (!recording.events().empty()) {
            notes << qSay("Ticks are impacts and other events: Ctrl+Left and Ctrl+Right jump between them.");
        }
        if (!recording.shortfalls().empty()) {
            notes << qSay("Where the bar is underlined, a step had no solution for its joints or contacts.");
        }
    }
    notes.removeDuplicates();
    m_timeBar->setToolTip(tipText(notes.join(u'\n')));
    m_timeBar->setAccessibleDescription(notes.join(u' '));
    m_timeBar->setMarks(std::move(marks), results != nullptr ? Palette(results->scene) : Palette());
    m_timeBar->setReady(results != nullptr ? results->readyTime() / duration : 0);
}

void Transport::showProgress() {
    const Runner& runner = m_playback.runner();
    const Results* newest = runner.results().get();
    const bool partial = newest != nullptr && !newest->complete;
    m_progress->setValue(partial ? qRound(100 * newest->progress()) : 0);
    m_cancel->setText(runner.isBusy() ? qSay("Cancel") : qSay("Resume"));
    m_progressBox->setVisible(runner.isBusy() ? !m_patience.isActive() : partial);
}

} // namespace impetus::ui
