#include "ui/charts/figure_feed.h"

#include "ui/charts/lane_curves.h"

namespace impetus {
namespace {

std::shared_ptr<const Figure> figureWithGhosts(const ChartKind& kind, const ChartSource& source, ChartSource pinned) {
    Figure figure = buildFigure(kind, source);
    if (pinned.results && source.results && figure.message.isEmpty() && kind.need != ChartNeed::Cursor) {
        const std::vector<Body>& bodies = pinned.results->scene.bodies;
        const auto same =
            source.body < 0 ? bodies.end() : std::ranges::find(bodies, bodyName(source).toStdString(), &Body::name);
        pinned.body = same == bodies.end() ? pinned.body : static_cast<int>(same - bodies.begin());
        addGhosts(figure, buildFigure(kind, pinned));
    }
    return std::make_shared<const Figure>(std::move(figure));
}

/// The scene without its presentation, or its steps, since a study chooses its own.
Scene studiedPart(Scene scene) {
    scene.title = scene.topic = scene.question = scene.notes = {};
    scene.sliders = {};
    scene.view = {};
    for (Lane& lane : scene.lanes) {
        lane.dt = 0;
    }
    return scene;
}

} // namespace

FigureFeed::FigureFeed(QObject* parent) : QObject(parent) {
    connect(&m_studyJob, &BackgroundJob::progressed, this, &FigureFeed::studyProgressed);
    connect(&m_studyJob, &BackgroundJob::failed, this, [this] { setStudyCancelled(true); });
    connect(&m_figureJob, &BackgroundJob::failed, this, &FigureFeed::showMessage);
}

void FigureFeed::clear() {
    m_figureJob.cancel();
    m_pinned = m_shown = {};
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
        const auto same = had ? std::ranges::find(bodies, bodyName(m_wanted).toStdString(), &Body::name) : bodies.end();
        const int body = same == bodies.end() ? m_wanted.body : static_cast<int>(same - bodies.begin());
        const bool moves = body >= 0 && body < std::ssize(bodies) && !bodies[body].fixed;
        m_wanted.body = moves ? body : watchedBody(results->scene);
    }
    m_wanted.results = std::move(results);
    rebuild();
}

void FigureFeed::setCharts(std::vector<const ChartKind*> kinds) {
    Figures kept;
    for (const ChartKind* kind : kinds) {
        const auto old = std::ranges::find(m_kinds, kind);
        kept.push_back(old != m_kinds.end()
                           ? m_figures[old - m_kinds.begin()]
                           : std::make_shared<const Figure>(Figure{.title = kind->name, .message = " "}));
    }
    m_kinds = std::move(kinds);
    m_figures = std::move(kept);
    m_figureJob.cancel();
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
    rebuild();
}

void FigureFeed::setStudyCancelled(bool cancelled) {
    m_studyCancelled = cancelled;
    updateStudy();
}

bool FigureFeed::needs(ChartNeed need) const {
    return std::ranges::find(m_kinds, need, &ChartKind::need) != m_kinds.end();
}

void FigureFeed::rebuild() {
    ++m_revision;
    updateStudy();
    build();
}

void FigureFeed::build() {
    const Figures lasting = m_revision == m_shownRevision ? m_figures : Figures();
    m_figureJob.start([this, lasting, kinds = m_kinds, source = m_wanted, pinned = m_pinned,
                       revision = m_revision](const std::stop_token& stop, const BackgroundJob::Progress&) {
        Figures figures;
        for (std::size_t i = 0; i < kinds.size() && !stop.stop_requested(); ++i) {
            const bool lasts = !lasting.empty() && kinds[i]->need != ChartNeed::Cursor;
            figures.push_back(lasts ? lasting[i] : figureWithGhosts(*kinds[i], source, pinned));
        }
        return [this, figures, source, revision] {
            m_figures = figures;
            m_shown = source;
            m_shown.time = m_wanted.time;
            m_shownRevision = revision;
            emit figuresChanged();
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
            [this, results = m_wanted.results](const std::stop_token& stop, const BackgroundJob::Progress& progress) {
                return [this, study = studyConvergence(results->scene, stop, progress)] {
                    m_wanted.study = std::make_shared<const ConvergenceStudy>(study.value_or(ConvergenceStudy()));
                    rebuild();
                };
            });
    }
    emit studyChanged();
}

void FigureFeed::showMessage(const QString& message) {
    std::ranges::fill(m_figures, std::make_shared<const Figure>(Figure{.message = message}));
    m_shownRevision = -1;
    emit figuresChanged();
}

} // namespace impetus
