#include "tests/support/source_files.h"
#include "tests/support/window_driver.h"
#include "tests/ui/charts/chart_fixtures.h"
#include "ui/export/export_choices.h"
#include "ui/export/exporter.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QImageReader>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QProgressDialog>
#include <QPushButton>
#include <QTemporaryDir>

namespace impetus::test {

class ExportDialogTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_folder;
    std::unique_ptr<WindowDriver> m_user;
    QStringList m_successes;
    QStringList m_failures;

    void show(Scene scene, const std::string& size = "480x270") {
        scene.view.figure.size = size;
        m_user->window.document().open(std::move(scene), Document::Origin::Blank, {});
        m_user->settle();
    }

    /// Opens the dialog at a product, and picks an entry of each of some drop-downs.
    void open(const QString& product, const QList<std::pair<QString, QString>>& choices = {}) {
        m_user->click("Export");
        auto& list = m_user->find<QListWidget>("What to export");
        m_user->click(*list.viewport(),
                      list.visualItemRect(list.findItems(product, Qt::MatchStartsWith).at(0)).center());
        for (const auto& [name, entry] : choices) {
            m_user->click(m_user->find<QComboBox>(name));
            m_user->choose(entry);
        }
    }

    void saveAs(const QString& name) {
        m_user->click("Save");
        m_user->chooseFile(m_folder->filePath(name));
    }

    void save(const QString& product, const QString& name, const QList<std::pair<QString, QString>>& choices = {}) {
        open(product, choices);
        saveAs(name);
        m_user->settle();
    }

    QImage preview() {
        QCoreApplication::processEvents();
        return m_user->find<QLabel>("Preview").pixmap().toImage();
    }

    QByteArray saved(const QString& name) const { return contentOf(m_folder->filePath(name)); }

    QStringList files() const { return QDir(m_folder->path()).entryList(QDir::Files); }

private slots:
    void init() {
        m_folder = std::make_unique<QTemporaryDir>();
        ExportChoices{.folder = m_folder->path()}.save();
        m_user = std::make_unique<WindowDriver>();
        m_successes = m_failures = {};
        const Exporter* exporter = m_user->parts().exporter;
        connect(exporter, &Exporter::succeeded, this, [this](const QString& text) { m_successes << text; });
        connect(exporter, &Exporter::failed, this, [this](const QString& text) { m_failures << text; });
        show(coastingBall(0.4, 1, 2));
    }

    void cleanup() { m_user.reset(); }

    void aFileTakesThreeActionsAndTheClipboardOne() {
        m_user->click("Export");
        saveAs("my plot");
        QCOMPARE(m_user->actions, 3);
        m_user->settle();
        QCOMPARE(QImage(m_folder->filePath("my plot.png")).size(), QSize(480, 270));
        QVERIFY(m_successes.size() == 1 && m_successes[0].contains("my plot.png") && m_failures.empty());

        m_user->press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(QGuiApplication::clipboard()->image().size(), QSize(480, 270));
        m_user->press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        m_user->chooseFile(m_folder->filePath("again"));
        m_user->settle();
        QCOMPARE(saved("again.png"), saved("my plot.png"));
    }

    void oneChartOrTheStageGoesOut() {
        save("Charts", "energy.svg", {{"Charts", "Energy"}});
        QVERIFY(saved("energy.svg").contains("Energy (J)") && !saved("energy.svg").contains("Speed (m/s)"));
        m_user->clock().seek(1.5);
        save("Stage and charts", "stage.svg");
        QVERIFY(saved("stage.svg").contains("t = 1.50 s") && saved("stage.svg").contains("Speed (m/s)"));
    }

    void thePreviewFollowsTheStyleWhichIsSavedWithTheScene() {
        const QColor dark = toQt(Theme(ThemeKind::Dark).surface);
        open("Charts");
        QCOMPARE(preview().pixelColor(0, 0), Qt::white);
        m_user->click(m_user->find<QComboBox>("Theme"));
        m_user->choose("dark");
        m_user->type("Size", "777 x 999");
        QVERIFY(preview().pixelColor(0, 0) == dark && preview().height() > preview().width());
        m_user->type("Size", "7 by 9");
        QGuiApplication::clipboard()->clear();
        m_user->click("Copy");
        QVERIFY(QGuiApplication::clipboard()->image().isNull());
        m_user->type("Size", "777 x 999");
        m_user->click("Copy");
        QCOMPARE(QGuiApplication::clipboard()->image().size(), QSize(777, 999));
        QCOMPARE(QGuiApplication::clipboard()->image().pixelColor(0, 0), dark);
        QVERIFY((m_user->scene().view.figure == FigureStyle{.size = "777 x 999", .theme = "dark"}));
    }

    void everyProductHasAPreview() {
        open("Charts");
        auto& list = m_user->find<QListWidget>("What to export");
        for (QImage last; list.currentRow() + 1 < list.count(); QTest::keyClick(&list, Qt::Key_Down)) {
            if (list.currentItem()->text() == "Class set") {
                WindowDriver::waitFor("the reason",
                                      [this] { return m_user->find<QLabel>("Preview").text().contains("no tasks"); });
                continue;
            }
            QVERIFY(!preview().isNull() && preview() != std::exchange(last, preview()));
        }
        QCoreApplication::processEvents();
        const auto& rows = m_user->find<QPlainTextEdit>("The first rows");
        WindowDriver::waitFor("the rows", [&] { return rows.toPlainText().startsWith("lane,integrator,t,"); });
    }

    void aWebPageHoldsTheSceneAsItIsNow() {
        const QString player = m_folder->filePath("made-up.js");
        qputenv("IMPETUS_PLAYER", player.toLocal8Bit());
        open("Web page");
        QVERIFY(std::ranges::any_of(m_user->window.findChildren<QLabel*>(), [](const QLabel* label) {
            return label->isVisible() && label->text().contains("scripts/web");
        }));
        m_user->press(Qt::Key_Escape);

        QVERIFY(writeFile(player, "madeUpPlayer()"));
        m_user->window.document().edit("Rename", [](Scene& scene) { scene.title = "<Mine>"; });
        save("Web page", "mine");
        QVERIFY(saved("mine.html").contains("<script>madeUpPlayer()</script>"));
        QVERIFY(saved("mine.html").contains("<title>&lt;Mine&gt;</title>"));
        save("Web page", "all", {{"Of", "Every lesson, as a site"}});
        QVERIFY(saved("all.html").contains(R"(href="all_files/drag.html")"));
        QVERIFY(saved("all_files/drag.html").contains("Coasting ball") &&
                saved("all_files/player.js") == "madeUpPlayer()");
        QVERIFY(m_failures.empty());
    }

    void dataHasARowForEveryStep() {
        save("Table", "rows");
        const QList<QByteArray> rows = saved("rows.csv").trimmed().split('\n');
        QCOMPARE(rows.size(), 1 + 3 * 6);
        QVERIFY2(rows[2].startsWith("1,explicit-euler,0.4,2,0,0,3,"), rows[2]);
    }

    void eventsAreListed() {
        Scene scene = coastingBall();
        scene.inputs = {{0.8, Flick{"ball", {0, 1}}}};
        show(scene);
        save("Table", "events", {{"Rows", "Events"}});
        QCOMPARE(saved("events.csv").count(",0.8,"), 3);
    }

    void handoutsAreWritten() {
        save("Hand-out", "handout");
        save("Worksheet", "sheet");
        QVERIFY(saved("handout.pdf").startsWith("%PDF") && saved("sheet.pdf").startsWith("%PDF"));
        QVERIFY(saved("sheet.pdf").size() < saved("handout.pdf").size());
    }

    void aGifPlaysTheRunInRealTime() {
        open("Animation");
        m_user->click(m_user->find<QAbstractButton>("Animate the charts"), {8, 8});
        saveAs("ball");
        m_user->settle();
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
        show(coastingBall(0.4, 1, 2), "900x500");
        save("Animation", "both");
        QImageReader gif(m_folder->filePath("both.gif"));
        std::vector<int> ink;
        for (int i = 0; i < gif.imageCount(); ++i) {
            const QImage frame = gif.read();
            if (i % 25 == 0) {
                ink.push_back(pixelsLike(frame, Theme().lane(1), {450, 0, 450, 500}));
            }
        }
        // What stays as it was costs next to nothing: all its frames take less than a few whole ones would.
        save("Stage and charts", "one.png");
        QVERIFY(saved("both.gif").size() < 10 * saved("one.png").size());
        QVERIFY(ink.size() == 3 && ink[1] > ink[0] + 200 && ink[2] > ink[1] + 200);
    }

    void framesAreNumberedAndNeverReplaceOthers() {
        save("Animation", "ball", {{"As", "Numbered"}});
        QCOMPARE(files().size(), 51);
        QCOMPARE(files().back(), "ball-0051.png");
        save("Animation", "ball", {{"As", "Numbered"}});
        QVERIFY(m_failures.size() == 1 && files().size() == 51);
    }

    void aStrobePictureIsSaved() {
        save("Strobe", "strobe.svg");
        QVERIFY(saved("strobe.svg").contains("every 0.2 s"));
    }

    void aLongExportShowsProgressAndCancelLeavesNothing() {
        show(coastingBall(0.4, 1, 20), "3000x2000");
        open("Animation", {{"As", "Numbered"}});
        m_user->click("Save");
        m_user->type(*m_user->dialog<QFileDialog>().findChild<QLineEdit*>("fileNameEdit"), "long");
        auto* progress = m_user->window.findChild<QProgressDialog*>();
        QVERIFY(progress != nullptr);
        QTRY_VERIFY_WITH_TIMEOUT(progress->isVisible() && !files().empty(), 60'000);
        QTest::mouseClick(progress->findChild<QPushButton*>(), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(!m_user->parts().exporter->isBusy(), 60'000);
        QVERIFY(files().empty() && m_successes.empty() && m_failures.empty());
    }

    void failuresAreReported() {
        QVERIFY(QDir(m_folder->path()).mkdir("plot-0001.png"));
        save("Animation", "plot", {{"As", "Numbered"}});
        QVERIFY(m_failures.size() == 1 && m_failures[0].contains("plot-0001.png") && files().empty());
        m_user->parts().charts->reset(coastingBall());
        m_user->parts().exporter->copy({});
        QCOMPARE(m_failures.size(), 2);
    }
};

IMPETUS_SUITE(ExportDialogTest)

} // namespace impetus::test

#include "export_dialog_test.moc"
