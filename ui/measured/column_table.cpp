#include "ui/measured/column_table.h"

#include "core/analysis/recording/watched_body.h"
#include "core/base/formula/tokens.h"
#include "core/scene/schema/phrases.h"
#include "core/scene/schema/scope.h"
#include "core/view/drawing/typeset.h"
#include "core/view/figures/series.h"
#include "ui/insight/insight_view.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>

#include <cmath>

namespace impetus::ui {
namespace {

enum TablePart { NamePart, ValuesPart, QuantityPart, UnitPart, UncertaintyPart, FitPart, RunPart };

/// The choices that come before the scene's quantities.
constexpr std::array specialRoles{ColumnRole::Unused, ColumnRole::Time, ColumnRole::Frame, ColumnRole::Run};

QString firstValuesOf(const TableColumn& column) {
    QStringList values;
    for (std::size_t i = 0; i < column.cells.size() && values.size() < 2; ++i) {
        if (!std::isnan(column.cells[i])) {
            values << shortNumber(column.cells[i], 4);
        }
    }
    const auto count = std::ranges::count_if(column.cells.all(), [](double cell) { return !std::isnan(cell); });
    if (count == 0 && !column.texts.empty()) {
        return fromUtf8(column.texts.front()).simplified() + " …";
    }
    return count == 0 ? qSay("none") : values.join("  ") + " … (" + QString::number(count) + ')';
}

} // namespace

ColumnTable::ColumnTable(const Scene& scene)
    : m_titles{say("Leave out"), say("Time"), say("Frame number"), say("Name of the run")} {
    constexpr std::size_t mostFormulas = 150;
    for (const SceneUnknown& unknown : scene.unknowns) {
        m_formulas.push_back(spelledName(unknown.name));
        m_titles.push_back(onOneLine(spelledOut(shownName(unknown))));
    }
    const int watched = watchedBody(scene);
    for (int i = -1; i < std::ssize(scene.bodies) && m_formulas.size() < mostFormulas; ++i) {
        const int body = i < 0 ? watched : i;
        for (const char* id : {"x", "y", "vx", "vy", "speed", "ax", "ay", "angle", "swing", "spin", "fx", "fy"}) {
            if (body >= 0 && i != watched && !scene.bodies[body].fixed) {
                m_formulas.push_back(formulaOf(scene, body, id));
                m_titles.push_back(onOneLine(Series(scene, m_formulas.back()).title));
            }
        }
    }
    setAccessibleName(qSay("The file's columns"));
    setColumnCount(7);
    // Translators: "Is" heads what each column holds, such as the time.
    setHorizontalHeaderLabels({qSay("Column"), qSay("Values"), qSay("Is"), qSay("Unit"), qSay("Uncertainty"),
                               qSay("Fit to it"), qSay("Run")});
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    horizontalHeader()->setSectionResizeMode(NamePart, QHeaderView::Interactive);
    horizontalHeader()->setDefaultSectionSize(10 * fontMetrics().height());
    for (const int part : {UnitPart, FitPart, RunPart}) {
        horizontalHeader()->setSectionResizeMode(part, QHeaderView::Interactive);
        setColumnWidth(part, (part == FitPart ? 4 : 6) * fontMetrics().height());
    }
    setSelectionMode(NoSelection);
    setEditTriggers(AllEditTriggers);
    setWordWrap(false);
    setTextElideMode(Qt::ElideMiddle);
    setTabKeyNavigation(false);
    connect(this, &ColumnTable::corrected, this, &ColumnTable::showGuesses);
    connect(this, &QTableWidget::cellChanged, this, [this](int row, int part) {
        if (part == FitPart) {
            matchOf(row).isFitted = item(row, part)->checkState() == Qt::Checked;
        } else if (part == RunPart) {
            m_table->columns[row].heading.run = item(row, part)->text().simplified().left(100).toStdString();
        }
        emit corrected();
    });
}

void ColumnTable::present(MeasuredTable& table, std::vector<Match>& matches) {
    m_table = &table;
    m_matches = &matches;
    const QSignalBlocker blocker(this);
    setRowCount(0);
    setRowCount(static_cast<int>(table.columns.size()));
    for (int row = 0; row < rowCount(); ++row) {
        TableColumn& column = table.columns[row];
        column.role =
            column.role == ColumnRole::Value && matchOf(row).formula.empty() ? ColumnRole::Unused : column.role;
        addRow(row);
    }
    showGuesses();
}

void ColumnTable::addRow(int row) {
    const TableColumn& column = m_table->columns[row];
    const QString name = fromUtf8(column.heading.name);
    for (const auto& [part, text] : {std::pair(NamePart, name),
                                     {ValuesPart, firstValuesOf(column)},
                                     {FitPart, {}},
                                     {RunPart, fromUtf8(column.heading.run)}}) {
        auto* cell = new QTableWidgetItem(text);
        cell->setToolTip(tipText(text));
        cell->setFlags(part == RunPart ? Qt::ItemIsEnabled | Qt::ItemIsEditable : Qt::ItemIsEnabled);
        setItem(row, part, cell);
    }

    QComboBox* quantity = makeChoice(qSay("Column {number} is", row + 1));
    connect(quantity, &QComboBox::activated, this, [this, row](int choice) { chooseQuantity(row, choice); });
    setCellWidget(row, QuantityPart, quantity);

    auto* unit = new QLineEdit;
    unit->setAccessibleName(qSay("Unit of column {number}", row + 1));
    unit->setPlaceholderText(qSay("none: SI"));
    unit->setToolTip(qSay("Such as s, ms, m, cm, px, m/s, m/s^2 or deg"));
    unit->setMaxLength(30);
    connect(unit, &QLineEdit::textEdited, this,
            [this, row](const QString& text) { setUnit(row, text.trimmed().toStdString()); });
    setCellWidget(row, UnitPart, unit);

    QComboBox* uncertainty = makeChoice(qSay("Uncertainty of column {number}", row + 1));
    uncertainty->addItem(qSay("none"));
    if (column.uncertainties.size() > 0) {
        uncertainty->addItem(qSay("as written with ±"), row);
    }
    for (int other = 0; other < rowCount(); ++other) {
        const TableColumn& holder = m_table->columns[other];
        if (other != row &&
            (holder.heading.run == column.heading.run || holder.uncertaintyOf == static_cast<std::size_t>(row))) {
            uncertainty->addItem(fromUtf8(holder.heading.name).simplified().left(60), other);
        }
    }
    connect(uncertainty, &QComboBox::activated, this, [this, row, uncertainty, own = column.uncertainties] {
        const int holder = uncertainty->currentIndex() == 0 ? -1 : uncertainty->currentData().toInt();
        m_table->setUncertainty(row, holder < 0 || holder == row ? std::nullopt : std::optional<std::size_t>(holder));
        m_table->columns[row].uncertainties = holder == row ? own : SharedNumbers();
        emit corrected();
    });
    setCellWidget(row, UncertaintyPart, uncertainty);
}

void ColumnTable::setUnit(std::size_t column, const std::string& unit) {
    for (TableColumn& namesake : m_table->columns) {
        if (namesake.heading.name == m_table->columns[column].heading.name) {
            namesake.heading.unit = unit;
        }
    }
    emit corrected();
}

void ColumnTable::showGuesses() {
    const QSignalBlocker blocker(this);
    for (int row = 0; row < rowCount(); ++row) {
        const TableColumn& column = m_table->columns[row];
        const bool isValue = column.role == ColumnRole::Value;
        auto choice = std::ranges::find(specialRoles, column.role) - specialRoles.begin();

        if (isValue && std::ranges::count(m_formulas, matchOf(row).formula) == 0) {
            m_formulas.push_back(matchOf(row).formula);
            const bool isAlongSlope = m_formulas.back().find("*cos(") != std::string::npos;
            m_titles.push_back(isAlongSlope ? say("{column} along the slope", column.heading.name) : m_formulas.back());
        }
        choice += isValue ? std::ranges::find(m_formulas, matchOf(row).formula) - m_formulas.begin() : 0;
        auto& quantity = *static_cast<QComboBox*>(cellWidget(row, QuantityPart));
        Words titles = m_titles;
        titles.front() = column.uncertaintyOf ? say("An uncertainty") : titles.front();
        setChoices(quantity, titles);
        quantity.setCurrentIndex(static_cast<int>(choice));

        auto& unit = *static_cast<QLineEdit*>(cellWidget(row, UnitPart));
        if (unit.text().trimmed() != fromUtf8(column.heading.unit)) {
            unit.setText(fromUtf8(column.heading.unit));
        }
        unit.setEnabled(isValue || column.role == ColumnRole::Time || column.uncertaintyOf);

        auto& uncertainty = *static_cast<QComboBox*>(cellWidget(row, UncertaintyPart));
        const auto holder =
            std::ranges::find(m_table->columns, std::optional<std::size_t>(row), &TableColumn::uncertaintyOf);
        const int source = holder != m_table->columns.end()  ? static_cast<int>(holder - m_table->columns.begin())
                           : column.uncertainties.size() > 0 ? row
                                                             : -1;
        uncertainty.setCurrentIndex(std::max(0, uncertainty.findData(source)));
        uncertainty.setEnabled(isValue);
        item(row, FitPart)->setFlags(isValue ? Qt::ItemIsEnabled | Qt::ItemIsUserCheckable : Qt::NoItemFlags);
        item(row, FitPart)
            ->setData(Qt::CheckStateRole, !isValue                ? QVariant()
                                          : matchOf(row).isFitted ? Qt::Checked
                                                                  : Qt::Unchecked);
    }
}

void ColumnTable::chooseQuantity(int row, int choice) {
    const bool isValue = choice >= std::ssize(specialRoles);
    for (TableColumn& namesake : m_table->columns) {
        if (namesake.heading.name == m_table->columns[row].heading.name) {
            namesake.role = isValue ? ColumnRole::Value : specialRoles.at(choice);
        } else if (!isValue && specialRoles.at(choice) == ColumnRole::Run && namesake.role == ColumnRole::Run) {
            namesake.role = ColumnRole::Unused;
        }
    }
    m_table->isTimeGuessed = false;
    matchOf(row).formula = isValue ? m_formulas[choice - specialRoles.size()] : "";
    if (std::ranges::none_of(*m_matches, [](const Match& match) { return match.isFitted && !match.formula.empty(); })) {
        matchOf(row).isFitted = isValue;
    }
    emit corrected();
}

Match& ColumnTable::matchOf(int row) {
    const std::string& name = m_table->columns[row].heading.name;
    const auto match = std::ranges::find(*m_matches, name, &Match::column);
    return match != m_matches->end() ? *match : m_matches->emplace_back(Match{.column = name, .isFitted = false});
}

} // namespace impetus::ui
