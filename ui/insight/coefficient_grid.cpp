#include "ui/insight/coefficient_grid.h"

#include "core/scene/methods/method.h"
#include "core/scene/schema/key_formulas.h"
#include "core/view/sheets/coefficient_table.h"
#include "core/view/working/notation.h"
#include "ui/insight/insight_view.h"
#include "ui/theme/plain_text.h"

#include <QHeaderView>
#include <QScrollBar>

namespace impetus::ui {
CoefficientGrid::CoefficientGrid(QWidget* parent) : QTableWidget(parent) {
    setAccessibleName(qSay("Coefficients"));
    setSelectionMode(SingleSelection);
    setEditTriggers(DoubleClicked | EditKeyPressed | AnyKeyPressed);
    setTabKeyNavigation(false);
    setWordWrap(false);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Maximum);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    horizontalHeader()->setMinimumSectionSize(3 * fontMetrics().height());
    horizontalHeader()->setHighlightSections(false);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    connect(this, &QTableWidget::itemChanged, this, [this](const QTableWidgetItem* cell) {
        emit typed(cell->row(), cell->column() - 1, cell->text().trimmed());
    });
}

void CoefficientGrid::setLane(const Lane& lane) {
    const QSignalBlocker blocker(this);
    Coefficients numbers = lane.coefficients.value();
    const std::vector<CoefficientRow> rows = rowsOf(numbers);
    const int columns = static_cast<int>(rows.front().values.size());
    makeCells(static_cast<int>(rows.size()), columns + 1);
    const std::vector<Words> table = coefficientTable(lane);
    setHorizontalHeaderLabels(textsOf(table.front()));
    horizontalHeader()->setVisible(std::holds_alternative<Multistep>(numbers));
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
    for (int i = 0; i < rowCount(); ++i) {
        const bool isWeight = rows[i].key == "b" || rows[i].key == "b_hat";
        item(i, 0)->setText(fromUtf8(table[i + 1].front()));
        QFont type = font();
        type.setBold(isWeight);
        for (int j = 0; j < columns; ++j) {
            QTableWidgetItem& cell = *item(i, j + 1);
            const QString formula = fromUtf8(formulaAt(lane, i, j));
            const QString value = fromUtf8(fractionText(rows[i].values[j]));
            cell.setFont(type);
            cell.setText(fromUtf8(table[i + 1][j + 1]));
            cell.setToolTip(tipText(formula.isEmpty() || formula == value ? value : formula + " = " + value));
            cell.setData(Qt::AccessibleDescriptionRole,
                         qSay("{key}, row {row}, column {column}", rows[i].key, i + 1, j + 1));
            cell.setBackground(isWeight ? QBrush(palette().alternateBase()) : QBrush());
        }
    }
    updateGeometry();
}

QSize CoefficientGrid::sizeHint() const {
    const bool scrolls = columnCount() * horizontalHeader()->minimumSectionSize() > width();
    return {300, rowCount() * verticalHeader()->defaultSectionSize() + 2 * frameWidth() +
                     (horizontalHeader()->isHidden() ? 0 : horizontalHeader()->sizeHint().height()) +
                     (scrolls ? horizontalScrollBar()->sizeHint().height() : 0)};
}

void CoefficientGrid::makeCells(int rows, int columns) {
    if (rowCount() == rows && columnCount() == columns) {
        return;
    }
    clear();
    setRowCount(rows);
    setColumnCount(columns);
    for (int i = 0; i < rows * columns; ++i) {
        auto* cell = new QTableWidgetItem;
        cell->setTextAlignment(Qt::AlignCenter);
        if (i % columns == 0) {
            cell->setFlags(Qt::NoItemFlags);
        }
        setItem(i / columns, i % columns, cell);
    }
    horizontalHeader()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    setCurrentCell(0, 1);
}

} // namespace impetus::ui
