#include "tests/app/program.h"
#include "tests/support/homework.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <QStandardPaths>

namespace impetus::test {

class HomeworkCommandTest : public QObject {
    Q_OBJECT

private slots:

    void answersAreInSiAndAgreeWithTheory() {
        const QList<QByteArray> rows = m_program.run({"answers", throwPath(), "--variant", "7"}).output.split('\n');
        const auto cell = [&](int row, int column) { return rows.value(row).trimmed().split(',').value(column); };
        QCOMPARE(rows[0], "name,value,unit\r");
        QCOMPARE(cell(2, 0) + cell(2, 2) + cell(3, 0) + cell(6, 0) + cell(6, 2), "thetaradball.masstask 3J");
        const std::array theory = throwTheory(cell(1, 1).toDouble(), cell(2, 1).toDouble(), cell(3, 1).toDouble());
        for (int task = 0; task < 3; ++task) {
            VERIFY_NEAR(cell(4 + task, 1).toDouble(), theory.at(task), 1e-8);
        }
        QVERIFY(m_program.run({"answers", throwPath(), "--variant", "7", "--set", "v0=11"}).output.contains("v0,11,"));
    }

    void aClassSetHasItsSheetsAndThenTheKey() {
        if (QStandardPaths::findExecutable("pdftotext").isEmpty()) {
            QSKIP("It needs pdftotext.");
        }
        // The first three throws last 1.07, 3.59 and 2.51 s, and the fourth and fifth 5.08 and 3.44 s.
        const auto result = m_program.run(
            {"handout", throwPath(), "--worksheet", "--variants", "4", "--duration", "4", "-o", "set.pdf"});
        QCOMPARE(result.status, 0);
        VERIFY_MENTIONS(result.errors, "Variant 4 is left out|duration");
        const QList<QByteArray> pages = m_program.shell("pdftotext set.pdf -").output.split('\f');
        QCOMPARE(pages.size(), 6);
        VERIFY_MENTIONS(pages[1], "Variant 2|23 m/s|50°|9.81|How far does it go?");
        VERIFY_MENTIONS(pages[3], "Variant 5");
        // 23² sin 100° / 9.81.
        QVERIFY(!pages[1].contains("53.1"));
        VERIFY_MENTIONS(pages[4], "Answer key|53.11 m|within 5%|Variant 4 is left out");
    }

    void aVariantInDoubtIsNeverWritten() {
        for (const QStringList& words :
             {QStringList{"answers"}, {"handout", "--worksheet", "-o", "a.pdf"}, {"page", "-o", "a.html"}}) {
            const auto result = m_program.run(words + QStringList{throwPath(), "--variant", "4", "--duration", "4"});
            QVERIFY(result.status == 2 && result.output.isEmpty() && !QFile::exists(m_program.path(words.back())));
            VERIFY_MENTIONS(result.errors, "Variant 4|Task 1");
        }
        VERIFY_MENTIONS(m_program.run({"answers", "drag"}).errors, "no tasks");
        VERIFY_MENTIONS(m_program.run({"run", "drag", "--variant", "0"}).errors, "--variant|whole number");
        VERIFY_MENTIONS(m_program.run({"handout", throwPath(), "--variants", "3", "-o", "a.pdf"}).errors,
                        "--worksheet");
    }

    void filesAreTheSameInEveryLanguage() {
        for (const QStringList& words : {QStringList{"run", "projectile", "--set", "linear.beta=0.125"},
                                         {"run", "bounce", "--events", "-", "-o", "rows.csv"},
                                         {"answers", "atwood", "--variant", "3"},
                                         {"compare", "drag"},
                                         {"converge", "drag"},
                                         {"fit", "fit-bounce"},
                                         {"sweep", "range", "--vary", "theta=10°:80°:3", "--max", "ball.y"}}) {
            const auto english = m_program.run(words);
            QVERIFY2(english.status == 0 && english.output.contains(','), qPrintable(english.errors));
            QCOMPARE(m_program.run(words + QStringList{"--language", "es"}).output, english.output);
        }
    }

    void theLanguageIsOnlyTheOneThatIsAskedFor() {
        Program program;
        program.environment.insert("LANGUAGE", "es");
        VERIFY_MENTIONS(program.run({"list", "lessons"}).output, "Straight up");
        VERIFY_MENTIONS(program.run({"--language", "es-MX", "list", "lessons"}).output, "free-fall\tTiro vertical");
        VERIFY_MENTIONS(program.run({"run", "--help", "--language=es"}).output, "Muestra|ningún");
        VERIFY_MENTIONS(program.run({"run", "drag", "--language", "tlh"}).errors, "tlh|en, es");
        QVERIFY(writeFile(program.path("own.po"),
                          "\xEF\xBB\xBFmsgctxt \"lesson\"\r\nmsgid \"Straight up\"\r\nmsgstr \"Chute libre\"\r\n"));
        VERIFY_MENTIONS(program.run({"list", "lessons", "--language", "own.po"}).output,
                        "Chute libre|Projectile in air");
    }

private:
    Program m_program;
};

IMPETUS_SUITE(HomeworkCommandTest)

} // namespace impetus::test

#include "homework_command_test.moc"
