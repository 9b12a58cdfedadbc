#include "ui/text/notes_html.h"

#include "core/view/drawing/typeset.h"
#include "ui/text/notes_document.h"
#include "ui/theme/plain_text.h"

#include <QTextBlock>
#include <QTextList>
#include <QTextTable>

namespace impetus::ui {
namespace {

QString tagged(const QString& tag, const QString& content) {
    return u'<' + tag + u'>' + content + "</" + tag.section(u' ', 0, 0) + u'>';
}

QString formulaHtml(const QString& tex) {
    const QString spelling = fromUtf8(spelledOut('$' + tex.simplified().toStdString() + '$')).toHtmlEscaped();
    return tagged(QString(R"(span role="img" aria-label="%1" data-tex="%2")").arg(spelling, tex.toHtmlEscaped()),
                  spelling);
}

QString wordsOf(const QTextBlock& block) {
    QString html;
    for (auto part = block.begin(); !part.atEnd(); ++part) {
        const QTextFragment fragment = part.fragment();
        const QTextCharFormat format = fragment.charFormat();
        const QString tex = NotesDocument::texOf(format);
        QString text = tex.isEmpty() ? fragment.text().toHtmlEscaped().replace(QChar::LineSeparator, "<br>")
                                     : formulaHtml(tex).repeated(fragment.length());
        for (const auto& [applies, tag] : {std::pair{format.fontFixedPitch(), "code"},
                                           {format.fontItalic(), "em"},
                                           {format.fontWeight() > QFont::Normal, "strong"},
                                           {format.fontStrikeOut(), "s"}}) {
            text = applies ? tagged(tag, text) : text;
        }
        html += text;
    }
    return html;
}

QString tableHtml(const QTextTable& table) {
    QString rows;
    for (int row = 0; row < table.rows(); ++row) {
        QString cells;
        for (int column = 0; column < table.columns(); ++column) {
            const QString words = wordsOf(table.cellAt(row, column).firstCursorPosition().block());
            cells += tagged(row == 0 && !words.isEmpty() ? "th" : "td", words);
        }
        rows += tagged("tr", cells);
    }
    return tagged("table", rows);
}

QString paragraphHtml(const QTextBlock& block) {
    const QTextBlockFormat format = block.blockFormat();
    if (format.hasProperty(QTextFormat::BlockTrailingHorizontalRulerWidth)) {
        return "<hr>";
    }
    if (block.text().trimmed().isEmpty()) {
        return {};
    }
    const QString html = tagged(format.headingLevel() > 0                            ? "h2"
                                : format.hasProperty(QTextFormat::BlockCodeLanguage) ? "pre"
                                : format.alignment() == Qt::AlignHCenter             ? R"(p class="centred")"
                                                                                     : "p",
                                wordsOf(block));
    return format.intProperty(QTextFormat::BlockQuoteLevel) > 0 ? tagged("blockquote", html) : html;
}

/// Qt's lists are flat, with an indent for each item, and HTML's are nested.
class ListWriter {
public:
    explicit ListWriter(QString& html) : m_html(html) {}

    void closeTo(qsizetype depth) {
        while (m_open.size() > depth) {
            m_html += isNumbered(*m_open.takeLast()) ? "</li></ol>" : "</li></ul>";
        }
    }

    void beginItem(const QTextList& list, const QTextBlock& block) {
        const int depth = list.format().indent();
        closeTo(m_open.value(depth - 1) == &list ? depth : depth - 1);
        if (m_open.value(m_open.size() - 1) == &list) {
            m_html += "</li>";
        } else {
            m_html += isNumbered(list) ? QString(R"(<ol start="%1">)").arg(list.itemNumber(block) + 1) : "<ul>";
            m_open << &list;
        }
        m_html += "<li>";
    }

private:
    static bool isNumbered(const QTextList& list) { return list.format().style() <= QTextListFormat::ListDecimal; }

    QString& m_html;
    QList<const QTextList*> m_open;
};

} // namespace

QString notesHtml(const QString& markdown) {
    NotesDocument document;
    document.setNotes(markdown);
    QString html;
    ListWriter lists(html);
    for (auto part = document.rootFrame()->begin(); !part.atEnd(); ++part) {
        const QTextBlock block = part.currentBlock();
        if (const auto* table = qobject_cast<const QTextTable*>(part.currentFrame())) {
            lists.closeTo(0);
            html += tableHtml(*table);
        } else if (const QTextList* list = block.textList()) {
            lists.beginItem(*list, block);
            html += wordsOf(block);
        } else {
            lists.closeTo(block.blockFormat().indent());
            html += paragraphHtml(block);
        }
    }
    lists.closeTo(0);
    return html;
}

QString labelHtml(std::string_view label) {
    QString html;
    for (const LabelPart& part : partsOf(label)) {
        html += part.isMaths ? formulaHtml(fromUtf8(part.text)) : fromUtf8(part.text).toHtmlEscaped();
    }
    return html;
}

} // namespace impetus::ui
