#include "ui/charts/chart_panel.h"
#include "ui/charts/chart_view.h"
#include "ui/forms/buttons.h"
#include "ui/homework/homework_panel.h"
#include "ui/measured/data_panel.h"
#include "ui/panels/banner.h"
#include "ui/panels/force_switches.h"
#include "ui/panels/lane_advice.h"
#include "ui/panels/lane_bar.h"
#include "ui/panels/notes_view.h"
#include "ui/panels/slider_panel.h"
#include "ui/panels/transport.h"
#include "ui/stage/stage.h"
#include "ui/theme/style.h"
#include "ui/window/layouts.h"
#include "ui/window/workspace.h"

#include <QBoxLayout>
#include <QSplitter>
#include <QStackedLayout>

// Where the workspace's parts stand, and which of them show. workspace.cpp wires them together.
namespace impetus::ui {

void Workspace::nameActions() {
    const auto name = [](QAction& action, const QString& text, const QString& brief, const QKeySequence& key) {
        action.setText(text);
        action.setToolTip(withKey(action.iconText(), key));
        action.setIconText(brief);
        action.setShortcut(key);
        action.setCheckable(true);
    };
    name(browseAction, qSay("&Browse the lessons"), qSay("Lesson"), Qt::CTRL | Qt::Key_L);
    name(explainAction, qSay("Show the e&xplanation"), qSay("Explain"), Qt::Key_F2);
    name(numericsAction, qSay("Show the &numerics"), qSay("Numerics"), Qt::Key_F6);
    name(dataAction, qSay("&Measured data and its fit"), qSay("Data"), Qt::Key_F7);
    name(homeworkAction, qSay("&Homework"), qSay("Homework"), Qt::Key_F8);
    name(editAction, qSay("&Edit the scene"), qSay("Edit"), Qt::CTRL | Qt::Key_E);
    name(chartsAction, qSay("Charts and sliders while editing"), qSay("Charts"), {});
    name(exportAction, qSay("&Export…"), qSay("Export"), {});
    exportAction.setCheckable(false);
    name(presentAction, qSay("&Present on the full screen"), qSay("Present"), Qt::Key_F5);
}

QWidget* Workspace::buildLessonPage() {
    m_laneRow = new QWidget;
    m_numerics = actionButton(&numericsAction);
    m_numerics->setMinimumHeight(28);
    rowIn(m_laneRow, -1, {lanes, m_advice, m_switches, m_numerics})->setStretchFactor(lanes, 1);

    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    column->setSpacing(6);
    column->addLayout(buildHeader());
    column->addWidget(editor.toolBar());
    column->addLayout(buildMiddle(), 1);
    column->addWidget(m_laneRow);
    // The panel hides itself when it has no sliders.
    m_sliderRow = new QWidget;
    rowIn(m_sliderRow, 0, {m_sliders});
    column->addWidget(m_sliderRow);
    column->addWidget(transport);
    QSizePolicy keepsRoom = transport->sizePolicy();
    keepsRoom.setRetainSizeWhenHidden(true);
    transport->setSizePolicy(keepsRoom);
    return page;
}

QLayout* Workspace::buildHeader() {
    QToolButton* lesson = dropButton(browseAction.iconText());
    lesson->setToolTip(browseAction.toolTip());
    connect(lesson, &QToolButton::clicked, &browseAction, &QAction::trigger);

    auto* words = new QVBoxLayout;
    words->setContentsMargins(6, 0, 6, 0);
    words->setSpacing(0);
    for (QLabel* label : {m_title, m_question}) {
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        label->setWordWrap(true);
        words->addWidget(label);
    }

    auto* row = new QHBoxLayout;
    row->addWidget(lesson);
    row->addLayout(words, 1);
    m_chartsButton = actionButton(&chartsAction);
    m_chartsButton->setMinimumSize(64, 30);
    row->addWidget(m_chartsButton);
    m_homeworkButton = actionButton(&homeworkAction);
    m_homeworkButton->setMinimumSize(64, 30);
    row->addWidget(m_homeworkButton);
    m_hiddenWhenPresenting = {lesson};
    for (QToolButton* button : {actionButton(&explainAction), actionButton(&dataAction), actionButton(&editAction),
                                actionButton(&exportAction), actionButton(&presentAction)}) {
        row->addWidget(button);
        m_hiddenWhenPresenting.push_back(button);
        button->setMinimumSize(64, 30);
    }
    lesson->setMinimumHeight(30);

    // For a touch screen, or a teacher who has only the mouse.
    m_stopPresenting = glyphButton(Glyph::Cross, qSay("Stop presenting"));
    connect(m_stopPresenting, &QToolButton::clicked, &presentAction, &QAction::trigger);
    row->addWidget(m_stopPresenting);
    return row;
}

QLayout* Workspace::buildMiddle() {
    // Over the stage alone, so that no message covers an axis.
    messages->setObjectName("floating");
    auto* overStage = new QVBoxLayout(stage);
    overStage->addWidget(messages, 0, Qt::AlignBottom);
    overStage->setSizeConstraint(QLayout::SetNoConstraint);

    m_splitter->setChildrenCollapsible(false);
    m_splitter->setHandleWidth(8);
    m_splitter->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    for (QWidget* card : {cardOf({stage}), cardOf({charts, insight.panel(), m_taskChart})}) {
        card->setMinimumWidth(160);
        m_splitter->addWidget(card);
    }
    m_notesCard = cardOf({m_notes});
    m_notesCard->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    m_notesCard->hide();

    auto* row = new QHBoxLayout;
    row->setSpacing(8);
    row->addWidget(m_splitter, 1);
    row->addWidget(m_notesCard);
    row->addWidget(measured);
    measured->hide();
    row->addWidget(homework);
    homework->hide();
    row->addWidget(editor.inspector());
    return row;
}

void Workspace::shareRoom() {
    const bool isBuilding = editAction.isChecked() && !m_document.scene().isEquation();
    const bool showsResults = !isBuilding || chartsAction.isChecked() || insight.isOpen();
    m_chartsButton->setVisible(isBuilding);
    m_splitter->widget(1)->setVisible(showsResults && !isAwaitingAnswer());
    const bool isAtHomework = homeworkAction.isChecked();
    charts->setVisible(!insight.isOpen() && !isAtHomework);
    m_taskChart->setVisible(isAtHomework);
    m_laneRow->setVisible(editAction.isEnabled() && !isAtHomework);
    m_sliderRow->setVisible(showsResults && !isAtHomework);
    transport->setVisible(!isAwaitingAnswer());
    m_title->setVisible(!editAction.isChecked() && editAction.isEnabled());
    restyle(*m_question, "role", editAction.isChecked() ? "strong" : "question");
    m_pages->widget(0)->layout()->setSpacing(editAction.isChecked() ? 2 : 6);
    // Far more than any screen has, so that the splitter keeps only their ratios.
    const int besideCharts = explainAction.isChecked() ? 60'000 : dataAction.isChecked() ? 26'000 : 52'000;
    const int stageShare = insight.isOpen() ? 40'000 : isBuilding ? 72'000 : besideCharts;
    m_splitter->setSizes({stageShare, 50'000});
}

/// The explanation takes no more width than its text needs.
void Workspace::fitNotes() {
    if (explainAction.isChecked()) {
        const QMargins frame = m_notesCard->layout()->contentsMargins() + 1;
        const QSize most = QSize(width() * 32 / 100, m_splitter->height()).shrunkBy(frame);
        m_notesCard->setFixedWidth(m_notes->narrowestWithin(most) + frame.left() + frame.right());
    }
}

void Workspace::resizeEvent(QResizeEvent* /*event*/) {
    fitNotes();
}

void Workspace::orderTabs() {
    setTabOrderOf({m_laneRow, m_sliders, transport});
}

} // namespace impetus::ui
