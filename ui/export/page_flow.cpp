#include "ui/export/page_flow.h"

#include "core/scene/schema/picture_size.h"
#include "core/view/drawing/theme.h"
#include "ui/player/player.h"

#include <QAbstractTextDocumentLayout>
#include <QTextBlock>
#include <QTextDocument>

namespace impetus::ui {
namespace {

/// The heights at which a cut passes through no line of text, ending with the document's own.
std::vector<double> breaksIn(const QTextDocument& document) {
    const double height = document.size().height();
    std::vector<std::pair<double, double>> lines;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        const double top = document.documentLayout()->blockBoundingRect(block).top();
        for (int i = 0; i < block.layout()->lineCount(); ++i) {
            const QRectF line = block.layout()->lineAt(i).rect();
            lines.emplace_back(top + line.top(), top + line.bottom());
        }
    }
    std::ranges::sort(lines);
    std::vector<double> breaks;
    double reached = 0;
    for (const auto& [top, bottom] : lines) {
        if (reached > 0 && top >= reached - 1) {
            breaks.push_back((top + reached) / 2);
        }
        reached = std::max(reached, bottom);
    }
    breaks.push_back(std::max(height, reached));
    return breaks;
}

} // namespace

void preparePdf(QPdfWriter& pdf, const QString& title, const QPageSize& paper) {
    pdf.setTitle(title);
    pdf.setCreator(QStringLiteral("Impetus"));
    pdf.setResolution(pixelsPerInch);
    pdf.setPageSize(paper);
    pdf.setPageMargins({});
}

PageFlow::PageFlow(QPainter& painter, QSizeF page, std::function<void()> turnPage, QString footer)
    : m_painter(painter), m_turnPage(std::move(turnPage)), m_footer(std::move(footer)),
      m_body(QRectF({}, page).adjusted(64, 52, -64, -64)), m_top(m_body.top()) {
    paintFooter();
}

void PageFlow::require(double height) {
    if (height > roomLeft() && m_top > m_body.top()) {
        m_turnPage();
        m_top = m_body.top();
        ++m_page;
        paintFooter();
    }
}

QRectF PageFlow::take(double height) {
    require(height);
    m_top += height;
    return {m_body.left(), m_top - height, width(), height};
}

void PageFlow::add(QTextDocument& document) {
    document.setUseDesignMetrics(true);
    document.setDocumentMargin(0);
    document.setTextWidth(width());
    const std::vector<double> breaks = breaksIn(document);
    QAbstractTextDocumentLayout::PaintContext context;
    context.palette.setColor(QPalette::Text, toQt(Theme().text));
    double done = 0;
    for (auto next = breaks.begin(); next != breaks.end();) {
        require(*next - done);
        next = std::upper_bound(next + 1, breaks.end(), done + roomLeft());
        context.clip = {0, done, width(), *(next - 1) - done};
        m_painter.save();
        m_painter.translate(m_body.left(), m_top - done);
        m_painter.setClipRect(context.clip.adjusted(-2, 0, 2, 0));
        document.documentLayout()->draw(&m_painter, context);
        m_painter.restore();
        m_top += context.clip.height();
        done = context.clip.bottom();
    }
}

void PageFlow::paintFooter() {
    const Theme theme;
    const Font font = theme.font(10);
    const Rect line(m_body.left(), m_body.bottom() + 16, width(), 16);
    play(m_painter,
         {font.elided(m_footer.toStdString(), 0.8 * width()), line, font, theme.mutedText, Align::Start, Align::Start});
    play(m_painter, {std::to_string(m_page), line, font, theme.mutedText, Align::End, Align::Start});
}

} // namespace impetus::ui
