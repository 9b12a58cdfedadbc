#pragma once

#include "core/schema/parameters.h"

#include <QFrame>
#include <QPointer>

class QScrollArea;

namespace impetus {

class Document;
class ItemForm;

/// The form of a lane or a chart, in a popup beside a button. Each change applies at once.
class ItemPopup : public QFrame {
    Q_OBJECT

public:
    ItemPopup(Document& document, Item item, const QString& name, QWidget* button);

    ItemForm& form() const { return *m_form; }

signals:
    void tableauRequested(std::size_t lane);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void fit();

    ItemForm* m_form;
    QScrollArea* m_scroll;
    QPointer<QWidget> m_button;
};

} // namespace impetus
