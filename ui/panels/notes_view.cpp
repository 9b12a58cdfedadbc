#include "ui/panels/notes_view.h"

#include "ui/player/qt_types.h"
#include "ui/text/notes_document.h"
#include "ui/theme/plain_text.h"

#include <QtMath>

#include <utility>

namespace impetus::ui {

namespace {

constexpr int largestType = 19;
constexpr int fullType = 15;
constexpr int smallestType = 12;
/// Longer notes will scroll, whatever is tried.
constexpr int longNotes = 3000;

} // namespace

NotesView::NotesView(QWidget* parent) : QTextBrowser(parent), m_document(new NotesDocument(this)) {
    setDocument(m_document);
    setOpenLinks(false);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::TabFocus);
    setAccessibleName(qSay("Explanation"));
}

void NotesView::setNotes(const QString& markdown) {
    if (markdown != m_markdown) {
        m_markdown = markdown;
        m_isRead = false;
        typeset();
    }
}

void NotesView::setTheme(const Theme& theme) {
    m_theme = theme;
    m_isRead = false;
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

int NotesView::narrowestWithin(QSize most) {
    if (m_markdown.size() > longNotes) {
        return most.width();
    }
    read();
    if (m_narrowest.first != most) {
        m_document->setDefaultFont(toQt(m_theme.font(fullType)));
        int width =
            qCeil(std::max(210 * m_theme.scale, m_document->widestFormula() + 2 * m_document->documentMargin() + 2));
        for (; width < most.width(); width += qCeil(15 * m_theme.scale)) {
            m_document->setTextWidth(width);
            if (m_document->size().height() <= most.height() && m_document->idealWidth() <= width) {
                break;
            }
        }
        m_narrowest = {most, std::min(width, most.width())};
        typeset();
    }
    return m_narrowest.second;
}

void NotesView::read() {
    if (!std::exchange(m_isRead, true)) {
        m_narrowest = {};
        m_document->setDefaultFont(toQt(m_theme.font(m_markdown.size() > longNotes ? smallestType : fullType)));
        m_document->setNotes(m_markdown);
        m_document->setDocumentMargin(10 * m_theme.scale);
    }
}

void NotesView::typeset() {
    if (!isVisible()) {
        return;
    }
    read();
    m_typesetFor = size();
    bool fits = false;
    for (int pixels = largestType; !fits && pixels >= smallestType && m_markdown.size() <= longNotes; --pixels) {
        m_document->setDefaultFont(toQt(m_theme.font(pixels)));
        m_document->setTextWidth(width());
        const bool formulasFit =
            pixels <= fullType || m_document->widestFormula() + 2 * m_document->documentMargin() <= width();
        fits = formulasFit && m_document->size().height() <= height() && m_document->idealWidth() <= width();
    }
    // A scroll bar left by a larger type would narrow the text, and so keep itself there.
    setVerticalScrollBarPolicy(fits ? Qt::ScrollBarAlwaysOff : Qt::ScrollBarAsNeeded);
    m_document->setTextWidth(viewport()->width());
}

} // namespace impetus::ui
