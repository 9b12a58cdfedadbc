#include "ui/charts/figure_feed.h"

#include "core/analysis/recording/watched_body.h"
#include "core/view/figures/lane_curves.h"

#include <QDeadlineTimer>

#include <functional>
#include <tuple>

namespace impetus::ui {
namespace {

/// How often a survey that is under way is drawn.
constexpr std::chrono::milliseconds partialInterval(100);

Figure figureWithGhosts(const Chart& chart, const ChartSource& source, ChartSource pinned) {
    Figure figure = buildFigure(chart, source);
    if (pinned.results && source.results && figure.message.empty() && needOf(chart) != ChartNeed::Cursor) {
        const std::vector<Body>& bodies = pinned.results->scene.bodies;
        const auto same = source.body < 0 ? bodies.end() : std::ranges::find(bodies, bodyName(source), &Body::name);
        pinned.body = same == bodies.end() ? pinned.body : static_cast<int>(same - bodies.begin());
        addGhosts(figure, buildFigure(chart, pinned));
    }
    return figure;
}

bool isUnderWay(const ChartSource& source) {
    return source.results && source.results->isUnderWay();
}

/// Whether one may stand for the other while that is being built.
bool isSameSubject(const Chart& a, const Chart& b) {
    return std::tie(a.id, a.y, a.x, a.when, a.sweep.path) == std::tie(b.id, b.y, b.x, b.when, b.sweep.path);
}

} // namespace

FigureFeed::FigureFeed(QObject* parent) : QObject(parent) {
    connect(&m_studyJob, &BackgroundJob::progressed, this, &FigureFeed::studyProgressed);
    connect(&m_studyJob, &BackgroundJob::failed, this, [this] { setStudyCancelled(true); });
    connect(&m_figureJob, &BackgroundJob::failed, this, &FigureFeed::showMessage);
    connect(&m_surveyJob, &BackgroundJob::progressed, this,
            [this](int percent) { emit surveyProgressed(m_surveyed, percent); });
    connect(&m_surveyJob, &BackgroundJob::failed, this,
            [this](const QString& reason) { finishSurvey({.failure = reason.toStdString()}); });
}

void FigureFeed::clear() {
    m_figureJob.cancel();
    m_pinned = m_shown = {};
    m_whole.clear();
    m_studyCancelled = false;
    setResults(nullptr);
    showMessage(" ");
}

void FigureFeed::setResults(std::shared_ptr<const Results> results) {
    if (!results || !m_wanted.results || studiedPart(results->scene) != studiedPart(m_wanted.results->scene)) {
        m_wanted.study = nullptr;
        m_studyJob.cancel();
    }
    if (results) {
        // An edit may have moved the charted body in the list, renamed it or removed it.
        const std::vector<Body>& bodies = results->scene.bodies;
        const bool had =
            m_wanted.results && m_wanted.body >= 0 && m_wanted.body < std::ssize(m_wanted.results->scene.bodies);
        const auto same = had ? std::ranges::find(bodies, bodyName(m_wanted), &Body::name) : bodies.end();
        const int body = same == bodies.end() ? m_wanted.body : static_cast<int>(same - bodies.begin());
        const bool moves = body >= 0 && body < std::ssize(bodies) && !bodies[body].fixed;
        m_wanted.body = moves ? body : watchedBody(results->scene);
    }
    m_wanted.results = std::move(results);
    updateSurveys();
    rebuild();
}

void FigureFeed::setCharts(std::vector<Chart> charts) {
    Figures kept;
    std::vector<SurveyState> surveys;
    for (const Chart& chart : charts) {
        const auto old =
            std::ranges::find_if(m_charts, [&](const Chart& other) { return isSameSubject(chart, other); });
        const bool isNew = old == m_charts.end();
        kept.push_back(isNew ? std::make_shared<const Figure>(Figure{.message = " "})
                             : m_figures[old - m_charts.begin()]);
        surveys.push_back(isNew ? SurveyState() : m_surveys[old - m_charts.begin()]);
    }
    m_charts = std::move(charts);
    m_whole = m_figures = std::move(kept);
    m_surveys = std::move(surveys);
    m_figureJob.cancel();
    m_surveyJob.cancel();
    updateSurveys();
    rebuild();
}

void FigureFeed::setBody(int body) {
    const bool moves = !m_wanted.results || (body >= 0 && body < std::ssize(m_wanted.results->scene.bodies) &&
                                             !m_wanted.results->scene.bodies[body].fixed);
    if (moves && std::exchange(m_wanted.body, body) != body) {
        rebuild();
    }
}

void FigureFeed::setTime(double time) {
    m_shown.time = time;
    if (std::exchange(m_wanted.time, time) != time && needs(ChartNeed::Cursor)) {
        build();
    }
}

void FigureFeed::setPinned(bool pinned) {
    m_pinned = pinned ? m_wanted : ChartSource();
    m_pinnedSurveys.clear();
    for (std::size_t i = 0; pinned && i < m_charts.size(); ++i) {
        m_pinnedSurveys.emplace_back(m_charts[i], m_surveys[i].found);
    }
    rebuild();
}

void FigureFeed::setStudyCancelled(bool cancelled) {
    m_studyCancelled = cancelled;
    updateStudy();
}

bool FigureFeed::needs(ChartNeed need) const {
    return std::ranges::count(m_charts, need, needOf) > 0;
}

void FigureFeed::rebuild() {
    ++m_revision;
    updateStudy();
    build();
}

void FigureFeed::build() {
    const Figures lasting = m_revision == m_shownRevision ? m_figures : Figures();
    std::vector<std::pair<ChartSource, ChartSource>> sources(m_charts.size(), {m_wanted, m_pinned});
    for (std::size_t i = 0; i < m_charts.size(); ++i) {
        sources[i].first.survey = m_surveys[i].found;
        for (const auto& [chart, survey] : m_pinnedSurveys) {
            sources[i].second.survey = isSameSubject(chart, m_charts[i]) ? survey : sources[i].second.survey;
        }
    }
    m_figureJob.start([this, lasting, whole = m_whole, charts = m_charts, sources, source = m_wanted,
                       revision = m_revision](const StopToken& stop, const BackgroundJob::Progress&) {
        Figures figures;
        for (std::size_t i = 0; i < charts.size() && !stop.isRequested(); ++i) {
            const bool lasts = !lasting.empty() && needOf(charts[i]) != ChartNeed::Cursor;
            if (lasts) {
                figures.push_back(lasting[i]);
                continue;
            }
            Figure figure = figureWithGhosts(charts[i], sources[i].first, sources[i].second);
            if (isUnderWay(source)) {
                const Figure none; // A temporary here would have the whole figure copied.
                holdAxes(figure, i < whole.size() ? *whole[i] : none);
            }
            figures.push_back(std::make_shared<const Figure>(std::move(figure)));
        }
        return [this, figures, source, revision] {
            m_figures = figures;
            m_whole = isUnderWay(source) ? m_whole : figures;
            m_shown = source;
            m_shown.time = m_wanted.time;
            m_shownRevision = revision;
            emit figuresChanged();
            // Only now, or their many runs would hold up the first picture.
            if (!m_surveyJob.isBusy()) {
                surveyNext();
            }
        };
    });
}

void FigureFeed::updateStudy() {
    const bool wanted = needs(ChartNeed::Study) && m_wanted.results && !m_wanted.study && !m_studyCancelled;
    if (!wanted) {
        m_studyJob.cancel();
    } else if (!isStudying()) {
        emit studyProgressed(0);
        m_studyJob.start(
            [this, results = m_wanted.results](const StopToken& stop, const BackgroundJob::Progress& progress) {
                giveWayToTheWindow();
                return [this, study = studyConvergence(results->scene, stop, progress)] {
                    m_wanted.study = std::make_shared<const ConvergenceStudy>(study.value_or(ConvergenceStudy()));
                    rebuild();
                };
            });
    }
    emit studyChanged();
}

void FigureFeed::updateSurveys() {
    for (std::size_t i = 0; i < m_charts.size(); ++i) {
        SurveyState& state = m_surveys[i];
        // Results from before the chart was made may lack what it names.
        const bool isWanted =
            m_wanted.results && needsSurvey(m_charts[i]) &&
            std::ranges::any_of(m_wanted.results->scene.view.charts, std::bind_front(isSameSubject, m_charts[i]));
        auto subject =
            isWanted ? std::make_shared<const Scene>(surveyedPart(m_wanted.results->scene, m_charts[i])) : nullptr;
        if (subject ? state.subject && *subject == *state.subject : !state.subject) {
            continue;
        }
        state = {subject, {subject ? state.found.points : nullptr, true}, !subject};
        if (i == m_surveyed) {
            m_surveyJob.cancel();
        }
    }
}

void FigureFeed::surveyNext() {
    emit surveyProgressed(m_surveyed, 100);
    m_surveyed = std::ranges::find(m_surveys, false, &SurveyState::isDone) - m_surveys.begin();
    if (m_surveyed == m_surveys.size()) {
        return;
    }
    m_surveyJob.start(
        [this, scene = m_surveys[m_surveyed].subject](const StopToken& stop, const BackgroundJob::Progress& progress) {
            giveWayToTheWindow();
            QDeadlineTimer due(partialInterval);
            const auto watch = [&](double fraction, const Survey& soFar) {
                progress(fraction);
                if (soFar.isPartial && due.hasExpired()) {
                    due.setRemainingTime(partialInterval);
                    QMetaObject::invokeMethod(this, [this, stop, points = std::make_shared<const Survey>(soFar)] {
                        if (!stop.isRequested()) {
                            m_surveys[m_surveyed].found = {points};
                            rebuild();
                        }
                    });
                }
            };
            const auto points = std::make_shared<const Survey>(
                surveyOf(*scene, scene->view.charts.front(), stop, watch).value_or(Survey()));
            return [this, points] { finishSurvey({points}); };
        });
}

void FigureFeed::finishSurvey(const Surveyed& found) {
    m_surveys[m_surveyed].found = found;
    m_surveys[m_surveyed].isDone = true;
    surveyNext();
    rebuild();
}

void FigureFeed::showMessage(const QString& message) {
    std::ranges::fill(m_figures, std::make_shared<const Figure>(Figure{.message = message.toStdString()}));
    m_shownRevision = -1;
    emit figuresChanged();
}

} // namespace impetus::ui
