#include "tests/app/program.h"
#include "tests/support/source_files.h"
#include "tests/support/suite.h"

#include <QDir>

namespace impetus::test {

/// With a made-up player. tests/web tries the real one.
class PageCommandTest : public QObject {
    Q_OBJECT

    static void givePlayer(Program& program) {
        QVERIFY(writeFile(program.path("made-up.js"), "// The player of Impetus, made up"));
        program.environment.insert("IMPETUS_PLAYER", "made-up.js");
    }

private slots:
    void withNoPlayerItSaysHowToBuildOne() {
        Program program;
        program.environment.insert("IMPETUS_PLAYER", "missing.js");
        for (const QStringList& words :
             {QStringList{"page", "drag", "-o", "a.html"}, {"page", "--all", "-o", "site"}}) {
            const Program::Result result = program.run(words);
            QVERIFY(result.status == 1 && result.errors.contains("scripts/web"));
            QVERIFY(QDir(program.path(".")).isEmpty());
        }
    }

    void optionsChangeTheSceneInThePage() {
        Program program;
        givePlayer(program);
        QCOMPARE(program.run({"page", "drag", "--set", "air.beta=2,5", "-o", "a.html"}).status, 0);
        QVERIFY(contentOf(program.path("a.html")).contains("&quot;beta&quot;: 2.5"));
    }

    void wrongRequestsAreRefused() {
        Program program;
        givePlayer(program);
        for (const QString& line : QStringList{"drag", "drag -o a.png", "-o a.html", "--all", "drag --all -o site",
                                               "--all --dt 1 -o site", "--all -o made-up.js"}) {
            QCOMPARE(program.run(("page " + line).split(' ')).status, 2);
        }
        QCOMPARE(QDir(program.path(".")).entryList(QDir::AllEntries | QDir::NoDotAndDotDot), {"made-up.js"});
    }

    void aSiteReplacesOnlyItsOwnFiles() {
        Program program;
        givePlayer(program);
        for (int time = 0; time < 2; ++time) {
            QCOMPARE(program.run({"page", "--all", "-o", "new/site"}).status, 0);
        }
        QVERIFY(contentOf(program.path("new/site/index.html")).contains(R"(href="drag.html")"));

        QVERIFY(writeFile(program.path("index.html"), "The school's own"));
        const Program::Result result = program.run({"page", "--all", "-o", "."});
        QVERIFY(result.status == 1 && result.errors.contains("index.html"));
        QCOMPARE(contentOf(program.path("index.html")), "The school's own");
        QVERIFY(!QFile::exists(program.path("drag.html")));
    }
};

IMPETUS_SUITE(PageCommandTest)

} // namespace impetus::test

#include "page_command_test.moc"
