#pragma once

#include "core/scene/scene.h"

#include <QTableWidget>

namespace impetus {

/// A Butcher tableau in cells that take fractions: the nodes c down the left, worked out from the rows of A, and the
/// weights b along the bottom.
class TableauGrid : public QTableWidget {
    Q_OBJECT

public:
    explicit TableauGrid(QWidget* parent = nullptr);

    /// Emits nothing.
    void setTableau(const Tableau& tableau);
    const Tableau& tableau() const { return m_tableau; }

    QSize sizeHint() const override;

signals:
    void edited(const impetus::Tableau& tableau);
    /// What was typed is not a number. The cell keeps its old value.
    void refused(const QString& reason);

private:
    void showNumber(int row, int column, double value);
    void takeEdit(const QTableWidgetItem* cell);

    Tableau m_tableau;
};

} // namespace impetus
