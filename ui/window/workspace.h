#pragma once

#include "ui/editor/editor.h"
#include "ui/insight/insight.h"

#include <QAction>
#include <QWidget>

class QLabel;
class QSplitter;
class QStackedLayout;
class QToolButton;

namespace impetus::ui {

class Banner;
class ChartPanel;
class ChartView;
class DataPanel;
class Exporter;
class ForceSwitches;
class HomeworkPanel;
class LaneBar;
class LessonBrowser;
class NotesView;
class Playback;
class SliderPanel;
class LaneAdvice;
class Transport;

/// Everything in the window under the menu bar, laid out and fed from one document and its playback.
class Workspace : public QWidget {
public:
    Workspace(Document& document, Playback& playback, QWidget* parent = nullptr);
    ~Workspace() override;

    /// Leaves only the question, the stage, the charts, the sliders and the time.
    void setPresenting(bool presenting);
    void setTheme(const Theme& theme);
    /// For whatever would be pointless with no charts or sliders to see, such as playing.
    void showResultsWhileEditing();

    StageView* const stage;
    ChartPanel* const charts;
    Exporter* const exporter;
    LaneBar* const lanes;
    Transport* const transport;
    LessonBrowser* const browser;
    /// Floats over the stage, for what comes and goes.
    Banner* const messages;
    /// Stays at the top until it is answered.
    Banner* const offers;
    DataPanel* const measured;
    HomeworkPanel* const homework;
    Editor editor;
    Insight insight;

    QAction exportAction;

    // Each is checked while its part of the window is shown.
    QAction browseAction;
    QAction explainAction;
    QAction dataAction;
    QAction homeworkAction;
    QAction numericsAction;
    QAction editAction;
    /// While editing, the charts and the sliders otherwise give their room to the stage.
    QAction chartsAction;
    QAction presentAction;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void nameActions();
    QWidget* buildLessonPage();
    QLayout* buildHeader();
    QLayout* buildMiddle();
    void connectPlayback();
    void connectControls();
    void connectModes();
    void connectData();
    void connectHomework();
    /// Until a task is answered, nothing moves.
    bool isAwaitingAnswer() const;
    void describeStage();
    void showScene();
    void showNumerics(bool shown);
    void showResults();
    void shareRoom();
    void fitNotes();
    void orderTabs();

    Document& m_document;
    Playback& m_playback;
    SliderPanel* m_sliders;
    LaneAdvice* m_advice;
    ForceSwitches* m_switches;
    NotesView* m_notes;
    /// In place of the charts, during homework.
    ChartView* m_taskChart;
    QLabel* m_title;
    QLabel* m_question;
    QStackedLayout* m_pages;
    QSplitter* m_splitter;
    QWidget* m_notesCard = nullptr;
    QWidget* m_laneRow = nullptr;
    QWidget* m_sliderRow = nullptr;
    std::size_t m_controlCount = 0;
    std::size_t m_bodyCount = 0;
    std::vector<QWidget*> m_hiddenWhenPresenting;
    QToolButton* m_stopPresenting = nullptr;
    QToolButton* m_numerics = nullptr;
    QToolButton* m_chartsButton = nullptr;
    QToolButton* m_homeworkButton = nullptr;
};

} // namespace impetus::ui
