#include "ui/panels/lane_editor.h"

#include "ui/document/document.h"
#include "ui/forms/item_form.h"

#include <QKeyEvent>
#include <QVBoxLayout>

namespace impetus {

LaneEditor::LaneEditor(Document& document, std::size_t lane, QWidget* parent) : QFrame(parent, Qt::Popup) {
    setAttribute(Qt::WA_DeleteOnClose);
    setProperty("role", "popup");
    setAccessibleName(tr("Lane %1").arg(lane + 1));
    auto* form = new ItemForm(document);
    form->setFixedWidth(26 * QFontInfo(font()).pixelSize());
    auto* column = new QVBoxLayout(this);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addWidget(form);
    form->showItems({{Part::Lane, lane}});
    form->focusFirstField();

    // A half-typed value must not land in what may now be another lane.
    const auto abandon = [this, form, &document] {
        document.disconnect(this);
        form->clear();
        close();
    };
    connect(&document, &Document::opened, this, abandon);
    connect(&document, &Document::sceneChanged, this, [=, &document, lanes = document.scene().lanes.size()] {
        document.scene().lanes.size() == lanes ? form->showItems({{Part::Lane, lane}}) : abandon();
    });
    connect(form, &ItemForm::tableauRequested, this, [this, lane] {
        close();
        emit tableauRequested(lane);
    });
}

void LaneEditor::resizeEvent(QResizeEvent* /*event*/) {
    emit resized();
}

void LaneEditor::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        close();
    } else {
        QFrame::keyPressEvent(event);
    }
}

} // namespace impetus
