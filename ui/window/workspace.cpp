#include "ui/window/workspace.h"

#include "core/analysis/runs/physics_view.h"
#include "core/scene/methods/catalogue.h"
#include "core/view/drawing/typeset.h"
#include "core/view/stage/stage_summary.h"
#include "ui/charts/chart_panel.h"
#include "ui/charts/chart_view.h"
#include "ui/export/exporter.h"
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
#include "ui/playback/playback.h"
#include "ui/stage/stage.h"
#include "ui/window/export_dialog.h"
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
      homework(new HomeworkPanel(document)), editor(document, *stage, playback.clock()), insight(document),
      m_document(document), m_playback(playback), m_sliders(new SliderPanel(document)),
      m_advice(new LaneAdvice(document)), m_switches(new ForceSwitches(document)), m_notes(new NotesView),
      m_taskChart(new ChartView), m_title(plainLabel({}, "muted")), m_question(plainLabel({}, "question")),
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
    connectHomework();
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
        homeworkAction.setChecked(false);
        insight.close();
    }
    editAction.setEnabled(!presenting);
    homeworkAction.setEnabled(!presenting);
    for (QWidget* widget : m_hiddenWhenPresenting) {
        widget->setVisible(!presenting);
    }
    m_stopPresenting->setVisible(presenting);
    m_homeworkButton->setVisible(!presenting && !m_document.scene().tasks.empty());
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
    homework->setTheme(theme);
    m_taskChart->setTheme(theme);
    m_sliders->setTheme(theme);
    m_notes->setTheme(theme);
    m_stopPresenting->setIconSize(QSize(16, 16) * theme.scale);
    fitNotes();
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
        homeworkAction.setChecked(isHomework(m_document.scene()) && homeworkAction.isEnabled());
        shareRoom();
        stage->setFocus();
    });
    connect(&m_document, &Document::sceneChanged, this, &Workspace::showScene);
    connect(&m_playback, &Playback::resultsChanged, this, &Workspace::showResults);
    connect(&m_playback.runner(), &Runner::failed, this, [this](const QString& reason) {
        messages->showError(qSay("The scene could not be run: {reason}", reason));
    });
    connect(&clock, &Clock::timeChanged, this, [this, &clock](double time) {
        if (time > 0 && isAwaitingAnswer()) {
            m_playback.rewind();
            return;
        }
        stage->setTime(time);
        m_taskChart->setTime(time);
        charts->setTime(time);
        insight.setTime(time);
        m_switches->setTime(time);
        if (!clock.isPlaying()) {
            m_sliders->markStableSteps(m_playback.results(), time);
            describeStage();
        }
    });
    connect(&clock, &Clock::playingChanged, this, [this, &clock](bool playing) {
        insight.setPlaying(playing);
        if (playing) {
            showResultsWhileEditing();
        }
        m_sliders->markStableSteps(m_playback.results(), clock.time());
        describeStage();
        if (playing && window()->focusWidget() == nullptr) {
            stage->setFocus();
        }
    });
    for (const QAction* veil : {charts->predictAction(), &homeworkAction}) {
        connect(veil, &QAction::toggled, this,
                [this] { stage->setPredicting(charts->predictAction()->isChecked() || homeworkAction.isChecked()); });
    }
    const auto seek = [&clock](double time) {
        clock.pause();
        clock.seek(time);
    };
    connect(charts, &ChartPanel::seekRequested, this, seek);
    connect(m_taskChart, &ChartView::seekRequested, this, seek);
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
    connect(&exportAction, &QAction::triggered, this, [this] {
        const Product product = homeworkAction.isChecked() ? Product::ClassSet : Product::Charts;
        // The other products are of all the lanes.
        homeworkAction.setChecked(false);
        (new ExportDialog(m_document, *exporter, this, product))->open();
    });
    connect(exporter, &Exporter::succeeded, messages, &Banner::showNote);
    connect(exporter, &Exporter::failed, messages, &Banner::showError);
    connect(exporter, &Exporter::cautioned, messages, &Banner::showError);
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

void Workspace::connectHomework() {
    // Each of these needs the room, or would give the answers away.
    const std::array rivals{&editAction, &explainAction, &dataAction};
    for (const QAction* rival : rivals) {
        connect(rival, &QAction::toggled, this,
                [this](bool shown) { homeworkAction.setChecked(homeworkAction.isChecked() && !shown); });
    }
    connect(&insight, &Insight::openChanged, this,
            [this](bool open) { homeworkAction.setChecked(homeworkAction.isChecked() && !open); });
    connect(&homeworkAction, &QAction::toggled, this, [this, rivals](bool shown) {
        if (shown) {
            std::ranges::for_each(rivals, [](QAction* rival) { rival->setChecked(false); });
            browseAction.setChecked(false);
            insight.close();
        }
        m_playback.restart();
        homework->setActive(shown);
        editor.setPlayable(!shown);
        showScene();
        shareRoom();
    });
    connect(homework, &HomeworkPanel::changed, this, [this] {
        m_taskChart->setFigure(std::make_shared<const Figure>(homework->practice().figure()));
        m_playback.rewind();
        shareRoom();
    });
    connect(homework, &HomeworkPanel::variantChanged, this, [this] {
        m_playback.restart();
        showScene();
    });
    connect(homework, &HomeworkPanel::answered, &m_playback.clock(), &Clock::play);
    connect(homework, &HomeworkPanel::refused, messages, &Banner::showError);
}

bool Workspace::isAwaitingAnswer() const {
    return homeworkAction.isChecked() && !homework->practice().isRevealed();
}

void Workspace::describeStage() {
    if (const auto& results = m_playback.results(); results && !m_playback.clock().isPlaying()) {
        stage->describe(summaryOfStage(*results, stage->options().body, m_playback.clock().time()));
    }
}

void Workspace::showScene() {
    const Scene& scene = m_document.scene();
    const QString title = scene.title.empty() ? m_document.displayName() : shortened(scene.title, 100);
    const QString topic = shortened(scene.topic, 40);
    const bool asks = !scene.question.empty() && !homeworkAction.isChecked();
    m_title->setText(!asks ? topic : topic.isEmpty() ? title : topic + " · " + title);
    m_title->setMaximumHeight(m_title->text().isEmpty() ? 0 : QWIDGETSIZE_MAX);
    m_question->setText(asks ? shortened(scene.question, 260) : title);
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
    m_homeworkButton->setVisible(homeworkAction.isEnabled() && (homeworkAction.isChecked() || !scene.tasks.empty()));
    m_playback.setScene(homework->scene()    ? homework->scene()
                        : scene.view.physics ? std::make_shared<const Scene>(shownScene(scene))
                                             : m_document.snapshot());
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
    describeStage();
}

} // namespace impetus::ui
