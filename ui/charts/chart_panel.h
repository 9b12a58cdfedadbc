#pragma once

#include "core/view/drawing/theme.h"
#include "core/view/plots/board.h"
#include "ui/charts/figure_feed.h"

#include <QAbstractScrollArea>

namespace impetus::ui {

class ChartCard;

/// The live charts: one to four, each chosen from a drop-down, with one legend and one time cursor. Figures are built
/// off the GUI thread, so they follow a setter by a moment.
class ChartPanel : public QAbstractScrollArea {
    Q_OBJECT

public:
    static constexpr std::size_t mostCharts = 4;

    explicit ChartPanel(QWidget* parent = nullptr);

    /// For a newly opened scene: its own charts and body, with no results, zoom, ghosts or sketch. Predicting stays on.
    void reset(const Scene& scene);
    /// Whole or partial; null for none.
    void setResults(std::shared_ptr<const Results> results) { m_feed->setResults(std::move(results)); }
    /// Cheap enough for every frame.
    void setTime(double time);
    /// Its scale sets the size of type and lines.
    void setTheme(const Theme& theme);

    const std::vector<Chart>& charts() const { return m_feed->charts(); }
    /// That of a chart's drop-down.
    QString nameOf(std::size_t chart) const;
    /// Whether a chart waits for runs of its own.
    bool isAwaited(std::size_t chart) const;
    const Surveyed& survey(std::size_t chart) const { return m_feed->survey(chart); }
    /// Shows the charts of its view, and offers only those that it allows.
    void follow(const Scene& scene);
    /// Shows these charts in place of the last ones, unless they are there already.
    void showCharts(const std::vector<std::string>& ids);

    /// An index into the scene's bodies, or -1.
    int body() const { return m_feed->wanted().body; }
    void setBody(int body) { m_feed->setBody(body); }

    /// Checkable: keeps the present curves as faint ghosts.
    QAction* pinAction() const { return m_pin; }
    /// Checkable: hides the curves ahead of the cursor, and lets the mouse sketch a guess.
    QAction* predictAction() const { return m_predict; }
    /// The charts' own entries for a menu: those two, adding and removing a chart, and resetting the zoom.
    QList<QAction*> menuActions() const { return actions(); }

    /// What the figures on show were drawn from.
    const ChartSource& source() const { return m_feed->shown(); }
    /// The figures on show, with their zoom.
    std::vector<Figure> figures() const;
    /// Their legend, their notes and their places, before any scrolling.
    const Board& board() const { return m_board; }
    /// Whether newer figures are on their way.
    bool isBusy() const { return m_feed->isBusy(); }

    QSize minimumSizeHint() const override { return {240, 200}; }
    QSize sizeHint() const override { return {600, 440}; }

signals:
    /// The user chose other charts.
    void chartsChosen();
    void bodyChosen(int body);
    /// The user clicked on a point of a sweep.
    void valueChosen(const std::string& path, double value);
    /// The user dragged across a chart of measured data.
    void stretchChosen(double from, double to);
    void moreRequested(std::size_t chart, QWidget* button);
    void settingsRequested(std::size_t chart, QWidget* button);
    /// The user clicked on a time, or began a prediction, which rewinds.
    void seekRequested(double time);
    void figuresChanged();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    void makeActions();
    ChartCard* makeCard();
    void setCharts(std::vector<Chart> charts);
    void chooseCharts(std::vector<Chart> charts);
    void choosePoint(std::size_t chart, std::size_t point);
    void shareZoomOf(const ChartCard& zoomed);
    void arrange();
    void placeCards();
    void showFigures();

    FigureFeed* m_feed;
    std::vector<ChartCard*> m_cards;
    Theme m_theme;
    Board m_board;
    /// Cards that change together are arranged once.
    bool m_isChanging = false;
    /// What a new chart shows, in order of preference.
    std::vector<std::string> m_usual;
    QAction* m_pin = nullptr;
    QAction* m_predict = nullptr;
    QAction* m_add = nullptr;
    QAction* m_remove = nullptr;
};

} // namespace impetus::ui
