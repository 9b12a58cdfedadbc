#include "tests/core/analysis/sample_scenes.h"
#include "tests/support/source_files.h"
#include "tests/support/window_driver.h"

namespace impetus::test {

class ComparisonViewTest : public QObject {
    Q_OBJECT

    static QTableWidget& compare(WindowDriver& user) {
        Scene scene = samples::coasting("explicit-euler", 0.5);
        scene.lanes.push_back({.integrator = "explicit-euler", .dt = 2.5, .label = "=<b>big"});
        user.window.document().open(scene, Document::Origin::Blank, {});
        user.settle();
        user.menu({"Analyse", "Comparison table"});
        auto& table = user.find<QTableWidget>("Comparison");
        WindowDriver::waitFor("the table", [&] { return table.columnCount() == 2; });
        return table;
    }

private slots:
    void itIsCopiedWholeWithLabelsAsText() {
        WindowDriver user;
        const QTableWidget& table = compare(user);
        // Euler is furthest out after two steps: 5 (1/e - 1/4).
        QCOMPARE(table.item(5, 0)->text(), "0.589");
        QCOMPARE(table.item(9, 1)->text(), "no");
        user.press(Qt::Key_C, Qt::ControlModifier);
        const QMimeData& copied = *QGuiApplication::clipboard()->mimeData();
        QVERIFY(copied.text().contains("\t0.589\t") && !copied.text().contains("\n="));
        QVERIFY(copied.html().contains("=&lt;b&gt;big"));
    }

    void itIsExportedAsCsv() {
        WindowDriver user;
        compare(user);
        const QTemporaryDir folder;
        user.click("Export CSV");
        user.chooseFile(folder.filePath("résultat 1"));
        QCOMPARE(contentOf(folder.filePath("résultat 1.csv")).count('\n'), 3);
        QVERIFY(user.message().contains("résultat 1.csv"));
    }
};

IMPETUS_SUITE(ComparisonViewTest)

} // namespace impetus::test

#include "comparison_view_test.moc"
