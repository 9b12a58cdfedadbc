#include "ui/insight/tableau_grid.h"

#include "core/formula/typed_number.h"
#include "core/integrators/catalogue.h"
#include "core/io/number_text.h"
#include "ui/insight/notation.h"

#include <QHeaderView>

namespace impetus {

TableauGrid::TableauGrid(QWidget* parent) : QTableWidget(parent) {
    setAccessibleName(tr("Butcher tableau"));
    setSelectionMode(SingleSelection);
    setEditTriggers(DoubleClicked | EditKeyPressed | AnyKeyPressed);
    setTabKeyNavigation(false);
    setWordWrap(false);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Maximum);
    horizontalHeader()->hide();
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    connect(this, &QTableWidget::itemChanged, this, &TableauGrid::takeEdit);
}

void TableauGrid::setTableau(const Tableau& tableau) {
    const QSignalBlocker blocker(this);
    m_tableau = tableau;
    const int stages = static_cast<int>(tableau.b.size());
    if (rowCount() != stages + 1) {
        clear();
        setRowCount(stages + 1);
        setColumnCount(stages + 1);
        for (int i = 0; i < rowCount() * columnCount(); ++i) {
            auto* cell = new QTableWidgetItem;
            cell->setTextAlignment(Qt::AlignCenter);
            if (i % columnCount() == 0) {
                cell->setFlags(Qt::NoItemFlags);
            }
            setItem(i / columnCount(), i % columnCount(), cell);
        }
        setCurrentCell(0, 1);
    }
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);

    const std::vector<double> nodes = nodesOf(tableau);
    item(stages, 0)->setText(tr("weights b"));
    for (int i = 0; i < stages; ++i) {
        item(i, 0)->setText(tr("c = %1").arg(fractionText(nodes[i], 4)));
        for (int j = 0; j < stages; ++j) {
            showNumber(i, j + 1, tableau.a[i][j]);
        }
        showNumber(stages, i + 1, tableau.b[i]);
    }
    updateGeometry();
}

QSize TableauGrid::sizeHint() const {
    return {300, rowCount() * verticalHeader()->defaultSectionSize() + 2 * frameWidth()};
}

void TableauGrid::showNumber(int row, int column, double value) {
    const bool isWeight = row + 1 == rowCount();
    QTableWidgetItem& cell = *item(row, column);
    QFont type = font();
    type.setBold(isWeight);
    cell.setFont(type);
    cell.setText(fractionText(value, 6));
    cell.setToolTip(fractionText(value));
    cell.setData(Qt::AccessibleDescriptionRole,
                 isWeight ? tr("weight %1").arg(column) : tr("a, row %1, column %2").arg(row + 1).arg(column));
    cell.setBackground(isWeight ? QBrush(palette().alternateBase()) : QBrush());
}

void TableauGrid::takeEdit(const QTableWidgetItem* cell) {
    Tableau changed = m_tableau;
    std::vector<double>& row = cell->row() + 1 == rowCount() ? changed.b : changed.a[cell->row()];
    try {
        row[cell->column() - 1] = cell->text().trimmed().isEmpty() ? 0 : typedNumber(cell->text().toStdString());
    } catch (const InputError& error) {
        setTableau(Tableau(m_tableau));
        emit refused(QString::fromUtf8(error.what()));
        return;
    }
    emit edited(changed);
}

} // namespace impetus
