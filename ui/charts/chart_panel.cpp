#include "ui/charts/chart_panel.h"

#include "core/recording/watched_body.h"
#include "ui/charts/chart_card.h"

#include <QAction>
#include <QScrollBar>

namespace impetus {

ChartPanel::ChartPanel(QWidget* parent) : QAbstractScrollArea(parent), m_feed(new FigureFeed(this)) {
    setAccessibleName(tr("Charts"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    viewport()->setAutoFillBackground(false);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    makeActions();
    connect(m_feed, &FigureFeed::figuresChanged, this, &ChartPanel::showFigures);
    setChartIds({});
}

void ChartPanel::makeActions() {
    const auto make = [this](const QString& text, const QString& help) {
        auto* action = new QAction(text, this);
        action->setToolTip(help);
        addAction(action);
        return action;
    };
    m_pin = make(tr("Pin &curves"), tr("Keep these curves as faint ghosts, to compare with after a change"));
    m_pin->setCheckable(true);
    m_pin->setShortcut(Qt::CTRL | Qt::Key_K);
    connect(m_pin, &QAction::toggled, m_feed, &FigureFeed::setPinned);

    m_predict = make(tr("Pre&dict"), tr("Hide the curves, sketch a guess, then play to reveal them"));
    m_predict->setCheckable(true);
    m_predict->setShortcut(Qt::CTRL | Qt::Key_G);
    connect(m_predict, &QAction::toggled, this, [this](bool predicting) {
        for (ChartCard* card : m_cards) {
            card->setPredicting(predicting);
        }
        if (predicting) {
            emit seekRequested(0);
        }
    });

    m_add = make(tr("&Add a chart"), {});
    connect(m_add, &QAction::triggered, this, [this] {
        std::vector<const ChartKind*> kinds = m_feed->kinds();
        const auto usual = chartsNamed({"speed", "energy", m_physicsOnly ? "x" : "error", "ledger"});
        kinds.push_back(*std::ranges::find_if(usual, [&](auto* kind) { return std::ranges::count(kinds, kind) == 0; }));
        chooseCharts(kinds);
    });
    m_remove = make(tr("&Remove the last chart"), {});
    connect(m_remove, &QAction::triggered, this, [this] {
        chooseCharts({m_feed->kinds().begin(), m_feed->kinds().end() - 1});
    });
    connect(make(tr("Reset the charts' &zoom"), {}), &QAction::triggered, this, [this] {
        for (ChartCard* card : m_cards) {
            card->setZoom({});
        }
    });
}

ChartCard* ChartPanel::makeCard() {
    auto* card = new ChartCard(*m_feed, viewport());
    card->setTheme(m_theme);
    card->setTime(m_feed->wanted().time);
    card->setPredicting(m_predict->isChecked());
    connect(card, &ChartCard::seekRequested, this, &ChartPanel::seekRequested);
    connect(card, &ChartCard::kindChosen, this, [this, index = m_cards.size()](const ChartKind* kind) {
        std::vector<const ChartKind*> kinds = m_feed->kinds();
        kinds[index] = kind;
        chooseCharts(kinds);
    });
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
    setView(scene.view);
    for (ChartCard* card : m_cards) {
        card->setZoom({});
        card->clearSketch();
    }
}

void ChartPanel::setResults(std::shared_ptr<const Results> results) {
    m_feed->setResults(std::move(results));
}

void ChartPanel::setTime(double time) {
    m_feed->setTime(time);
    for (ChartCard* card : m_cards) {
        card->setTime(time);
    }
}

void ChartPanel::setTheme(const Theme& theme) {
    m_theme = theme;
    arrange();
}

std::vector<std::string> ChartPanel::chartIds() const {
    std::vector<std::string> ids;
    for (const ChartKind* kind : m_feed->kinds()) {
        ids.emplace_back(kind->id);
    }
    return ids;
}

void ChartPanel::setChartIds(const std::vector<std::string>& ids) {
    setCharts(chartsNamed(ids));
}

void ChartPanel::setView(const View& view) {
    setCharts(chartsOf(view));
    if (std::exchange(m_physicsOnly, view.physics) != view.physics) {
        for (ChartCard* card : m_cards) {
            card->offerKinds(m_physicsOnly);
        }
    }
}

void ChartPanel::showCharts(const std::vector<std::string>& ids) {
    const std::vector<const ChartKind*> asked = chartsNamed(ids);
    std::vector<const ChartKind*> kinds = m_feed->kinds();
    if (std::ranges::all_of(asked, [&](auto* kind) { return std::ranges::count(kinds, kind) > 0; })) {
        return;
    }
    const std::size_t count = std::max(kinds.size(), asked.size());
    std::erase_if(kinds, [&](auto* kind) { return std::ranges::count(asked, kind) > 0; });
    kinds.resize(std::min(kinds.size(), count - asked.size()));
    kinds.insert(kinds.end(), asked.begin(), asked.end());
    chooseCharts(kinds);
}

void ChartPanel::setCharts(std::vector<const ChartKind*> kinds) {
    kinds.resize(std::min(kinds.size(), mostCharts));
    if (kinds == m_feed->kinds()) {
        return;
    }
    // Cards are hidden rather than destroyed, since the change may have come from one of them.
    while (m_cards.size() < mostCharts) {
        m_cards.push_back(makeCard());
    }
    m_feed->setCharts(kinds);
    for (std::size_t i = 0; i < m_cards.size(); ++i) {
        m_cards[i]->setVisible(i < kinds.size());
        m_cards[i]->setKind(*kinds[std::min(i, kinds.size() - 1)]);
    }
    m_add->setEnabled(kinds.size() < mostCharts);
    m_remove->setEnabled(kinds.size() > 1);
    showFigures();
}

void ChartPanel::chooseCharts(std::vector<const ChartKind*> kinds) {
    setCharts(std::move(kinds));
    emit chartsChosen();
}

int ChartPanel::body() const {
    return m_feed->wanted().body;
}

void ChartPanel::setBody(int body) {
    m_feed->setBody(body);
}

const ChartSource& ChartPanel::source() const {
    return m_feed->shown();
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

bool ChartPanel::isBusy() const {
    return m_feed->isBusy();
}

void ChartPanel::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void ChartPanel::scrollContentsBy(int /*dx*/, int /*dy*/) {
    arrange();
}

/// Crowded charts take smaller type, and then scroll rather than shrink to slits.
void ChartPanel::arrange() {
    std::vector<bool> tall;
    for (const std::shared_ptr<const Figure>& figure : m_feed->figures()) {
        tall.push_back(figure->tall);
    }
    constexpr double leastHeight = 160;
    const std::vector<QRectF> even = chartCells(viewport()->rect(), std::vector<bool>(tall.size()), 4);
    const double fitting = even.empty() ? m_theme.scale : even.front().height() / leastHeight;
    const Theme theme(m_theme.kind, std::clamp(fitting, std::min(m_theme.scale, compactScale), m_theme.scale));
    const std::vector<QRectF> cells = chartCells(viewport()->rect(), tall, 4, leastHeight * theme.scale);
    const int bottom = cells.empty() ? 0 : qRound(cells.back().bottom());
    // A cell's edge is rounded, so it may end a pixel too low.
    verticalScrollBar()->setRange(0, bottom > height() + 1 ? bottom - height() : 0);
    verticalScrollBar()->setPageStep(height());
    verticalScrollBar()->setSingleStep(20);
    for (std::size_t i = 0; i < cells.size(); ++i) {
        m_cards[i]->setTheme(theme);
        m_cards[i]->setGeometry(cells[i].toRect().translated(0, -verticalScrollBar()->value()));
    }
}

void ChartPanel::showFigures() {
    static const auto nothing = std::make_shared<const Figure>(Figure{.message = " "});
    const std::vector<const ChartKind*>& kinds = m_feed->kinds();
    const auto firstOfBody = std::ranges::find(kinds, ChartNeed::Body, &ChartKind::need) - kinds.begin();
    for (std::size_t i = 0; i < m_cards.size(); ++i) {
        m_cards[i]->setFigure(i < kinds.size() ? m_feed->figures()[i] : nothing);
        m_cards[i]->showBodies(std::cmp_equal(i, firstOfBody));
    }
    arrange();
    emit figuresChanged();
}

} // namespace impetus
