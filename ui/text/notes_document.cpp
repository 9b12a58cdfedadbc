#include "ui/text/notes_document.h"

#include "core/view/drawing/typeset.h"
#include "ui/player/player.h"
#include "ui/theme/plain_text.h"

#include <QAbstractTextDocumentLayout>
#include <QPainter>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextList>
#include <QTextTable>

#include <array>

namespace impetus::ui {
namespace {

constexpr int formulaObject = QTextFormat::UserObject + 1;
constexpr int texProperty = QTextFormat::UserProperty + 1;
constexpr int mostCells = 600;
// Parts of GitHub's dialect, for which Qt has no public names. It would read _emphasis_ as underlining.
constexpr int tablesFeature = 0x0100;
constexpr int underlineFeature = 0x4000;

// Formulas are taken out before the Markdown is read, since it would take their _ and * for emphasis. Each leaves its
// number between two characters from Unicode's private area.
constexpr QChar slotStart(0xE000);
constexpr QChar slotEnd(0xE001);

struct FoundFormula {
    QString tex;
    bool displayed = false;
};

QString withoutFormulas(QString markdown, std::vector<FoundFormula>& formulas) {
    // Code and \$ are passed over. As in "$5 or $6", a closing $ cannot follow a space or lead a digit.
    static const QRegularExpression pattern(
        R"(`[^`]{1,2000}`|\\\$|\$\$([^$]{1,2000})\$\$|\$([^$ \n](?:[^$]{0,1000}[^$ \n\\])?)\$(?!\d))");
    markdown.remove(slotStart);
    QString text;
    qsizetype copied = 0;
    for (auto matches = pattern.globalMatch(markdown); matches.hasNext();) {
        const QRegularExpressionMatch match = matches.next();
        if (match.lastCapturedIndex() > 0) {
            const bool displayed = match.lastCapturedIndex() == 1;
            text += markdown.mid(copied, match.capturedStart() - copied) + slotStart +
                    QString::number(formulas.size()) + slotEnd;
            copied = match.capturedEnd();
            formulas.push_back({match.captured(match.lastCapturedIndex()), displayed});
        }
    }
    return text + markdown.mid(copied);
}

void removeLinksAndImages(QTextDocument& document) {
    std::vector<QTextCursor> found;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        for (auto part = block.begin(); !part.atEnd(); ++part) {
            const QTextFragment fragment = part.fragment();
            if (fragment.charFormat().isImageFormat() || fragment.charFormat().isAnchor()) {
                QTextCursor& cursor = found.emplace_back(&document);
                cursor.setPosition(fragment.position());
                cursor.setPosition(fragment.position() + fragment.length(), QTextCursor::KeepAnchor);
            }
        }
    }
    for (QTextCursor& cursor : found) {
        const QTextCharFormat format = cursor.charFormat();
        cursor.insertText(format.isImageFormat() ? format.stringProperty(QTextFormat::ImageAltText)
                                                 : cursor.selectedText(),
                          QTextCharFormat());
    }
}

/// Qt derives these margins from a size in points, which our fonts do not have.
void spaceParagraphs(QTextDocument& document) {
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat spacing;
        spacing.setTopMargin(0);
        spacing.setBottomMargin(block.textList() != nullptr || block == document.lastBlock() ? 2 : 6);
        QTextCursor(block).mergeBlockFormat(spacing);
    }
}

void ruleTables(QTextDocument& document) {
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            format.setBorderBrush(QColor(Qt::gray));
            format.setCellPadding(4);
            format.setBottomMargin(6);
            table->setFormat(format);
        }
    }
}

/// Gives the character before the cursor a centred paragraph of its own. What follows stays under its list item.
void setApart(QTextCursor cursor) {
    const QTextList* list = cursor.currentList();
    QTextBlockFormat plain;
    plain.setIndent(list != nullptr ? list->format().indent() : cursor.blockFormat().indent());
    const int place = cursor.position() - 1;
    while (!cursor.atBlockEnd() && cursor.document()->characterAt(cursor.position()).isSpace()) {
        cursor.deleteChar();
    }
    if (!cursor.atBlockEnd()) {
        cursor.insertBlock(plain);
    }
    cursor.setPosition(place);
    if (!cursor.atBlockStart()) {
        cursor.insertBlock(QTextBlockFormat());
    }
    QTextBlockFormat centred;
    centred.setAlignment(Qt::AlignHCenter);
    cursor.mergeBlockFormat(centred);
}

/// To Markdown, a formula between two items ends one list and begins another. To its writer, it does not.
void continueLists(QTextDocument& document) {
    QTextList* open = nullptr;
    bool pastFormula = false;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextList* list = block.textList();
        if (list == nullptr) {
            pastFormula = pastFormula || block.text() == QChar::ObjectReplacementCharacter;
            open = pastFormula && block.blockFormat().headingLevel() == 0 ? open : nullptr;
            continue;
        }
        const bool continues = open != nullptr && open != list && pastFormula &&
                               list->format().style() == open->format().style() &&
                               list->format().indent() == open->format().indent();
        for (int items = continues ? list->count() : 0; items > 0; --items) {
            open->add(list->item(0));
        }
        open = block.textList();
        pastFormula = false;
    }
}

/// Qt's time to lay out tables grows much faster than their size.
bool hasHugeTables(const QString& markdown) {
    qsizetype cells = 0;
    qsizetype columns = 0;
    for (const QString& line : markdown.split(u'\n')) {
        columns = line.trimmed().isEmpty() ? 0 : std::max(columns, line.count(u'|'));
        cells += columns;
    }
    return cells > mostCells;
}

void insertFormulas(QTextDocument& document, const std::vector<FoundFormula>& formulas) {
    static const QRegularExpression slot(slotStart + QStringLiteral("(\\d+)") + slotEnd);
    for (QTextCursor cursor = document.find(slot); !cursor.isNull(); cursor = document.find(slot, cursor)) {
        const std::size_t index = slot.match(cursor.selectedText()).captured(1).toULong();
        if (index >= formulas.size()) {
            continue;
        }
        NotesDocument::insertFormula(cursor, formulas[index].tex, cursor.charFormat());
        if (formulas[index].displayed) {
            setApart(cursor);
        }
    }
}

/// Lets the document's layout measure and draw a formula as it would one character.
class FormulaHandler : public QObject, public QTextObjectInterface {
    Q_OBJECT
    Q_INTERFACES(QTextObjectInterface)

public:
    using QObject::QObject;

    QSizeF intrinsicSize(QTextDocument* document, int /*position*/, const QTextFormat& format) override {
        const Typeset formula = formulaOf(*document, format);
        const double middle = middleOf(*document, format);
        return {formula.width(), 2 * std::max(formula.ascent() - middle, formula.descent() + middle)};
    }

    void drawObject(QPainter* painter, const QRectF& box, QTextDocument* document, int position,
                    const QTextFormat& format) override {
        // Qt centres the box on its line, which is not where the baseline is.
        const QTextBlock block = document->findBlock(position);
        const QTextLine line = block.layout()->lineForTextPosition(position - block.position());
        const Vec2 origin{box.left(), box.center().y() + (line.ascent() - line.descent()) / 2};
        play(*painter, formulaOf(*document, format).drawn(origin, painter->pen().color().rgb()));
    }

private:
    static Font fontOf(const QTextDocument& document, const QTextFormat& format) {
        // A heading's size is not in its font, but in steps that Qt applies later.
        constexpr std::array headingFactors{0.7, 0.8, 1.0, 1.2, 1.5, 2.0, 2.4};
        const int step = std::clamp(format.intProperty(QTextFormat::FontSizeAdjustment) + 2, 0, 6);
        const QFont font = format.toCharFormat().font().resolve(document.defaultFont());
        return {.pixels = qRound(headingFactors.at(step) * QFontInfo(font).pixelSize()),
                .bold = font.bold(),
                .family = font.family().toStdString()};
    }

    /// How far above the baseline Qt takes the middle of an object to be, when it makes room for it.
    static double middleOf(const QTextDocument& document, const QTextFormat& format) {
        return QFontMetrics(toQt(fontOf(document, format))).xHeight() / 4.0;
    }

    /// A formula cannot wrap, so one that is wider than the page is set smaller.
    static Typeset formulaOf(const QTextDocument& document, const QTextFormat& format) {
        Font font = fontOf(document, format);
        const std::string tex = format.stringProperty(texProperty).toStdString();
        Typeset formula(tex, font);
        const double room = document.textWidth() - 2 * document.documentMargin();
        if (room <= 0 || formula.width() <= room) {
            return formula;
        }
        font.pixels = std::max(6, static_cast<int>(font.pixels * room / formula.width()));
        return {tex, font};
    }
};

} // namespace

NotesDocument::NotesDocument(QObject* parent) : QTextDocument(parent) {
    setUndoRedoEnabled(false);
    documentLayout()->registerHandler(formulaObject, new FormulaHandler(this));
}

void NotesDocument::setNotes(const QString& markdown) {
    std::vector<FoundFormula> formulas;
    QString text = withoutFormulas(markdown, formulas);
    int features = (MarkdownDialectGitHub | MarkdownNoHTML) & ~underlineFeature;
    if (hasHugeTables(text)) {
        features &= ~tablesFeature;
        text.prepend(u'*' + qSay("Tables of over {most} cells in all are shown as plain text.", mostCells) + "*\n\n");
    }
    QTextCursor batch(this);
    // Outside an edit block, Qt lays a paragraph out again for each piece of text that it adds.
    batch.beginEditBlock();
    setMarkdown(text, MarkdownFeatures(QFlag(features)));
    removeLinksAndImages(*this);
    insertFormulas(*this, formulas);
    continueLists(*this);
    spaceParagraphs(*this);
    ruleTables(*this);
    batch.endEditBlock();
    m_formulas.clear();
    std::ranges::transform(formulas, std::back_inserter(m_formulas), &FoundFormula::tex);
}

void NotesDocument::insertFormula(QTextCursor cursor, const QString& tex, QTextCharFormat format) {
    format.setObjectType(formulaObject);
    format.setProperty(texProperty, tex);
    format.setVerticalAlignment(QTextCharFormat::AlignMiddle);
    cursor.insertText(QString(QChar::ObjectReplacementCharacter), format);
}

QString NotesDocument::texOf(const QTextFormat& format) {
    return format.stringProperty(texProperty);
}

double NotesDocument::widestFormula() const {
    double widest = 0;
    for (const QString& tex : m_formulas) {
        widest = std::max(widest, Typeset(tex.toStdString(), {QFontInfo(defaultFont()).pixelSize()}).width());
    }
    return widest;
}

QVariant NotesDocument::loadResource(int /*type*/, const QUrl& /*name*/) {
    // With no answer here, Qt would try an image's name as a file.
    QImage nothing(1, 1, QImage::Format_ARGB32);
    nothing.fill(Qt::transparent);
    return nothing;
}

} // namespace impetus::ui

#include "notes_document.moc"
