#include "web/engine/presenter.h"

#include "core/analysis/recording/watched_body.h"
#include "core/analysis/runs/physics_view.h"
#include "core/scene/json/scene_reader.h"
#include "core/scene/json/scene_writer.h"
#include "core/view/controls/control_words.h"
#include "core/view/figures/lane_curves.h"
#include "core/view/stage/stage_picture.h"
#include "web/engine/controls.h"
#include "web/engine/homework_card.h"
#include "web/engine/saved_picture.h"

namespace impetus::web {

namespace {

using namespace std::chrono_literals;

/// Long enough for most lessons to be finished at once, and then short enough to fit between two frames.
constexpr auto firstSlice = 20ms;
constexpr auto laterSlice = 6ms;
/// In seconds: how often a run that is under way is drawn anew.
constexpr double partialInterval = 0.2;

/// An address has drawn its variant already, and may have set other numbers too.
Homework homeworkIn(const PlayedScene& played, int variant) {
    return played.variant() > 0 ? homeworkOf(played.original(), played.scene(), variant)
                                : drawnHomeworkOf(played.original(), variant);
}

} // namespace

void Presenter::frame(const Json& request, Reply& reply) {
    const Theme theme(request.at("theme").get<ThemeKind>(), request.at("scale"));
    m_controlsChanged = m_controlsChanged || theme != m_stage.shot.theme();
    m_stage.setFrame(pointIn(request.at("stage")), theme);
    m_charts.setFrame(pointIn(request.at("board")), theme);
    if (request.at("hasLostPictures")) {
        m_charts.forgetPictures();
    }
    const auto attempt = [&](const std::function<void()>& change) {
        try {
            change();
        } catch (const InputError& error) {
            reply.json["problem"] = error.what();
            m_controlsChanged = true;
        }
    };
    const double time = request.at("time");
    if (time < m_moment.time) {
        attempt([&] { m_stage.release(m_played, m_moment, false); });
    }
    m_moment = {time, request.at("now"), request.at("speed")};
    m_isPlaying = request.at("isPlaying");
    for (const Json& event : request.at("events")) {
        attempt([&] { take(event, reply); });
    }
    if (m_shown && m_moment.time < m_shown->until) {
        attempt([&] { m_stage.follow(m_played, m_moment); });
    }
    // A cursor that rests at the end stays there, however long the changed run is.
    const bool restsAtEnd = m_shown && !m_isPlaying && m_moment.time >= m_shown->until;
    m_isPractising ? practise() : compute(restsAtEnd ? HUGE_VAL : m_moment.time);
    if (m_isPractising && !m_practice.value().isRevealed() && (m_moment.time > 0 || m_isPlaying)) {
        reply.json["seek"] = m_moment.time = 0;
    } else if (restsAtEnd && m_shown && m_moment.time < m_shown->until) {
        reply.json["seek"] = m_moment.time = m_shown->until;
    }
    if (m_shown) {
        m_moment.time = std::clamp(m_moment.time, 0.0, m_shown->until);
        m_stage.shot.setTime(m_moment.time);
        const bool isHiding = request.at("isHiding");
        m_stage.shot.setPredicting(isHiding || m_isPractising);
        m_charts.setCursor(m_moment.time, isHiding && !m_isPractising);
        buildFigures();
        reply.json["stage"] = reply.record(m_stage.drawing());
        reply.json["charts"] = m_charts.draw(reply, request.at("focus"));
    }
    report(reply);
}

void Presenter::take(const Json& event, Reply& reply) {
    const std::string kind = event.at("kind");
    if (kind == "pointer") {
        if (!m_isPractising || event.at("on") == "board") {
            point(event, reply);
        }
        return;
    }
    m_controlsChanged = true;
    if (kind == "address") {
        try {
            m_played.setAddress(event.at("settings"));
        } catch (const InputError& error) {
            m_played.setAddress({});
            throw InputError(say("The settings in this page's address were left out. {reason}", error.what()));
        }
        if (m_played.variant() > 0) {
            setPractising(true);
        }
    } else if (kind == "practise") {
        m_firstVariant = event.at("variant");
        setPractising(event.at("on"));
        reply.json["seek"] = m_moment.time = 0;
    } else if (kind == "variant") {
        m_played.setAddress({"variant=" + event.at("text").get<std::string>()});
    } else if (kind == "answer") {
        if (m_practice && event.at("index") < m_practice->taskCount() &&
            m_practice->answer(event.at("index"), event.at("text").get<std::string>())) {
            m_figuresChanged = true;
            reply.json["seek"] = m_moment.time = 0;
            reply.json["plays"] = true;
        }
    } else if (kind == "step") {
        m_moment.time =
            (m_shown ? m_shown->stepFrom(m_moment.time, event.at("direction")) : std::nullopt).value_or(m_moment.time);
        reply.json["seek"] = m_moment.time;
    } else if (kind == "body") {
        m_body = event.at("index");
        show(m_shown);
    } else if (kind == "unsketch") {
        std::ranges::fill(m_charts.sketches, Sketch());
    } else if (m_isPractising) {
        // The numbers stay as they were set.
        return;
    } else if (kind == "pedal") {
        m_played.edit([&](Scene& played) { recordPedal(played, m_moment.time, event.at("pedal").get<Pedal>()); });
    } else {
        operate(m_played, event, m_isPlaying ? std::optional(m_moment.time) : std::nullopt);
    }
}

void Presenter::point(const Json& event, Reply& reply) {
    const std::string phase = event.at("phase");
    const Vec2 pixel = pointIn(event.at("place"));
    const StagePane::Moment moment{m_moment.time, event.at("now"), m_moment.speed};
    if (event.at("on") == "board") {
        if (phase == "down" || phase == "move") {
            if (const std::optional<double> time = phase == "down" ? m_charts.press(pixel) : m_charts.move(pixel)) {
                reply.json["seek"] = m_moment.time = *time;
            }
        } else {
            phase == "away" ? m_charts.leave() : m_charts.release();
        }
    } else if (phase == "down") {
        m_stage.press(m_played, pixel, moment);
    } else if (phase == "away") {
        m_stage.release(m_played, moment, false);
    } else {
        // A start may be refused, which must not keep the finger from letting go.
        if (phase != "up" || !m_played.scene().isEquation()) {
            m_stage.move(m_played, pixel, moment);
        }
        if (phase == "up") {
            if (const std::optional<int> tapped = m_stage.release(m_played, moment, true)) {
                take({{"kind", "body"}, {"index", *tapped}}, reply);
            }
        }
    }
}

void Presenter::setPractising(bool practising) {
    if (std::exchange(m_isPractising, practising && !scene().tasks.empty()) != m_isPractising) {
        m_practice.reset();
        m_shown = nullptr;
        m_stage.shot.setResults(nullptr);
        std::ranges::fill(m_charts.sketches, Sketch());
    }
}

/// All at once, with no second engine: the tasks cannot be set before their answers are known to be sound.
void Presenter::practise() {
    const int variant = m_played.variant() > 0 ? m_played.variant() : m_firstVariant;
    if (std::exchange(m_practisedRevision, m_played.revision()) != m_practisedRevision || !m_practice ||
        m_practice->homework().variant != variant) {
        ++m_edition;
        const Homework& homework = m_practice.emplace(homeworkIn(m_played, variant)).homework();
        m_shown = homework.results;
        m_stage.shot.setResults(nullptr);
        m_stage.shot.setOptions(pupilsStageOf(homework.scene));
        m_stage.shot.setResults(m_shown);
        m_warnings.clear();
        m_controlsChanged = m_figuresChanged = true;
    }
}

void Presenter::followScene() {
    if (std::exchange(m_revision, m_played.revision()) != m_revision) {
        m_work.setScene(shownScene(scene()));
        m_controlsChanged = true;
    }
    if (m_body < 0 || scene().bodies[m_body].fixed) {
        m_body = watchedBody(scene());
    }
}

void Presenter::compute(double cursor) {
    const bool isNew = m_revision != m_played.revision();
    followScene();
    if (m_work.canAdvance()) {
        m_work.advance(isNew ? firstSlice : laterSlice, m_stage.isGrabbing());
    }
    const std::shared_ptr<const Results>& newest = m_work.results();
    if (!newest || newest == m_shown) {
        return;
    }
    const bool isOfNewScene = !m_shown || m_shown->scene != newest->scene;
    const bool isDue = isOfNewScene || m_moment.now - m_shownAt >= partialInterval;
    if (!m_shown || !newest->isUnderWay() || (isDue && newest->readyTime() >= cursor)) {
        show(newest);
    }
}

void Presenter::show(std::shared_ptr<const Results> results) {
    StageOptions options = stageOptionsFor(scene());
    options.body = m_body;
    m_stage.shot.setOptions(options);
    if (results != m_shown) {
        m_shown = std::move(results);
        m_shownAt = m_moment.now;
        m_stage.shot.setResults(m_shown);
        if (!m_shown->isUnderWay()) {
            m_warnings = faultIn(*m_shown);
        }
    }
    m_figuresChanged = true;
}

void Presenter::buildFigures() {
    if (m_practice) {
        if (std::exchange(m_figuresChanged, false)) {
            m_charts.setFigures({std::make_shared<const Figure>(m_practice->figure())});
        }
        return;
    }
    const std::vector<Chart>& charts = m_work.charts();
    const bool isUnderWay = m_shown->isUnderWay();
    ChartBoard::Figures figures = m_charts.figures();
    figures.resize(charts.size());
    for (std::size_t i = 0; i < charts.size(); ++i) {
        if (m_figuresChanged || !figures[i] || needOf(charts[i]) == ChartNeed::Cursor) {
            ChartSource source{m_shown, m_body, m_moment.time};
            m_work.supply(source, i);
            Figure figure = buildFigure(charts[i], source);
            if (isUnderWay) {
                const Figure none;
                holdAxes(figure, i < m_whole.size() ? *m_whole[i] : none);
            }
            figures[i] = std::make_shared<const Figure>(std::move(figure));
        }
    }
    m_figuresChanged = false;
    if (!isUnderWay) {
        m_whole = figures;
    }
    m_charts.setFigures(std::move(figures));
}

void Presenter::report(Reply& reply) {
    Json& json = reply.json;
    if (std::exchange(m_controlsChanged, false)) {
        json["controls"] = controlsOf(m_played, m_body, m_stage.shot.theme());
        if (m_practice) {
            json["homework"] = homeworkCardOf(*m_practice, m_edition);
        }
    }
    const double duration = m_shown ? m_shown->until : scene().duration;
    json["revision"] = m_revision;
    json["duration"] = duration;
    json["ready"] = m_shown ? m_shown->readyTime() : 0;
    json["clock"] = clockText(scene().view.figure.units, m_moment.time, duration);
    json["wantsFrame"] = !m_isPractising && (m_work.canAdvance() || m_stage.isPressed());
    json["isFinished"] = m_isPractising || m_work.isFinished();
    json["isGrabbing"] = m_stage.isGrabbing();
    json["warnings"] = m_warnings;
    json["views"] = m_stage.shot.arrangement().views.size();
    json["acting"] = Json::array();
    for (const std::size_t force : forcesToList(scene())) {
        if (isEnabledAt(scene(), force, m_moment.time)) {
            json["acting"].push_back(force);
        }
    }
    if (m_shown && m_body >= 0) {
        const Frame frame = m_shown->lanes.front().recording->frameAt(m_moment.time);
        json["handle"] = jsonOf(m_stage.shot.camera(0).toScreen(frame.bodies[m_body].position));
    }
    if (!m_isPlaying) {
        json["values"] = m_charts.values();
    }
}

Json Presenter::state() const {
    Json sketches = Json::array();
    for (std::size_t chart = 0; chart < m_charts.sketches.size(); ++chart) {
        for (const Sketch::Line& line : m_charts.sketches[chart].lines) {
            Json points = Json::array();
            std::ranges::transform(line.points, std::back_inserter(points), jsonOf);
            sketches.push_back({{"chart", chart}, {"pane", line.pane}, {"points", points}});
        }
    }
    const auto [bounds, columns, playedWith] = m_stage.shot.framing();
    Json state{
        {"scene", writeScene(scene())}, {"revision", m_played.revision()}, {"body", m_body}, {"sketches", sketches}};
    state["settings"] = m_played.settings();
    if (m_shown) {
        state["framing"] = Json::array({jsonOf(bounds.low), jsonOf(bounds.high), columns, playedWith});
    }
    return state;
}

void Presenter::carryOn(const Json& state) {
    m_played.carryOn(readScene(state.at("scene").get<std::string>()), state.at("settings"), state.at("revision"));
    m_body = state.at("body");
    followScene();
    m_charts.sketches.assign(m_work.charts().size(), {});
    for (const Json& line : state.at("sketches")) {
        std::vector<Vec2> points;
        std::ranges::transform(line.at("points"), std::back_inserter(points), pointIn);
        m_charts.sketches.at(line.at("chart")).lines.push_back({line.at("pane"), points});
    }
    m_charts.forgetPictures();
    m_charts.leave();
    m_controlsChanged = true;
    if (m_work.isFinished()) {
        show(m_work.results());
        if (const Json framing = state.value("framing", Json()); !framing.is_null()) {
            m_stage.shot.carryOn({{pointIn(framing[0]), pointIn(framing[1])}, framing[2], framing[3]});
        }
    }
}

void Presenter::finish() {
    followScene();
    m_work.finish();
}

void Presenter::picture(std::optional<std::size_t> chart, Reply& reply) const {
    recordPicture(m_played, *m_shown, m_charts, chart, reply);
}

} // namespace impetus::web
