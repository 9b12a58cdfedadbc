#include "tests/support/suite.h"
#include "ui/text/formula.h"
#include "ui/text/notes_document.h"

#include <QTemporaryDir>
#include <QTextBlock>

#include <random>

namespace impetus::test {
namespace {

Formula setAt20(const QString& tex) {
    QFont font;
    font.setPixelSize(20);
    return {tex, font};
}

QString shownText(const QString& markdown) {
    NotesDocument notes;
    notes.setNotes(markdown);
    return notes.toRawText().replace(QChar::ObjectReplacementCharacter, '@').replace(QChar::ParagraphSeparator, '|');
}

} // namespace

class NotesDocumentTest : public QObject {
    Q_OBJECT

private slots:
    void formulasAreFoundAndPricesAreNot() {
        QCOMPARE(shownText("So $v_0 e^{-t}$ and $a_1*b_2*c$, **truly**."), "So @ and @, truly.");
        QCOMPARE(shownText("It costs $5 or $6, or \\$x\\$."), "It costs $5 or $6, or $x$.");
        QCOMPARE(shownText("Type `$x$` for $x$."), "Type $x$ for @.");
    }

    void aDisplayedFormulaHasACentredLine() {
        NotesDocument notes;
        notes.setNotes("Before $$x = 1$$ after.");
        QCOMPARE(notes.blockCount(), 3);
        QCOMPARE(notes.begin().next().blockFormat().alignment(), Qt::AlignHCenter);
    }

    void htmlStaysText() { QCOMPARE(shownText("a<b & <b>c</b> <img src=x>"), "a<b & <b>c</b> <img src=x>"); }

    void nothingIsLoadedOrLinked() {
        const QTemporaryDir folder;
        QImage red(40, 40, QImage::Format_RGB32);
        red.fill(Qt::red);
        QVERIFY(red.save(folder.filePath("red.png")));
        NotesDocument notes;
        notes.setNotes(QString("![one](%1) ![](file://%1) [two](file://%1)").arg(folder.filePath("red.png")));
        QVERIFY(!notes.toHtml().contains("red.png"));
        QVERIFY(notes.toPlainText().contains("two"));
        const QVariant loaded =
            notes.resource(QTextDocument::ImageResource, QUrl::fromLocalFile(folder.filePath("red.png")));
        QVERIFY(loaded.value<QImage>().size() != red.size());
    }

    void partsSitWhereTheyShould() {
        const Formula plain = setAt20("xn");
        QVERIFY(setAt20("x^n").ascent() > plain.ascent() + 4);
        QVERIFY(setAt20("x_n").descent() > plain.descent() + 3);
        QVERIFY(setAt20("x_n^n").width() < plain.width());
        const Formula fraction = setAt20("\\frac{x}{n}");
        QVERIFY(fraction.ascent() > plain.ascent() + 5 && fraction.descent() > plain.descent() + 5);
        QVERIFY(setAt20("\\sqrt{xn}").ascent() > plain.ascent());
        QCOMPARE(setAt20("\\beta \\le 2").width(), setAt20("β≤2").width());
    }

    void aSingleBackslashInJsonStillWorks() {
        QCOMPARE(setAt20("\frac{1}{\beta}").width(), setAt20("\\frac{1}{β}").width());
    }

    void anyJumbleIsSetWithoutHanging() {
        const QStringList pieces{"{",       "}",       "^",      "_",     "\\", "\\frac", "\\sqrt",
                                 "\\left(", "\\right", "\\text", "\\dot", "x",  " ",      "-"};
        std::mt19937 random(4);
        for (int trial = 0; trial < 400; ++trial) {
            QString tex;
            for (int i = 0; i < 14; ++i) {
                tex += pieces[static_cast<qsizetype>(random() % pieces.size())];
            }
            QVERIFY(std::isfinite(setAt20(tex).width()));
        }
        QVERIFY(setAt20(QString("{\\sqrt").repeated(1000)).width() > 0);
    }
};

IMPETUS_SUITE(NotesDocumentTest)

} // namespace impetus::test

#include "notes_document_test.moc"
