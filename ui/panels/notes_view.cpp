#include "ui/panels/notes_view.h"

#include "ui/text/notes_document.h"

namespace impetus {

NotesView::NotesView(QWidget* parent) : QTextBrowser(parent), m_document(new NotesDocument(this)) {
    setDocument(m_document);
    setOpenLinks(false);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::TabFocus);
    setAccessibleName(tr("Explanation"));
}

void NotesView::setNotes(const QString& markdown) {
    if (markdown != m_markdown) {
        m_markdown = markdown;
        typeset();
    }
}

void NotesView::setTheme(const Theme& theme) {
    m_theme = theme;
    typeset();
}

void NotesView::resizeEvent(QResizeEvent* event) {
    QTextBrowser::resizeEvent(event);
    // A scroll bar that comes or goes also resizes the viewport.
    if (size() != m_typesetFor) {
        typeset();
    }
}

void NotesView::showEvent(QShowEvent* event) {
    QTextBrowser::showEvent(event);
    typeset();
}

void NotesView::typeset() {
    if (!isVisible()) {
        return;
    }
    m_typesetFor = size();
    const int largest = m_markdown.size() > 3000 ? 12 : 15;
    for (int pixels = largest; pixels >= 12; --pixels) {
        m_document->setDefaultFont(m_theme.font(pixels));
        m_document->setNotes(m_markdown);
        m_document->setDocumentMargin(10 * m_theme.scale);
        m_document->setTextWidth(viewport()->width());
        if (pixels > 12 && m_document->size().height() <= height() && m_document->idealWidth() <= width()) {
            break;
        }
    }
}

} // namespace impetus
