#pragma once

#include <QTextCursor>
#include <QTextDocument>

namespace impetus::ui {

/// A scene's notes: Markdown, with formulas between $ signs, or between $$ on a line of their own. HTML stays text,
/// images and links are reduced to their words, and nothing is ever loaded.
class NotesDocument : public QTextDocument {
public:
    explicit NotesDocument(QObject* parent = nullptr);

    /// Replaces the content. Text and formulas follow the default font and the view's colours.
    void setNotes(const QString& markdown);
    static void insertFormula(QTextCursor cursor, const QString& tex, QTextCharFormat format);
    /// Empty unless the format is that of a formula.
    static QString texOf(const QTextFormat& format);
    /// The width that the widest formula needs, in the default font.
    double widestFormula() const;

protected:
    QVariant loadResource(int type, const QUrl& name) override;

private:
    QStringList m_formulas;
};

} // namespace impetus::ui
