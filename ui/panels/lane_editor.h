#pragma once

#include <QFrame>

namespace impetus {

class Document;

/// A lane's form in a popup. Each change applies at once.
class LaneEditor : public QFrame {
    Q_OBJECT

public:
    LaneEditor(Document& document, std::size_t lane, QWidget* parent);

signals:
    void tableauRequested(std::size_t lane);
    void resized();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
};

} // namespace impetus
