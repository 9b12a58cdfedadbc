#pragma once

#include "ui/charts/chart_view.h"
#include "ui/charts/figure_feed.h"

class QComboBox;
class QProgressBar;
class QPushButton;
class QToolButton;

namespace impetus {

/// A chart with its controls. They sit in its corner, in the legend's row, so that they cost no height.
class ChartCard : public ChartView {
    Q_OBJECT

public:
    ChartCard(FigureFeed& feed, QWidget* parent);

    void offerKinds(bool physicsOnly);
    void setKind(const ChartKind& kind);
    /// Offers the moving bodies of the feed's results, if there is a choice and `offered` is set.
    void showBodies(bool offered);

signals:
    void kindChosen(const impetus::ChartKind* kind);
    void bodyChosen(int body);

protected:
    bool event(QEvent* event) override;

private:
    void showStudy();
    void placeControls();

    FigureFeed& m_feed;
    const ChartKind* m_kind = nullptr;
    QStringList m_bodyNames;
    QComboBox* m_kinds;
    QComboBox* m_bodies;
    QToolButton* m_resetZoom;
    QProgressBar* m_progress;
    QPushButton* m_studyButton;
};

} // namespace impetus
