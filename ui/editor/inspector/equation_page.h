#pragma once

#include "ui/document/document.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace impetus::ui {

class TypesetLine;

/// A scene's equations as lines of text, typeset as they are typed. Enter or leaving the box applies them. What is
/// refused stays in the box.
class EquationPage : public QWidget {
public:
    explicit EquationPage(Document& document);

    /// Takes the focus, with the text selected to be typed over.
    void beginTyping();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool apply();
    void follow();
    void showCommitted();
    void typeset();
    void adoptMissingNames();

    Document& m_document;
    QPlainTextEdit* m_text;
    QLabel* m_refusal;
    QPushButton* m_offer;
    std::vector<TypesetLine*> m_lines;
    /// The scene's equations when the box was last in step with them.
    std::string m_committed;
    Words m_missing;
    bool m_isApplying = false;
};

} // namespace impetus::ui
