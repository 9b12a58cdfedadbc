#include "ui/insight/step_inspector.h"

#include "core/analysis/recording/watched_body.h"
#include "core/analysis/runs/lane_labels.h"
#include "core/scene/schema/phrases.h"
#include "core/view/working/iteration_text.h"
#include "core/view/working/step_figure.h"
#include "ui/charts/chart_view.h"
#include "ui/insight/iteration_bar.h"
#include "ui/player/qt_types.h"
#include "ui/text/notes_document.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QScrollBar>
#include <QSplitter>
#include <QTextBlock>
#include <QTextBrowser>

namespace impetus::ui {

namespace {

Words coordinateChoices(const Scene& scene) {
    Words choices{say("Where it changes most")};
    std::ranges::transform(scene.unknowns, std::back_inserter(choices), &SceneUnknown::name);
    if (!scene.isEquation()) {
        choices.insert(choices.end(), {say("Along x"), say("Along y"), say("Turning")});
    }
    return choices;
}

} // namespace

StepInspector::StepInspector(const InsightContext& context)
    : InsightView(context), m_lane(makeChoice(qSay("Lane to inspect"))), m_coordinate(makeChoice(qSay("Coordinate"))),
      m_body(makeNoteLabel()), m_iterations(new IterationBar), m_browser(new QTextBrowser),
      m_notes(new NotesDocument(this)), m_chart(new ChartView) {

    m_body->setWordWrap(false);
    m_body->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_browser->setAccessibleName(qSay("The working of this step"));
    m_browser->setDocument(m_notes);
    m_browser->setFrameShape(QFrame::NoFrame);
    m_chart->setMinimumWidth(200);
    setFocusProxy(m_lane);

    auto* choices = new QHBoxLayout;
    choices->addWidget(m_lane, 3);
    choices->addWidget(m_coordinate, 3);
    choices->addWidget(m_body, 2);
    auto* halves = new QSplitter;
    halves->addWidget(m_browser);
    halves->addWidget(m_chart);
    halves->setSizes({5500, 4500});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 0);
    layout->addLayout(choices);
    layout->addWidget(m_iterations);
    layout->addWidget(halves, 1);

    connect(m_lane, &QComboBox::currentIndexChanged, this, &StepInspector::refresh);
    connect(m_coordinate, &QComboBox::currentIndexChanged, this, &StepInspector::refresh);
    connect(m_iterations, &IterationBar::moved, this, &StepInspector::showWorking);
    connect(&m_job, &BackgroundJob::failed, this, &StepInspector::showReason);
}

void StepInspector::refresh() {
    const std::shared_ptr<const Results>& results = context().results;
    if (results && (!m_shown || m_shown->results != results)) {
        setChoices(*m_lane, laneLabels(results->scene));
        setChoices(*m_coordinate, coordinateChoices(results->scene));
    }
    const Subject now = subject();
    if (std::exchange(m_shown, now) == now) {
        return;
    }
    m_notes->setDefaultFont(toQt(now.theme.font()));
    m_chart->setTheme(now.theme);
    // Translators: it follows the choice of a coordinate, as in "Along x" "of ball".
    m_body->setText(now.body < 0 ? "" : qSay("of {body}", shownName(results->scene.bodies[now.body])));
    const Method* method = results ? &results->lanes[now.lane].model->method() : nullptr;
    m_coordinate->setVisible(method == nullptr || method->isIntegrator());
    if (method == nullptr || (now.body < 0 && !results->scene.isEquation())) {
        showReason(results ? qSay("Nothing moves in this lane.") : qSay("The lanes are being run."));
    } else if (method->isReplay()) {
        showReason(qSay("These results came from a file, which does not say how each step was taken."));
    } else if (now.step < 0) {
        showReason(qSay("Pause to see how a step is taken."));
    } else {
        m_job.start([this, now](const StopToken& stop, const BackgroundJob::Progress&) -> BackgroundJob::Delivery {
            return [this, now,
                    working = workStep(*now.results->lanes[now.lane].recording, now.step, now.body, now.time, stop)] {
                m_working.emplace(now, working.value());
                m_iterations->setCount(working->trace.iterations.size());
                showWorking();
            };
        });
    }
}

StepInspector::Subject StepInspector::subject() const {
    Subject subject{context().results, m_lane->currentIndex(), -1, -1, m_coordinate->currentIndex(), context().theme};
    if (!subject.results) {
        return subject;
    }
    const LaneResult& lane = subject.results->lanes[subject.lane];
    const std::vector<int>& moving = lane.model->bodies().moving;
    for (const int body : {moving.empty() ? -1 : moving.front(), watchedBody(subject.results->scene), context().body}) {
        subject.body = std::ranges::binary_search(moving, body) ? body : subject.body;
    }
    subject.step = context().playing ? -1 : stepUnderWay(*lane.recording, context().time);
    subject.time = !context().playing && lane.model->method().isAdaptive() ? context().time : 0;
    return subject;
}

void StepInspector::showText(const QString& text) {
    const int scrolled = m_browser->verticalScrollBar()->value();
    m_text = text;
    m_notes->setNotes(text);
    // One line of working is one paragraph, and needs no space around it.
    QTextCursor all(m_notes);
    all.select(QTextCursor::Document);
    QTextBlockFormat tight;
    tight.setTopMargin(2);
    tight.setBottomMargin(2);
    all.mergeBlockFormat(tight);
    m_browser->verticalScrollBar()->setValue(scrolled);
}

void StepInspector::showReason(const QString& reason) {
    m_job.cancel();
    m_working.reset();
    m_iterations->setCount(0);
    showText(reason);
    m_chart->setFigure(std::make_shared<Figure>(Figure{.message = " "}));
}

void StepInspector::showWorking() {
    if (!m_working) {
        return;
    }
    const Subject& subject = m_working->first;
    const StepWorking& working = m_working->second;
    const Model& model = *subject.results->lanes[subject.lane].model;
    const auto showFor = [&](auto part) {
        showText(fromUtf8(stepText(model, working, part)));
        m_chart->setFigure(std::make_shared<Figure>(stepFigure(*subject.results, subject.lane, working, part)));
    };
    if (model.method().isGameEngine()) {
        const std::size_t shown = m_iterations->shown();
        m_iterations->setName(working.trace.iterations.empty()
                                  ? QString()
                                  : fromUtf8(iterationName(model, working.trace.iterations[shown])));
        showText(fromUtf8(iterationText(model, working, shown)));
        m_chart->setFigure(std::make_shared<Figure>(iterationFigure(model, working, shown)));
    } else if (model.equations() != nullptr) {
        showFor(subject.coordinate == 0 ? liveliestUnknown(working) : subject.coordinate - 1);
    } else {
        showFor(subject.coordinate == 0 ? liveliestCoordinate(working)
                                        : Coordinate{static_cast<Coordinate::Which>(subject.coordinate - 1)});
    }
}

} // namespace impetus::ui
