#pragma once

#include "ui/theme/theme.h"

#include <QTextBrowser>

namespace impetus {

class NotesDocument;

/// A lesson's explanation. Its type shrinks a little, if that saves scrolling.
class NotesView : public QTextBrowser {
    Q_OBJECT

public:
    explicit NotesView(QWidget* parent = nullptr);

    void setNotes(const QString& markdown);
    void setTheme(const Theme& theme);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void typeset();

    NotesDocument* m_document;
    QString m_markdown;
    Theme m_theme;
    QSize m_typesetFor;
};

} // namespace impetus
