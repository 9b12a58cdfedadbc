#pragma once

#include <QPainter>
#include <QPdfWriter>

#include <functional>

class QTextDocument;

namespace impetus::ui {

/// For drawing in pixels of 96 to the inch, with no margins.
void preparePdf(QPdfWriter& pdf, const QString& title, const QPageSize& paper);

/// Hands out room on pages from top to bottom, and numbers the pages.
class PageFlow {
public:
    /// After `turnPage`, the painter draws on the next.
    PageFlow(QPainter& painter, QSizeF page, std::function<void()> turnPage, QString footer);

    QPainter& painter() { return m_painter; }
    double width() const { return m_body.width(); }
    double roomLeft() const { return m_body.bottom() - m_top; }

    /// Starts a new page unless there is this much room.
    void require(double height);
    QRectF take(double height);
    void skip(double height) { m_top += height; }
    /// The document goes on over as many pages as it needs, breaking between lines.
    void add(QTextDocument& document);

private:
    void paintFooter();

    QPainter& m_painter;
    std::function<void()> m_turnPage;
    QString m_footer;
    QRectF m_body;
    double m_top;
    int m_page = 1;
};

} // namespace impetus::ui
