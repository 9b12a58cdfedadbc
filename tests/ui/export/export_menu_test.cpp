#include "tests/support/source_files.h"
#include "tests/ui/charts/chart_fixtures.h"
#include "ui/export/export_choices.h"
#include "ui/export/exporter.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QImageReader>
#include <QLineEdit>
#include <QProgressDialog>
#include <QPushButton>
#include <QTemporaryDir>

namespace impetus::test {

class ExportMenuTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_folder;
    std::unique_ptr<ChartPanel> m_panel;
    ExportMenu* m_menu = nullptr;
    QStringList m_successes;
    QStringList m_failures;

    /// Opens the menu and clicks the entries that start with these words, one in each submenu.
    void click(const QStringList& entries) {
        QMenu* menu = m_menu;
        menu->popup({10, 10});
        for (const QString& entry : entries) {
            const QList<QAction*> actions = menu->actions();
            const auto action =
                std::ranges::find_if(actions, [&](QAction* a) { return a->text().remove('&').startsWith(entry); });
            QVERIFY2(action != actions.end(), qPrintable(entry));
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*action).center());
            menu = (*action)->menu();
            QTRY_VERIFY(menu == nullptr || menu->isVisible());
        }
    }

    void typeName(const QString& name) {
        QTRY_VERIFY(qobject_cast<QFileDialog*>(QApplication::activeModalWidget()) != nullptr);
        auto* field = QApplication::activeModalWidget()->findChild<QLineEdit*>("fileNameEdit");
        QTest::keySequence(field, QKeySequence::SelectAll);
        QTest::keyClicks(field, name);
        QTest::keyClick(field, Qt::Key_Return);
        QCoreApplication::processEvents();
    }

    void save(const QStringList& entries, const QString& name) {
        click(entries);
        typeName(name);
        QTRY_VERIFY_WITH_TIMEOUT(!m_menu->isBusy(), 120'000);
    }

    QByteArray saved(const QString& name) const { return contentOf(m_folder->filePath(name)); }

    QStringList files() const { return QDir(m_folder->path()).entryList(QDir::Files); }

private slots:
    void init() {
        m_folder = std::make_unique<QTemporaryDir>();
        ExportChoices{.size = {480, 270}, .folder = m_folder->path()}.save();
        m_panel = std::make_unique<ChartPanel>();
        m_menu = new ExportMenu(
            *m_panel, [] { return StageOptions(); }, m_panel.get());
        m_successes = m_failures = {};
        connect(m_menu, &ExportMenu::succeeded, this, [this](const QString& text) { m_successes << text; });
        connect(m_menu, &ExportMenu::failed, this, [this](const QString& text) { m_failures << text; });
        m_panel->show();
        QVERIFY(showInPanel(*m_panel, coastingBall(0.4, 1, 2)));
    }

    void cleanup() { m_panel.reset(); }

    void aPlotTakesTwoClicksAndAName() {
        save({"All charts"}, "my plot");
        QCOMPARE(QImage(m_folder->filePath("my plot.png")).size(), QSize(480, 270));
        QVERIFY(m_successes.size() == 1 && m_successes[0].contains("my plot.png") && m_failures.empty());
    }

    void oneChartOrTheStageGoesOut() {
        save({"Energy chart"}, "energy.svg");
        QVERIFY(saved("energy.svg").contains("Energy (J)") && !saved("energy.svg").contains("Speed (m/s)"));
        m_panel->setTime(1.5);
        save({"Stage and charts"}, "stage.svg");
        QVERIFY(saved("stage.svg").contains("t = 1.50 s") && saved("stage.svg").contains("Speed (m/s)"));
    }

    void theClipboardGetsTheChosenSizeAndIsLightUnlessAsked() {
        const Theme dark(ThemeKind::Dark);
        m_menu->setTheme(dark);
        click({"Picture size", "1280"});
        click({"Copy", "Speed"});
        QCOMPARE(QGuiApplication::clipboard()->image().size(), QSize(1280, 720));
        QCOMPARE(QGuiApplication::clipboard()->image().pixelColor(0, 0), Qt::white);
        click({"Use the window"});
        click({"Copy", "All"});
        QCOMPARE(QGuiApplication::clipboard()->image().pixelColor(0, 0), toQt(dark.surface));
    }

    void anySizeCanBeTyped() {
        click({"Picture size", "Other"});
        QWidget* dialog = QApplication::activeModalWidget();
        QVERIFY(dialog != nullptr);
        QTest::keyClicks(dialog->findChild<QLineEdit*>(), "777");
        QTest::keyClick(dialog->findChild<QLineEdit*>(), Qt::Key_Return);
        QCOMPARE(ExportChoices::load().size, QSize(777, 270));
    }

    void dataHasARowForEveryStep() {
        save({"Data"}, "rows");
        const QList<QByteArray> rows = saved("rows.csv").trimmed().split('\n');
        QCOMPARE(rows.size(), 1 + 3 * 6);
        QVERIFY2(rows[2].startsWith("1,explicit-euler,0.4,2,0,0,3,"), rows[2]);
    }

    void eventsAreListed() {
        Scene scene = coastingBall();
        scene.inputs = {{0.8, Flick{"ball", {0, 1}}}};
        QVERIFY(showInPanel(*m_panel, scene));
        save({"Events"}, "events");
        QCOMPARE(saved("events.csv").count(",0.8,"), 3);
    }

    void handoutsAreWritten() {
        save({"Hand-out"}, "handout");
        save({"Worksheet"}, "sheet");
        QVERIFY(saved("handout.pdf").startsWith("%PDF") && saved("sheet.pdf").startsWith("%PDF"));
        QVERIFY(saved("sheet.pdf").size() < saved("handout.pdf").size());
    }

    void aGifPlaysTheRunInRealTime() {
        click({"Motion", "Animate the charts"});
        save({"Motion", "Animated"}, "ball");
        QImageReader gif(m_folder->filePath("ball.gif"));
        QCOMPARE(gif.imageCount(), 51);
        QCOMPARE(gif.loopCount(), -1);
        QImage frame = gif.read();
        QCOMPARE(gif.nextImageDelay(), 40);
        const QRect rightPart(330, 0, 150, 270);
        const int atFirst = pixelsLike(frame, Theme().lane(0), rightPart);
        for (int i = 1; i < 51; ++i) {
            frame = gif.read();
        }
        QVERIFY(pixelsLike(frame, Theme().lane(0), rightPart) > atFirst);
        QCOMPARE(frame.pixelColor(0, 0), Qt::white);
    }

    void theChartsGrowBesideTheStage() {
        ExportChoices{.size = {900, 500}, .folder = m_folder->path()}.save();
        save({"Motion", "Animated"}, "both");
        QImageReader gif(m_folder->filePath("both.gif"));
        std::vector<int> ink;
        for (int i = 0; i < gif.imageCount(); ++i) {
            const QImage frame = gif.read();
            if (i % 25 == 0) {
                ink.push_back(pixelsLike(frame, Theme().lane(1), {450, 0, 450, 500}));
            }
        }
        QVERIFY(ink.size() == 3 && ink[1] > ink[0] + 200 && ink[2] > ink[1] + 200);
    }

    void framesAreNumberedAndNeverReplaceOthers() {
        save({"Motion", "Numbered"}, "ball");
        QCOMPARE(files().size(), 51);
        QCOMPARE(files().back(), "ball-0051.png");
        save({"Motion", "Numbered"}, "ball");
        QVERIFY(m_failures.size() == 1 && files().size() == 51);
    }

    void aStrobePictureIsSaved() {
        save({"Motion", "Strobe"}, "strobe.svg");
        QVERIFY(saved("strobe.svg").contains("every 0.2 s"));
    }

    void aLongExportShowsProgressAndCancelLeavesNothing() {
        ExportChoices{.size = {3000, 2000}, .folder = m_folder->path()}.save();
        QVERIFY(showInPanel(*m_panel, coastingBall(0.4, 1, 20)));
        click({"Motion", "Numbered"});
        typeName("long");
        auto* progress = m_panel->findChild<QProgressDialog*>();
        QVERIFY(progress != nullptr);
        QTRY_VERIFY_WITH_TIMEOUT(progress->isVisible() && !files().empty(), 60'000);
        QTest::mouseClick(progress->findChild<QPushButton*>(), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(!m_menu->isBusy(), 60'000);
        QVERIFY(files().empty() && m_successes.empty() && m_failures.empty());
    }

    void failuresAreReported() {
        QVERIFY(QDir(m_folder->path()).mkdir("plot-0001.png"));
        save({"Motion", "Numbered"}, "plot");
        QVERIFY(m_failures.size() == 1 && m_failures[0].contains("plot-0001.png") && files().empty());
        m_panel->reset(coastingBall());
        click({"All charts"});
        QCOMPARE(m_failures.size(), 2);
    }
};

IMPETUS_SUITE(ExportMenuTest)

} // namespace impetus::test

#include "export_menu_test.moc"
