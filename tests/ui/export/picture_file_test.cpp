#include "core/view/drawing/typeset.h"
#include "tests/support/refusal.h"
#include "tests/support/source_files.h"
#include "tests/ui/charts/chart_fixtures.h"
#include "ui/export/data_file.h"
#include "ui/export/motion_file.h"
#include "ui/files/safe_write.h"

#include <QImageReader>
#include <QTemporaryDir>
#include <QXmlStreamReader>

#include <random>

namespace impetus::test {
namespace {

/// Empty if the file is not well-formed.
QStringList textsInSvg(const QString& path) {
    QXmlStreamReader xml(contentOf(path));
    QStringList texts;
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"text") {
            texts << xml.readElementText().remove(QChar::Nbsp);
        }
    }
    return xml.hasError() ? QStringList() : texts;
}

Sheet speedSheet(Scene scene, const std::string& size = "1600x900") {
    scene.sliders = {{.path = "air.beta"}};
    scene.view.figure.size = size;
    return sheetOf(scene, {chartOf(scene, "speed")});
}

} // namespace

class PictureFileTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

private slots:
    void picturesHaveTheirFormatSizeAndCurves() {
        for (const auto& [name, format] : {std::pair{"año 1.PNG", "png"}, {"a.jpg", "jpeg"}, {"a.jpeg", "jpeg"}}) {
            saveSheet(m_folder.filePath(name), speedSheet(coastingBall(), "801x451"));
            QCOMPARE(QImageReader::imageFormat(m_folder.filePath(name)), format);
            const QImage picture(m_folder.filePath(name));
            QCOMPARE(picture.size(), QSize(801, 451));
            QVERIFY(pixelsLike(picture, Theme().lane(1), {0, 150, 801, 300}) > 20);
        }
    }

    void anSvgStandsAloneInRealText() {
        const QString path = m_folder.filePath("a.svg");
        saveSheet(path, speedSheet(coastingBall()));
        const QStringList texts = textsInSvg(path);
        for (const char* text : {"Coasting", "Speed (m/s)", "Time (s)", "RK4", "exact", "5"}) {
            QVERIFY2(texts.contains(text), text);
        }
        QVERIFY(texts.join("").contains("Step h: 0.4 s") && texts.join("").contains("Drag β: 1 /s"));
        QVERIFY(!contentOf(path).contains("<image"));
    }

    void aPdfHasFontsAndNoBitmaps() {
        const QString path = m_folder.filePath("a.pdf");
        saveSheet(path, speedSheet(coastingBall()));
        const QByteArray pdf = contentOf(path);
        QVERIFY(pdf.startsWith("%PDF") && pdf.contains("/FontFile2") && !pdf.contains("/Subtype /Image"));
        QVERIFY(pdf.contains("/MediaBox [0 0 1200"));
    }

    void markupStaysText() {
        Scene scene = coastingBall();
        scene.title = "<i>a</i> & ]]> b\x01";
        scene.bodies[0].name = "a<b & %1";
        scene.bodies.push_back({.name = "other", .position = {0, 5}});
        scene.lanes[0].label = "<img src=x> &amp;";
        const QString path = m_folder.filePath("markup.svg");
        saveSheet(path, speedSheet(scene));
        const QString text = textsInSvg(path).join('|');
        for (const char* typed : {"<i>a</i> & ]]> b", "Speed of a<b & %1", "<img src=x> &amp;"}) {
            QVERIFY2(text.contains(typed), typed);
        }
    }

    void tinyValuesKeepTrueLabels() {
        Scene scene = coastingBall();
        scene.bodies[0].velocity = {5e-300, 0};
        const QString path = m_folder.filePath("tiny.svg");
        saveSheet(path, speedSheet(scene));
        QVERIFY(textsInSvg(path).contains("Speed (×10⁻³⁰⁰ m/s)") && textsInSvg(path).contains("5"));
    }

    void anSvgNeedsNoClippingAndNamesARealFont() {
        Scene scene = coastingBall();
        scene.bodies.push_back({.name = "planet", .shape = {ShapeType::Disc, 40}, .position = {2, -41}, .fixed = true});
        const QString path = m_folder.filePath("dome.svg");
        scene.view.figure.size = "800x450";
        saveSheet(path, stageSheet({computeResults(scene)}, 0));
        QXmlStreamReader xml(contentOf(path));
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement) {
                QVERIFY(xml.attributes().value("r").toDouble() + xml.attributes().value("rx").toDouble() < 225);
                const QStringView family = xml.attributes().value("font-family");
                QVERIFY(family.isEmpty() || (family.endsWith(u", sans-serif") && !family.contains(u"Sans Serif")));
            }
        }
        QVERIFY(!xml.hasError());
    }

    void aSpreadsheetGetsItsOwnDecimalSign() {
        Scene scene = coastingBall(0.125, 1, 0.125);
        scene.bodies[0].name = "kugel, groß";
        const QString path = m_folder.filePath("rows.csv");
        const auto written = [&](const std::optional<QLocale>& locale) {
            saveData(path, *computeResults(scene), {DataKind::Steps, locale}, {}, [](double) {});
            return contentOf(path);
        };
        const QByteArray german = written(QLocale(QLocale::German));
        QVERIFY(german.startsWith("\xEF\xBB\xBFlane;integrator;t;\"kugel, groß.x\";"));
        QVERIFY(german.contains("\r\n1;explicit-euler;0,125;0,625;0;"));
        QCOMPARE(written(QLocale(QLocale::English)), "\xEF\xBB\xBF" + written({}));
    }

    void sizesAreReadOrRefused() {
        QCOMPARE(pictureSizeOf("1600x900")->pixels, (Vec2{1600, 900}));
        QCOMPARE(pictureSizeOf(" 200 × 8000")->pixels, (Vec2{200, 8000}));
        for (const char* text : {"3.5x2 in", "3,5 X 2in", "88.9x50.8mm", "8.89 cm × 5.08 cm"}) {
            QVERIFY2(length(pictureSizeOf(text).value().pixels - Vec2{336, 192}) < 1e-9, text);
        }
        for (const char* text : {"", "1600", "199x900", "8001x900", "-5x900", "99999999999x900", "1600x900x2", "86x65",
                                 "2x9 cm", "8 cm x 3 in"}) {
            QVERIFY2(!pictureSizeOf(text), text);
        }
    }

    void aSizeOnPaperHas600DotsToTheInch() {
        const QImage picture = sheetImage(speedSheet(coastingBall(), "3.5x2 in"));
        QCOMPARE(picture.size(), QSize(2100, 1200));
        QCOMPARE(picture.dotsPerMeterX(), qRound(600 / 0.0254));
        saveSheet(m_folder.filePath("column.pdf"), speedSheet(coastingBall(), "3.5x2 in"));
        QVERIFY(contentOf(m_folder.filePath("column.pdf")).contains("/MediaBox [0 0 252"));
    }

    void labelsTakeMathematicsButPricesStayText() {
        Scene scene = coastingBall();
        scene.lanes[0].label = "step $\\alpha_1$";
        scene.lanes[1].label = "$5 or $6";
        const QString path = m_folder.filePath("maths.svg");
        saveSheet(path, speedSheet(scene));
        const QStringList texts = textsInSvg(path);
        QVERIFY(texts.contains("α") && texts.contains("$5 or $6"));
        QCOMPARE(texts.filter("$").size(), 1);
        QCOMPARE(spelledOut(R"(Height $h = \frac{v_0^2}{2g}$, $5)"), "Height h = (v₀²)/(2g), $5");
    }

    void aFilmThatIsScaledDownIsLikeOneOfThatSize() {
        const auto frameOf = [](const std::string& size) {
            Scene scene = coastingBall();
            scene.view.figure.size = size;
            return filmOf({computeResults(scene)}, {chartOf(scene, "speed")}, 800).frameAt(2);
        };
        QCOMPARE(frameOf("1600x900"), frameOf("800x450"));
    }

    void aBusyGifGivesUpFramesToStayUnderFourMegabytes() {
        // Each frame is 10,000 random greys of 200, which no code can hold in under 9.5 kB: 4.8 MB at 25 a second.
        std::mt19937 random(1);
        const Film noise{20, [&](double /*time*/) {
                             QImage frame(100, 100, QImage::Format_RGB32);
                             for (int i = 0; i < 10'000; ++i) {
                                 frame.setPixel(i % 100, i / 100,
                                                0xff000000 + 0x010101 * static_cast<QRgb>(random() % 200));
                             }
                             return frame;
                         }};
        const QString path = m_folder.filePath("busy.gif");
        saveGif(path, noise, {}, [](double) {});
        QImageReader gif(path);
        QVERIFY(contentOf(path).size() < 4'000'000 && !gif.read().isNull());
        VERIFY_NEAR(gif.nextImageDelay() * (gif.imageCount() - 1), 20'000, 50);
    }

    void aFailedWriteIsReported() {
        for (const char* name : {"missing/a.png", "missing/a.jpg", "missing/a.svg", "missing/a.pdf"}) {
            const QString path = m_folder.filePath(name);
            VERIFY_MENTIONS(refusalOf<WriteError>([&] { saveSheet(path, speedSheet(coastingBall())); }), name);
        }
    }

    void aCancelledExportLeavesTheOldFileWhole() {
        const QString path = m_folder.filePath("old");
        safeWrite(path, "old");
        const auto results = computeResults(coastingBall());
        for (const bool gif : {false, true}) {
            StopSource stop;
            const auto stopHalfway = [&](double done) {
                if (done > 0.5) {
                    stop.request();
                }
            };
            if (gif) {
                saveGif(path, filmOf({results}, {}, 300), stop.token(), stopHalfway);
            } else {
                saveData(path, *results, {DataKind::Steps}, stop.token(), stopHalfway);
            }
            QVERIFY(stop.isRequested());
            QCOMPARE(contentOf(path), "old");
        }
    }
};

IMPETUS_SUITE(PictureFileTest)

} // namespace impetus::test

#include "picture_file_test.moc"
