#pragma once

#include "ui/editor/workbench.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QScrollArea;

namespace impetus {

class Form;
class ItemList;

/// Every key of what is selected, or of the scene itself, under a list of all that the scene holds.
class Inspector : public QWidget {
    Q_OBJECT

public:
    explicit Inspector(Workbench& bench);
    ~Inspector() override;

signals:
    void tableauRequested(std::size_t lane);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// What a form's rows were made for. While it stays the same, only their values change.
    struct Plan {
        std::vector<Item> items;
        std::vector<const Parameter*> keys;
        std::vector<std::pair<std::string, const Parameter*>> settings;
        bool operator==(const Plan&) const = default;
    };

    QWidget* makeAddButton();
    Plan plan() const;
    void follow();
    void dropForm();
    void rebuild();
    void showHelp(QWidget* focused);

    Workbench& m_bench;
    ItemList* m_items;
    QComboBox* m_chooser;
    QScrollArea* m_scroll;
    QLabel* m_help;
    Form* m_form = nullptr;
    Plan m_plan;
};

} // namespace impetus
