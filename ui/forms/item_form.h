#pragma once

#include "core/scene/schema/parameters.h"

#include <QWidget>

#include <string>
#include <utility>
#include <vector>

namespace impetus::ui {

class Document;
class Form;

/// Every key of some items of one kind, for the inspector and for a lane's popup alike.
class ItemForm : public QWidget {
    Q_OBJECT

public:
    explicit ItemForm(Document& document, QWidget* parent = nullptr);
    ~ItemForm() override;

    /// Call it again after each change of the scene. The items must exist.
    void showItems(const std::vector<Item>& items);
    /// Drops the rows, and whatever is half typed in them.
    void clear();
    /// A sentence on text that was refused and is still in its field. Empty if there is none.
    QString refusedEntry() const;
    void focusFirstField();
    /// The last field of that key, if there is one.
    void focusField(const QString& key);

signals:
    void ownMethodRequested(std::size_t lane);

private:
    /// What the rows were made for. While it stays the same, only their values change.
    struct Plan {
        std::vector<Item> items;
        std::vector<const Parameter*> keys;
        std::vector<std::pair<std::string, const Parameter*>> settings;
        bool hasCoefficients = false;
        bool isPolar = false;
        std::size_t curves = 0;
        std::string units;
        std::vector<std::string> namedRows;

        bool operator==(const Plan&) const = default;
    };

    Plan planFor(const std::vector<Item>& items) const;
    void rebuild();

    Document& m_document;
    Form* m_form = nullptr;
    Plan m_plan;
};

} // namespace impetus::ui
