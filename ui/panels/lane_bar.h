#pragma once

#include "core/view/drawing/theme.h"

#include <QWidget>

class QMenu;
class QToolButton;

namespace impetus::ui {

class Document;

/// A chip for each lane, to change or remove it, and a button that adds one.
class LaneBar : public QWidget {
    Q_OBJECT

public:
    explicit LaneBar(Document& document, QWidget* parent = nullptr);

    /// The methods, each of which adds a lane.
    QMenu* addMenu() const { return m_methods; }
    void setTheme(const Theme& theme);

signals:
    /// No lane means a new one.
    void ownMethodRequested(std::optional<std::size_t> lane);
    void refused(const QString& reason);

private:
    class Chip;

    void buildMenu();
    void follow();
    /// With the last lane's method and settings, if none is given.
    void addLane(std::string_view method);
    void removeLane(std::size_t lane);
    void editLane(std::size_t lane);

    Document& m_document;
    std::vector<Chip*> m_chips;
    QToolButton* m_add;
    QMenu* m_methods;
    /// Its entries that an equation cannot use.
    QList<QAction*> m_ofBodies;
};

} // namespace impetus::ui
