#pragma once

#include "ui/insight/insight_view.h"

class QPushButton;
class QSpinBox;
class QTextBrowser;

namespace impetus {

class ChartView;
class TableauGrid;

/// A student's own Runge-Kutta method: its tableau, the order conditions that it meets and its stability region. Every
/// edit goes straight to a lane of the document.
class TableauEditor : public InsightView {
    Q_OBJECT

public:
    explicit TableauEditor(const InsightContext& context);

    void refresh() override;
    /// A custom lane is edited itself. Any other is the starting point of a new lane.
    void editLane(std::size_t lane);

private:
    void layOut();
    void listLanes();
    /// Empty while the tableau has yet to become a lane.
    std::optional<std::size_t> lane() const;
    void showTableau();
    void showRegion();
    void apply(const Tableau& tableau);
    void startFrom(int row);
    void setStages(int stages);

    QComboBox* m_lane;
    QComboBox* m_start;
    QSpinBox* m_stages;
    QPushButton* m_add;
    TableauGrid* m_grid;
    QLabel* m_verdict;
    QLabel* m_warning;
    QTextBrowser* m_conditions;
    ChartView* m_region;

    std::shared_ptr<const Scene> m_scene;
    std::vector<std::size_t> m_customLanes;
    /// What a new lane will be made from.
    Lane m_draft;
    std::shared_ptr<const Results> m_results;
    double m_time = 0;
    Theme m_theme;
};

} // namespace impetus
