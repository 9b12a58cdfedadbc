#include "ui/window/workspace.h"

#include "core/analysis/runs/physics_view.h"
#include "core/scene/methods/catalogue.h"
#include "core/view/drawing/typeset.h"
#include "ui/charts/chart_panel.h"
#include "ui/export/exporter.h"
#include "ui/forms/buttons.h"
#include "ui/measured/data_panel.h"
#include "ui/panels/banner.h"
#include "ui/panels/force_switches.h"
#include "ui/panels/lane_advice.h"
#include "ui/panels/lane_bar.h"
#include "ui/panels/notes_view.h"
#include "ui/panels/slider_panel.h"
#include "ui/panels/transport.h"
#include "ui/playback/playback.h"
#include "ui/stage/stage.h"
#include "ui/window/export_dialog.h"
#include "ui/window/layouts.h"
#include "ui/window/lesson_browser.h"

#include <QBoxLayout>
#include <QSplitter>
#include <QStackedLayout>

namespace impetus::ui {
namespace {

QString shortened(std::string_view text, qsizetype longest) {
    const QString line = fromUtf8(spelledOut(text)).simplified();
    return line.size() > longest ? line.left(longest) + u'…' : line;
}

std::size_t controlCountOf(const Scene& scene) {
    return scene.sliders.size() + scene.lanes.size();
}

} // namespace

Workspace::Workspace(Document& document, Playback& playback, QWidget* parent)
    : QWidget(parent), stage(new StageView), charts(new ChartPanel),
      exporter(new Exporter(
          document, *charts, [this] { return stage->options(); }, this)),
      lanes(new LaneBar(document)), transport(new Transport(playback)), browser(new LessonBrowser),
      messages(new Banner), offers(new Banner), measured(new DataPanel(document)),
      editor(document, *stage, playback.clock()), insight(document), m_document(document), m_playback(playback),
      m_sliders(new SliderPanel(document)), m_advice(new LaneAdvice(document)), m_switches(new ForceSwitches(document)),
      m_notes(new NotesView), m_title(plainLabel({}, "muted")), m_question(plainLabel({}, "question")),
      m_pages(new QStackedLayout), m_splitter(new QSplitter) {
    nameActions();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 4, 10, 6);
    column->addWidget(offers);
    column->addLayout(m_pages, 1);
    m_pages->addWidget(buildLessonPage());
    m_pages->addWidget(browser);
    connectPlayback();
    connectControls();
    connectModes();
    connectData();
    setPresenting(false);
    showScene();
    orderTabs();
}

Workspace::~Workspace() {
    // The children outlive the members that their signals lead to.
    for (const QObject* child : findChildren<QObject*>()) {
        child->disconnect(this);
    }
}

void Workspace::setPresenting(bool presenting) {
    if (presenting) {
        editAction.setChecked(false);
        browseAction.setChecked(false);
        insight.close();
    }
    editAction.setEnabled(!presenting);
    for (QWidget* widget : m_hiddenWhenPresenting) {
        widget->setVisible(!presenting);
    }
    m_stopPresenting->setVisible(presenting);
    shareRoom();
    transport->setPresenting(presenting);
    stage->setFocus();
}

void Workspace::showResultsWhileEditing() {
    chartsAction.setChecked(editAction.isChecked());
}

void Workspace::setTheme(const Theme& theme) {
    stage->setTheme(theme);
    charts->setTheme(theme);
    lanes->setTheme(theme);
    transport->setTheme(theme);
    browser->setTheme(Theme(theme.kind));
    insight.setTheme(theme);
    measured->setTheme(theme);
    m_sliders->setTheme(theme);
    m_notes->setTheme(theme);
    m_stopPresenting->setIconSize(QSize(16, 16) * theme.scale);
    fitNotes();
}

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
        words->addWidget(label);
    }
    m_question->setWordWrap(true);

    auto* row = new QHBoxLayout;
    row->addWidget(lesson);
    row->addLayout(words, 1);
    m_chartsButton = actionButton(&chartsAction);
    m_chartsButton->setMinimumSize(64, 30);
    row->addWidget(m_chartsButton);
    m_hiddenWhenPresenting = {lesson, m_laneRow};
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
    for (QWidget* card : {cardOf({stage}), cardOf({charts, insight.panel()})}) {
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
    row->addWidget(editor.inspector());
    return row;
}

void Workspace::connectPlayback() {
    Clock& clock = m_playback.clock();
    connect(&m_document, &Document::opened, this, [this] {
        m_playback.restart();
        charts->reset(m_document.scene());
        messages->hide();
        browseAction.setChecked(false);
        chartsAction.setChecked(false);
        m_controlCount = controlCountOf(m_document.scene());
        const bool isBlank = m_document.scene().isEquation() ? m_document.origin() == Document::Origin::Blank
                                                             : m_document.scene().bodies.empty();
        editAction.setChecked(isBlank && editAction.isEnabled());
        shareRoom();
        stage->setFocus();
    });
    connect(&m_document, &Document::sceneChanged, this, &Workspace::showScene);
    connect(&m_playback, &Playback::resultsChanged, this, &Workspace::showResults);
    connect(&m_playback.runner(), &Runner::failed, this, [this](const QString& reason) {
        messages->showError(qSay("The scene could not be run: {reason}", reason));
    });
    connect(&clock, &Clock::timeChanged, this, [this, &clock](double time) {
        stage->setTime(time);
        charts->setTime(time);
        insight.setTime(time);
        m_switches->setTime(time);
        if (!clock.isPlaying()) {
            m_sliders->markStableSteps(m_playback.results(), time);
        }
    });
    connect(&clock, &Clock::playingChanged, this, [this, &clock](bool playing) {
        insight.setPlaying(playing);
        if (playing) {
            showResultsWhileEditing();
        }
        m_sliders->markStableSteps(m_playback.results(), clock.time());
        if (playing && window()->focusWidget() == nullptr) {
            stage->setFocus();
        }
    });
    connect(charts->predictAction(), &QAction::toggled, stage, &StageView::setPredicting);
    connect(charts, &ChartPanel::seekRequested, this, [&clock](double time) {
        clock.pause();
        clock.seek(time);
    });
}

void Workspace::connectControls() {
    connect(m_switches, &ForceSwitches::switched, &editor.liveInput(), &LiveInput::switchForce);
    connect(m_sliders, &SliderPanel::rebuilt, this, &Workspace::orderTabs);
    connect(&editor, &Editor::ownMethodRequested, &insight, &Insight::editOwnMethod);
    connect(lanes, &LaneBar::ownMethodRequested, this, [this](std::optional<std::size_t> lane) {
        lane ? insight.editOwnMethod(*lane) : insight.open(Insight::Page::OwnMethod);
    });
    connect(m_sliders, &SliderPanel::refused, messages, &Banner::showNote);
    connect(lanes, &LaneBar::refused, messages, &Banner::showError);
    connect(m_advice, &LaneAdvice::refused, messages, &Banner::showError);
    connect(m_advice, &LaneAdvice::faultFound, messages, &Banner::showNote);
    connect(&editor.liveInput(), &LiveInput::refused, messages, &Banner::showError);
    connect(&editor, &Editor::refused, messages, &Banner::showError);
    connect(&insight, &Insight::message, messages, &Banner::showNote);
    connect(&exportAction, &QAction::triggered, this,
            [this] { (new ExportDialog(m_document, *exporter, this))->open(); });
    connect(exporter, &Exporter::succeeded, messages, &Banner::showNote);
    connect(exporter, &Exporter::failed, messages, &Banner::showError);
}

void Workspace::connectModes() {
    connect(&browseAction, &QAction::toggled, this, [this](bool browsing) {
        m_pages->setCurrentIndex(browsing ? 1 : 0);
        if (browsing) {
            m_playback.clock().pause();
            browser->begin(m_document.lessonId());
        } else {
            stage->setFocus();
        }
    });
    connect(browser, &LessonBrowser::dismissed, this, [this] { browseAction.setChecked(false); });
    connect(&explainAction, &QAction::toggled, this, [this](bool shown) {
        if (shown) {
            editAction.setChecked(false);
            dataAction.setChecked(false);
        }
        fitNotes();
        m_notesCard->setVisible(shown);
        shareRoom();
    });
    connect(&editAction, &QAction::toggled, this, [this](bool editing) {
        if (editing) {
            dataAction.setChecked(false);
            explainAction.setChecked(false);
            browseAction.setChecked(false);
        }
        chartsAction.setChecked(false);
        editor.setActive(editing);
        stage->setFocus();
        shareRoom();
    });
    connect(&chartsAction, &QAction::toggled, this, &Workspace::shareRoom);
    connect(&numericsAction, &QAction::triggered, this, &Workspace::showNumerics);
    connect(&insight, &Insight::openChanged, this, [this](bool open) {
        if (open) {
            browseAction.setChecked(false);
            showNumerics(true);
        }
        charts->setVisible(!open);
        shareRoom();
    });
    shareRoom();
}

void Workspace::connectData() {
    connect(&dataAction, &QAction::toggled, this, [this](bool shown) {
        for (QAction* other : {&editAction, &explainAction, &browseAction}) {
            other->setChecked(other->isChecked() && !shown);
        }
        measured->setVisible(shown);
        shareRoom();
    });
    connect(&m_document, &Document::opened, this,
            [this] { dataAction.setChecked(!m_document.scene().data.runs.empty()); });
    connect(measured, &DataPanel::attached, this, [this] {
        messages->hide();
        insight.close();
        browseAction.setChecked(false);
        dataAction.setChecked(true);
    });
    connect(charts, &ChartPanel::stretchChosen, measured, &DataPanel::chooseStretch);
    connect(measured, &DataPanel::message, messages, &Banner::showNote);
    connect(measured, &DataPanel::refused, this, [this](const QString& reason) {
        browseAction.setChecked(false);
        messages->showError(reason);
    });
}

void Workspace::showScene() {
    const Scene& scene = m_document.scene();
    const QString title = scene.title.empty() ? m_document.displayName() : shortened(scene.title, 100);
    const QString topic = shortened(scene.topic, 40);
    m_title->setText(scene.question.empty() ? topic : topic.isEmpty() ? title : topic + " · " + title);
    m_title->setMaximumHeight(m_title->text().isEmpty() ? 0 : QWIDGETSIZE_MAX);
    m_question->setText(scene.question.empty() ? title : shortened(scene.question, 260));
    m_notes->setNotes(fromUtf8(scene.notes));
    explainAction.setChecked(explainAction.isChecked() && !scene.notes.empty());
    explainAction.setEnabled(!scene.notes.empty());
    fitNotes();
    numericsAction.setChecked(!scene.view.physics);
    // A slider or a lane that has just been added must be seen, unless it came with a body: then building goes on.
    const bool gainedBody = std::exchange(m_bodyCount, scene.bodies.size()) < scene.bodies.size();
    if (std::exchange(m_controlCount, controlCountOf(scene)) < controlCountOf(scene) && !gainedBody) {
        showResultsWhileEditing();
    }
    // A lesson about methods needs no button to bring them back.
    m_numerics->setVisible(scene.view.physics || m_document.savedScene().view.physics ||
                           scene.lanes.front().integrator == automaticId);
    if (scene.view.physics) {
        insight.close();
    }
    m_playback.setScene(scene.view.physics ? std::make_shared<const Scene>(shownScene(scene)) : m_document.snapshot());
}

void Workspace::showNumerics(bool shown) {
    m_document.edit(shown ? qSay("Show the numerics") : qSay("Hide the numerics"),
                    [shown](Scene& scene) { scene.view.physics = !shown; });
}

void Workspace::showResults() {
    const auto& results = m_playback.results();
    stage->setResults(results);
    charts->setResults(results);
    insight.setResults(results);
    editor.setResults(results);
    m_advice->setResults(results);
    m_sliders->markStableSteps(results, m_playback.clock().time());
}

void Workspace::shareRoom() {
    const bool isBuilding = editAction.isChecked() && !m_document.scene().isEquation();
    const bool showsResults = !isBuilding || chartsAction.isChecked() || insight.isOpen();
    m_chartsButton->setVisible(isBuilding);
    m_splitter->widget(1)->setVisible(showsResults);
    m_sliderRow->setVisible(showsResults);
    m_title->setVisible(!editAction.isChecked() && editAction.isEnabled());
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
