#include "ui/export/paper_writer.h"

#include "core/view/drawing/typeset.h"
#include "core/view/sheets/sheet.h"
#include "ui/export/picture_file.h"
#include "ui/player/player.h"
#include "ui/player/qt_types.h"
#include "ui/text/notes_document.h"
#include "ui/theme/plain_text.h"

#include <QBuffer>
#include <QRegularExpression>
#include <QTextTable>

namespace impetus::ui {
namespace {

/// Lets a very long word wrap, so that it cannot push a table off the page.
QString breakable(const QString& text) {
    static const QRegularExpression longRun(R"((\S{18})(?=\S))");
    return text.left(200).replace(longRun, QStringLiteral("\\1\u200B"));
}

/// Its words go through `treat`.
void insertLabel(QTextCursor cursor, std::string_view label, const QTextCharFormat& format,
                 const std::function<QString(const QString&)>& treat = std::identity()) {
    for (const auto& [part, isMaths] : partsOf(label)) {
        isMaths ? NotesDocument::insertFormula(cursor, fromUtf8(part), format)
                : cursor.insertText(treat(fromUtf8(part)), format);
    }
}

/// Paper is white, and has room for type of a reading size at most.
FigureStyle onPaper(FigureStyle style) {
    style.theme = FigureStyle().theme;
    if (style.fontSize) {
        style.fontSize = std::min(*style.fontSize, 12.0);
    }
    return style;
}

} // namespace

bool needsWholeRow(const std::string& value) {
    return characterCount(value) > 44;
}

Theme stageThemeOnPaper(const FigureStyle& style) {
    Theme theme(themeOf(onPaper(style), 1).kind, 0.85);
    theme.face.family = style.typeface;
    return theme;
}

PaperWriter::PaperWriter(const Pad& pad, const FigureStyle& style, const std::string& footer)
    : m_style(onPaper(style)), m_theme(themeOf(m_style, 1).kind),
      m_flow(pad.painter, pad.page, pad.turnPage, fromUtf8(onOneLine(footer))) {
    m_theme.face.family = m_style.typeface;
}

void PaperWriter::addNameLine(const std::string& beside) {
    const Rect row = fromQt(m_flow.take(24)).adjusted(0, 0, 0, -6);
    const Rect box = row.adjusted(0.55 * m_flow.width(), 0, 0, 0);
    play(m_flow.painter(), Caption{beside, row, m_theme.font(14, true), m_theme.accent, Align::Start, Align::Start});
    play(m_flow.painter(), Caption{say("Name"), box, m_theme.font(12), m_theme.mutedText, Align::Start, Align::Start});
    rule(box.left(), box.right(), box.bottom());
}

void PaperWriter::addText(const std::string& text, const Font& font, double spaceAfter) {
    if (!text.empty()) {
        NotesDocument document;
        document.setDefaultFont(toQt(font));
        insertLabel(QTextCursor(&document), text, {});
        m_flow.add(document);
        m_flow.skip(spaceAfter);
    }
}

void PaperWriter::addHeading(const std::string& text, double heightOfWhatFollows) {
    m_flow.skip(10);
    m_flow.require(26 + heightOfWhatFollows);
    const Rect box = fromQt(m_flow.take(26));
    play(m_flow.painter(), Caption{text, box, m_theme.font(14, true), m_theme.accent, Align::Start, Align::Start});
    rule(box.left(), box.right(), box.bottom() - 6);
}

void PaperWriter::rule(double left, double right, double y) {
    play(m_flow.painter(), Drawing{{Drawing::Path{{{left, y}, {right, y}}, {m_theme.border, 0.8}}}});
}

void PaperWriter::addTable(const std::vector<Words>& rows, bool headed) {
    NotesDocument document;
    document.setDefaultFont(toQt(m_theme.font(rows.front().size() > 5 ? 10 : 12)));
    QTextOption wrapping;
    wrapping.setWrapMode(QTextOption::WordWrap);
    document.setDefaultTextOption(wrapping);
    QTextTableFormat format;
    format.setBorder(0);
    format.setCellSpacing(0);
    format.setCellPadding(headed ? 3 : 1.5);
    format.setWidth(QTextLength(QTextLength::PercentageLength, 100));
    QTextTable* table = QTextCursor(&document).insertTable(static_cast<int>(rows.size()),
                                                           static_cast<int>(rows.front().size()), format);
    for (int row = 0; row < table->rows(); ++row) {
        for (int column = 0; column < std::ssize(rows[row]); ++column) {
            QTextTableCell cell = table->cellAt(row, column);
            QTextCharFormat text;
            text.setFontWeight(headed && row == 0 ? QFont::Bold : QFont::Normal);
            text.setForeground(toQt(!headed && column % 2 == 0 ? m_theme.mutedText : m_theme.text));
            insertLabel(cell.lastCursorPosition(), rows[row][column], text, breakable);
            QTextCharFormat shade = cell.format();
            shade.setProperty(QTextFormat::TableCellRightPadding, headed ? 3.0 : 10.0);
            shade.setBackground(toQt(headed && row % 2 == 0 ? m_theme.window : m_theme.surface));
            cell.setFormat(shade);
        }
    }
    m_flow.add(document);
}

void PaperWriter::addValues(const NamedValues& values) {
    std::vector<Words> narrow;
    std::vector<Words> wide;
    for (const auto& [name, value] : values) {
        (needsWholeRow(value) ? wide : narrow).push_back({name, value});
    }
    std::vector<Words> rows((narrow.size() + 1) / 2);
    for (std::size_t i = 0; i < narrow.size(); ++i) {
        std::ranges::copy(narrow[i], std::back_inserter(rows[i % rows.size()]));
    }
    for (const std::vector<Words>& table : {rows, wide}) {
        if (!table.empty()) {
            addTable(table, false);
        }
    }
}

void PaperWriter::addTasks(const Scene& scene, double room) {
    constexpr double line = 26;
    for (std::size_t i = 0; i < scene.tasks.size(); ++i) {
        m_flow.require(20 + room + line);
        addText(std::to_string(i + 1) + ". " + questionOf(scene, scene.tasks[i]), m_theme.font(13.5), room);
        const Rect row = fromQt(m_flow.take(line)).adjusted(0, 0, 0, -4);
        const Rect unit = row.adjusted(row.width() - 70, 4, 0, 0);
        rule(unit.left() - 150, unit.left() - 6, row.bottom());
        play(m_flow.painter(), Caption{AnswerUnit(scene, scene.tasks[i]).shown, unit, m_theme.font(13.5), m_theme.text,
                                       Align::Start, Align::Start});
        m_flow.skip(12);
    }
}

QByteArray pdfOf(const std::string& title, QPageSize::PageSizeId paper, const PaperWork& write) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    preparePdf(pdf, QString::fromStdString(title), QPageSize(paper));
    {
        QPainter painter(&pdf);
        write({painter, QSizeF(pdf.width(), pdf.height()), [&pdf] { pdf.newPage(); }});
    }
    return buffer.data();
}

QImage previewOf(QPageSize::PageSizeId paper, QSize most, const PaperWork& write) {
    const QSizeF page = QPageSize(paper).sizePixels(pixelsPerInch);
    const Vec2 both{2 * page.width() + 16, page.height()};
    const double density = std::min(most.width() / both.x, most.height() / both.y);
    int pages = 1;
    const QImage image = paintedImage({both, density}, [&](QPainter& painter) {
        painter.fillRect(QRectF(0, 0, both.x, both.y), Qt::lightGray);
        painter.fillRect(QRectF({}, page), Qt::white);
        write({painter, page, [&] {
                   ++pages;
                   painter.translate(both.x - page.width(), 0);
                   painter.fillRect(QRectF({}, page), Qt::white);
               }});
    });
    return pages > 1 ? image : image.copy(0, 0, qFloor(density * page.width()), image.height());
}

} // namespace impetus::ui
