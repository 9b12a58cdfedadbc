#pragma once

#include "core/analysis/runs/results.h"
#include "ui/editor/workbench.h"

#include <QWidget>

#include <memory>

class QComboBox;
class QLabel;
class QScrollArea;

namespace impetus::ui {

class EquationPage;
class ItemForm;
class ItemList;

/// Every key of what is selected, or of the scene itself, under a list of all that the scene holds.
class Inspector : public QWidget {
    Q_OBJECT

public:
    explicit Inspector(Workbench& bench);
    ~Inspector() override;

    /// The run tells which bodies touch. Null while there is none.
    void setResults(std::shared_ptr<const Results> results);
    /// In the box of equations.
    void beginTyping();

signals:
    void ownMethodRequested(std::size_t lane);

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    QWidget* makeAddButton();
    void follow();
    void showPairs();
    void showHelp(QWidget* focused);

    Workbench& m_bench;
    EquationPage* m_equations;
    ItemList* m_items;
    QComboBox* m_chooser;
    QScrollArea* m_scroll;
    QLabel* m_pairs;
    QLabel* m_help;
    ItemForm* m_form;
    std::shared_ptr<const Results> m_results;
};

} // namespace impetus::ui
