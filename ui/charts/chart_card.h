#pragma once

#include "ui/charts/chart_view.h"
#include "ui/charts/figure_feed.h"

#include <QPointer>

class QComboBox;
class QProgressBar;
class QPushButton;
class QToolButton;

namespace impetus::ui {

/// A chart with its controls, which are in a row above it. Its tools show while it is pointed at or has the focus.
class ChartCard : public ChartView {
    Q_OBJECT

public:
    /// It shows the feed's chart with this index.
    ChartCard(FigureFeed& feed, std::size_t index, QWidget* parent);
    ~ChartCard() override;

    void setChart(const Chart& chart, const QString& name);
    int controlsHeight() const;
    /// Offers the moving bodies of the feed's results, if there is a choice and `offered` is set.
    void showBodies(bool offered);

signals:
    void kindChosen(const std::string& id);
    /// For the button that a menu or a popup is to open at.
    void moreRequested(QWidget* button);
    void settingsRequested(QWidget* button);
    void bodyChosen(int body);

protected:
    bool event(QEvent* event) override;

private:
    void offerKinds();
    void makeButtons();
    void showStudy();
    void showTools();
    void placeControls();

    FigureFeed& m_feed;
    Chart m_chart{"speed"};
    QString m_name;
    QStringList m_bodyNames;
    QToolButton* m_kinds;
    /// The list of charts while it is open, and what is in it.
    QPointer<QWidget> m_list;
    std::vector<const ChartKind*> m_offered;
    QComboBox* m_bodies;
    QToolButton* m_resetZoom;
    /// From right to left.
    std::vector<QToolButton*> m_buttons;
    QProgressBar* m_progress;
    QProgressBar* m_surveyProgress;
    QPushButton* m_studyButton;
};

} // namespace impetus::ui
