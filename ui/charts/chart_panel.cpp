#include "ui/charts/chart_panel.h"

#include "core/analysis/recording/watched_body.h"
#include "ui/charts/chart_card.h"
#include "ui/player/player.h"
#include "ui/player/qt_types.h"
#include "ui/theme/plain_text.h"

#include <QAction>
#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace impetus::ui {

ChartPanel::ChartPanel(QWidget* parent) : QAbstractScrollArea(parent), m_feed(new FigureFeed(this)) {
    setAccessibleName(qSay("Charts"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    viewport()->setAutoFillBackground(false);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    makeActions();
    connect(m_feed, &FigureFeed::figuresChanged, this, &ChartPanel::showFigures);
    follow({});
}

void ChartPanel::makeActions() {
    const auto make = [this](const QString& text, const QString& help) {
        auto* action = new QAction(text, this);
        action->setToolTip(help);
        addAction(action);
        return action;
    };
    m_pin = make(qSay("Pin &curves"), qSay("Keep these curves as faint ghosts, to compare with after a change"));
    m_pin->setCheckable(true);
    m_pin->setShortcut(Qt::CTRL | Qt::Key_K);
    connect(m_pin, &QAction::toggled, m_feed, &FigureFeed::setPinned);

    m_predict = make(qSay("Pre&dict"), qSay("Hide the curves, sketch a guess, then play to reveal them"));
    m_predict->setCheckable(true);
    m_predict->setShortcut(Qt::CTRL | Qt::Key_G);
    connect(m_predict, &QAction::toggled, this, [this](bool predicting) {
        for (ChartCard* card : m_cards) {
            card->setPredicting(predicting);
        }
        viewport()->update();
        if (predicting) {
            emit seekRequested(0);
        }
    });

    m_add = make(qSay("&Add a chart"), {});
    connect(m_add, &QAction::triggered, this, [this] {
        std::vector<Chart> more = charts();

        const auto fresh = std::ranges::find_if(
            m_usual, [&](const auto& id) { return std::ranges::count(more, id, &Chart::id) == 0; });
        more.push_back({fresh == m_usual.end() ? m_usual.front() : *fresh});
        chooseCharts(more);
    });
    m_remove = make(qSay("&Remove the last chart"), {});
    connect(m_remove, &QAction::triggered, this, [this] { chooseCharts({charts().begin(), charts().end() - 1}); });
    connect(make(qSay("Reset the charts' &zoom"), {}), &QAction::triggered, this, [this] {
        for (ChartCard* card : m_cards) {
            card->setZoom({});
        }
    });
}

ChartCard* ChartPanel::makeCard() {
    const std::size_t index = m_cards.size();
    auto* card = new ChartCard(*m_feed, index, viewport());
    card->setTheme(m_theme);
    card->setTime(m_feed->wanted().time);
    card->setPredicting(m_predict->isChecked());
    connect(card, &ChartCard::seekRequested, this, &ChartPanel::seekRequested);
    connect(card, &ChartCard::zoomChanged, this, [this, card] { shareZoomOf(*card); });
    connect(card, &ChartCard::stretchChosen, this, &ChartPanel::stretchChosen);
    connect(card, &ChartCard::kindChosen, this, [this, index](const std::string& id) {
        std::vector<Chart> changed = charts();
        if (changed[index].id != id) {
            // Who has said when to stop usually wants to know where.
            const std::shared_ptr<const Results>& results = m_feed->wanted().results;
            const bool stops = results && !results->scene.until.empty() && chartNamed(id).need == ChartNeed::Nothing;
            changed[index] = {.id = id, .endValues = !stops ? "none" : id == "trajectory" ? "x" : "y"};
        }
        chooseCharts(changed);
    });
    connect(card, &ChartCard::pointChosen, this, [this, index](std::size_t point) { choosePoint(index, point); });
    connect(card, &ChartCard::moreRequested, this,
            [this, index](QWidget* button) { emit moreRequested(index, button); });
    connect(card, &ChartCard::settingsRequested, this,
            [this, index](QWidget* button) { emit settingsRequested(index, button); });
    connect(card, &ChartCard::bodyChosen, this, [this](int body) {
        setBody(body);
        emit bodyChosen(body);
    });
    return card;
}

void ChartPanel::reset(const Scene& scene) {
    m_pin->setChecked(false);

    m_feed->clear();
    m_feed->setBody(watchedBody(scene));
    follow(scene);
    for (ChartCard* card : m_cards) {
        card->setZoom({});
        card->clearSketch();
        card->setMeasuring(false);
    }
}

void ChartPanel::setTime(double time) {
    if (m_predict->isChecked() && (time > 0) != (m_feed->wanted().time > 0)) {
        viewport()->update();
    }
    m_feed->setTime(time);
    for (ChartCard* card : m_cards) {
        card->setTime(time);
    }
}

void ChartPanel::setTheme(const Theme& theme) {
    m_theme = theme;
    viewport()->update();
    arrange();
}

QString ChartPanel::nameOf(std::size_t chart) const {
    static const Scene none;
    const std::shared_ptr<const Results>& results = m_feed->wanted().results;
    return fromUtf8(chartName(results ? results->scene : none, charts()[chart]));
}

bool ChartPanel::isAwaited(std::size_t chart) const {
    if (needsSurvey(charts()[chart])) {
        return isBusy();
    }
    return needOf(charts()[chart]) == ChartNeed::Study && !source().study;
}

void ChartPanel::follow(const Scene& scene) {
    m_usual = !scene.isEquation()  ? Words{"speed", "energy", scene.view.physics ? "x" : "error", "ledger"}
              : scene.view.physics ? Words{"unknowns"}
                                   : Words{"unknowns", "error", "local-error", "stability"};
    setCharts(chartsOf(scene));
}

void ChartPanel::showCharts(const std::vector<std::string>& ids) {
    std::vector<Chart> shown = charts();
    if (std::ranges::all_of(ids, [&](const auto& id) { return std::ranges::count(shown, id, &Chart::id) > 0; })) {
        return;
    }
    const std::size_t count = std::max(shown.size(), ids.size());
    std::erase_if(shown, [&](const Chart& chart) { return std::ranges::count(ids, chart.id) > 0; });
    shown.resize(std::min(shown.size(), count - ids.size()));
    std::ranges::transform(ids, std::back_inserter(shown), [](const std::string& id) { return Chart{id}; });
    chooseCharts(shown);
}

void ChartPanel::setCharts(std::vector<Chart> charts) {
    charts.resize(std::min(charts.size(), mostCharts));
    if (charts == m_feed->charts()) {
        return;
    }
    // Cards are hidden rather than destroyed, since the change may have come from one of them.
    while (m_cards.size() < mostCharts) {
        m_cards.push_back(makeCard());
    }
    m_add->setEnabled(charts.size() < mostCharts);
    m_remove->setEnabled(charts.size() > 1);
    m_feed->setCharts(std::move(charts));
    showFigures();
}

void ChartPanel::chooseCharts(std::vector<Chart> charts) {
    setCharts(std::move(charts));
    emit chartsChosen();
}

void ChartPanel::choosePoint(std::size_t chart, std::size_t point) {
    const std::shared_ptr<const Survey> points = chart < charts().size() ? survey(chart).points : nullptr;
    if (points && point < points->curves.front().front().size()) {
        emit valueChosen(std::string(charts()[chart].sweep.path), points->curves.front().front()[point].x);
    }
}

std::vector<Figure> ChartPanel::figures() const {
    std::vector<Figure> figures;
    for (const std::shared_ptr<const Figure>& figure : m_feed->figures()) {
        const std::optional<Zoom>& zoom = m_cards[figures.size()]->zoom();
        figures.push_back(*figure);
        if (zoom) {
            figures.back().x.range = zoom->x;
            figures.back().y.range = zoom->y;
        }
    }
    return figures;
}

/// The arrows belong to playback, and a scroll area would keep them.
void ChartPanel::keyPressEvent(QKeyEvent* event) {
    event->ignore();
}

void ChartPanel::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void ChartPanel::scrollContentsBy(int /*dx*/, int /*dy*/) {
    placeCards();
    viewport()->update();
}

void ChartPanel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), toQt(m_theme.surface));
    painter.translate(0, -verticalScrollBar()->value());
    play(painter, m_board.surroundings(m_predict->isChecked() && m_feed->wanted().time <= 0));
}

/// Charts that share an axis zoom along it together.
void ChartPanel::shareZoomOf(const ChartCard& zoomed) {
    if (m_isChanging) {
        return;
    }
    {
        const QScopedValueRollback changing(m_isChanging, true);
        for (ChartCard* card : m_cards) {
            if (card != &zoomed && card->plot() != nullptr && card->panel().hasAxisLike(zoomed.panel())) {
                const Interval y = card->zoom() ? card->zoom()->y : card->plot()->y.range;
                card->setZoom(zoomed.zoom() ? std::optional(Zoom{zoomed.zoom()->x, y}) : std::nullopt);
            }
        }
    }
    arrange();
}

/// Crowded charts scroll rather than shrink to slits.
void ChartPanel::arrange() {
    if (m_cards.empty() || m_isChanging) {
        return;
    }
    std::vector<view::Panel> panels;
    panels.reserve(charts().size());
    for (std::size_t i = 0; i < charts().size(); ++i) {
        panels.push_back(m_cards[i]->panel());
    }
    const Theme theme = themeToFit(m_theme, fromQt(size()), panels.size());
    const Rect area = fromQt(viewport()->rect()).adjusted(2, 2, -2, -2);
    Board board(panels,
                {.area = area, .theme = theme, .controls = double(m_cards.front()->controlsHeight()), .scrolls = true});
    if (std::tie(board.legend.keys, board.legend.labels, board.notes) !=
        std::tie(m_board.legend.keys, m_board.legend.labels, m_board.notes)) {
        viewport()->update();
    }
    m_board = std::move(board);
    for (std::size_t i = 0; i < panels.size(); ++i) {
        m_cards[i]->setTheme(theme);
        m_cards[i]->setAxes(m_board.charts[i].axes);
    }
    placeCards();
    verticalScrollBar()->setPageStep(height());
    verticalScrollBar()->setSingleStep(20);
    verticalScrollBar()->setRange(0, qRound(m_board.bottom - area.bottom()));
}

void ChartPanel::placeCards() {
    for (std::size_t i = 0; i < m_board.charts.size(); ++i) {
        m_cards[i]->setGeometry(toQt(m_board.charts[i].cell).toRect().translated(0, -verticalScrollBar()->value()));
    }
}

void ChartPanel::showFigures() {
    static const auto nothing = std::make_shared<const Figure>(Figure{.message = " "});
    const auto firstOfBody = std::ranges::find_if(charts(), followsBody) - charts().begin();
    for (std::size_t i = 0; i < m_cards.size(); ++i) {
        const QScopedValueRollback changing(m_isChanging, true);
        const bool isUsed = i < charts().size();
        m_cards[i]->setVisible(isUsed);
        m_cards[i]->setChart(isUsed ? charts()[i] : Chart{"speed"}, isUsed ? nameOf(i) : QString());
        m_cards[i]->setFigure(isUsed ? m_feed->figures()[i] : nothing);
        m_cards[i]->showBodies(std::cmp_equal(i, firstOfBody));
    }
    arrange();
    emit figuresChanged();
}

} // namespace impetus::ui
