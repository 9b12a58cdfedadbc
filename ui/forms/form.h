#pragma once

#include "core/scene/schema/parameters.h"
#include "ui/document/document.h"

#include <QWidget>

#include <functional>

class QGridLayout;
class QLabel;

namespace impetus::ui {

class ValueField;

/// Rows of a label, a field, a unit and a button, with room under each for the reason that it was refused.
class Form : public QWidget {
    Q_OBJECT

public:
    struct Row {
        QString label;
        QString unit;
        QString help;
        QWidget* field = nullptr;
        QWidget* button = nullptr;
        /// The field goes on a line of its own.
        bool wide = false;
    };

    explicit Form(Document& document);
    ~Form() override;

    const Scene& scene() const { return m_document.scene(); }
    Document& document() const { return m_document; }

    /// Returns the label for its refusals.
    QLabel* addRow(const Row& row);
    /// A row that shows the field's own refusals.
    QLabel* addField(Row row, ValueField* field);
    /// A line of text, which takes no room while it is empty.
    void addNote(const char* role, const std::function<QString()>& text);
    static void showRefusal(QLabel* label, const Refusal& refusal);
    /// Whether any form within a widget has refused what was typed in it.
    static bool showsRefusalIn(const QWidget& parent);

    /// Makes a change to a copy of the scene, and applies that.
    Refusal edit(const std::function<void(Scene&)>& change, const QString& undoText, const QString& mergeKey = {});
    /// Its items may be gone, so from now on it changes nothing, not even when a field loses the focus.
    void retire() { m_retired = true; }

    /// Runs `show` now and at each refresh.
    void onRefresh(const std::function<void()>& show);
    void refresh() const;

signals:
    void ownMethodRequested(std::size_t lane);

private:
    QLabel* addLine(const char* role);

    Document& m_document;
    QGridLayout* m_grid;
    std::vector<std::function<void()>> m_shows;
    bool m_retired = false;
};

/// The keys to show for a selection: those that all its items have, and could share.
std::vector<const Parameter*> sharedKeys(const Scene& scene, const std::vector<Item>& items);
/// The parameter or slider whose draw goes with a selection, if there is one.
std::optional<Item> drawnItemAmong(const Scene& scene, const std::vector<Item>& items);
/// A row for each of those keys, and for that draw. It shows the first item's value and sets that of all.
void addKeyRows(Form& form, const std::vector<Item>& items);
/// A lane's coefficients, what its method loses in this scene, and its own settings.
void addLaneRows(Form& form, std::size_t lane);
bool showsCoefficients(const Scene& scene, std::size_t lane);
/// A chart's ready-made kind or its formulas.
void addChartRows(Form& form, std::size_t chart);
/// A body's speed and direction, or a rod's length and angle.
void addPolarRows(Form& form, Item item);

/// A body's density, which sets its mass.
void addDensityRow(Form& form, std::size_t body);
/// The parameters that a track's formulas use, such as the radius of a loop.
void addTrackRows(Form& form, std::size_t body);
/// The way that a rope goes round each of its discs.
void addDiscRows(Form& form, std::size_t rope);

} // namespace impetus::ui
