#pragma once

#include "core/scene/types/scene.h"

#include <QObject>

#include <functional>

class QMenu;

namespace impetus::ui {

class ChartPanel;
class Document;

/// What a chart's own buttons do to the scene: its curves, its sweep and its settings.
class ChartEditing : public QObject {
    Q_OBJECT

public:
    ChartEditing(Document& document, ChartPanel& panel);

    /// Makes the last chart a Poincaré section of the watched body: at a crossing, or once a period.
    void makeSection(bool periodic);

signals:
    void refused(const QString& reason);
    /// A chart's menu is about to open, and may be added to.
    void offering(QMenu& menu, std::size_t chart);

private:
    void offerMore(std::size_t chart, QWidget* button);
    void offerCurves(QMenu& menu, std::size_t chart);
    void offerSweeps(QMenu& menu, std::size_t chart);
    void openSettings(std::size_t chart, QWidget* button, const QString& key = {});
    void chooseValue(const std::string& path, double value);

    /// A ready-made chart as the formulas that it shows, if it has any.
    Chart asFormulas(std::size_t chart) const;
    /// Where a chart on show is in the view's list. The usual two are first written into an empty list.
    std::size_t placeIn(Scene& scene, std::size_t chart) const;
    /// Turns the chart into formulas, and changes it. The change is given its place in the view's list.
    void change(std::size_t chart, const QString& undoText, const std::function<void(Scene&, std::size_t)>& edit);
    void apply(const QString& undoText, const std::function<void(Scene&)>& edit);

    Document& m_document;
    ChartPanel& m_panel;
};

} // namespace impetus::ui
