#include "core/base/text/catalogue.h"
#include "core/scene/checks/validation.h"
#include "core/scene/json/scene_reader.h"
#include "core/scene/schema/lesson_words.h"
#include "core/scene/schema/paths.h"
#include "tests/support/made_up_language.h"
#include "tests/support/refusal.h"
#include "tests/support/source_files.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/charts/chart_view.h"
#include "ui/files/languages.h"
#include "ui/files/lessons.h"
#include "ui/files/scene_file.h"
#include "ui/panels/parameter_slider.h"
#include "ui/window/window_keeper.h"

namespace impetus::test {

class SpanishTest : public QObject {
    Q_OBJECT

private slots:

    void cleanup() {
        useLanguage("en");
        setChosenLanguage({});
    }

    void everyMessageIsTranslatedWithItsHoles() {
        static const QRegularExpression entry(R"re(^(msgctxt .*\n)?msgid ("(?:.|"\n")*")\n(?:msgid_plural (.*)\n)?)re",
                                              QRegularExpression::MultilineOption);
        const Catalogue spanish(contentOf(sourcePath("resources/languages/es.po")).toStdString());
        const auto textOf = [](QString quoted) {
            return QJsonDocument::fromJson('[' + quoted.remove("\"\n\"").toUtf8() + ']')[0].toString().toStdString();
        };
        const auto holesOf = [](std::string_view text) {
            std::set<std::string> holes;
            forEachNewHole(text, true, [&](std::string_view hole) { holes.emplace(hole); });
            return holes;
        };
        int count = 0;
        for (const QRegularExpressionMatch& match :
             entry.globalMatch(QString(contentOf(sourcePath("resources/languages/impetus.pot"))))) {
            const std::string english = textOf(match.captured(2));
            const std::string many = textOf(match.captured(3));
            const bool isOfLesson = match.capturedLength(1) > 0;
            const std::string_view own = spanish({english, many, 2, isOfLesson ? "lesson" : ""});
            QVERIFY2(own.empty() == english.empty(), english.c_str());
            QVERIFY2(isOfLesson || holesOf(own) == holesOf(many.empty() ? english : many), english.c_str());
            QVERIFY2(std::ranges::count(own, '$') == std::ranges::count(english, '$'), english.c_str());
            ++count;
        }
        QVERIFY(count > 3000);
    }

    void aLessonChangesOnlyItsWords() {
        useLanguage("es");
        const Catalogue spanish(contentOf(sourcePath("resources/languages/es.po")).toStdString());
        for (const QString& id : shippedIds()) {
            const Scene english = readScene(contentOf(shippedPath(id)).toStdString());
            QVERIFY2(loadScene(id).question.find("¿") != std::string::npos, qPrintable(id));
            QCOMPARE(validate(loadScene(id)).value_or(Problem()).reason, "");
            // Whatever is looked up is in the catalogue.
            std::string missing;
            setLanguage([&](const Message& message) -> std::string_view {
                if (!latinWordsIn(message.english).empty() && spanish(message).empty()) {
                    missing += message.english;
                }
                return {};
            });
            translatedLesson(english);
            QVERIFY2(missing.empty(), missing.c_str());
            useLanguage("es");
            // With all their words made alike, so are the scenes.
            Scene own = loadScene(id);
            setLanguage([](const Message& /*message*/) { return std::string_view("§"); });
            own = translatedLesson(own);
            Scene other = translatedLesson(english);
            own.notes = other.notes = {};
            QVERIFY2(own == other, qPrintable(id));
            useLanguage("es");
        }
    }

    void numbersHaveACommaAndMayBeTypedBack() {
        useLanguage("es");
        WindowDriver user("drag");
        QLineEdit& field = *user.window.findChildren<ParameterSlider*>().back()->findChild<QLineEdit*>();
        user.type(field, "1,234");
        user.settle();
        QCOMPARE(numberAt(user.scene(), user.scene().sliders.back().path), 1.234);
        QCOMPARE(field.text(), "1,234");
        user.clock().seek(0.5);
        QString shown = user.parts().stage->accessibleDescription();
        for (const ChartView* chart : user.window.findChildren<ChartView*>()) {
            shown += chart->accessibleDescription();
        }
        VERIFY_MENTIONS(shown, "0,5 s|pelota");
        QVERIFY2(!shown.contains(QRegularExpression(R"(\d\.\d)")), qPrintable(shown));
    }

    void aDecimalCommaHasNoSpaceAfterIt() {
        useLanguage("es");
        const Font font = Theme().font(20);
        QCOMPARE(font.widthOf("$0,5$"), font.widthOf("$0$") + font.widthOf("$5$") + font.widthOf("$.$"));
        QVERIFY(font.widthOf("$0, 5$") > font.widthOf("$0,5$") + 2);
    }

    void theMenuChangesTheLanguageAndKeepsTheWork() {
        WindowKeeper keeper;
        const auto choose = [&](const QString& language) {
            const QList<QAction*> actions = keeper.window().findChildren<QAction*>();
            (*std::ranges::find(actions, language, &QAction::text))->trigger();
            QCoreApplication::processEvents();
        };
        keeper.window().open("free-fall");
        keeper.window().show();
        keeper.window().document().edit("Slide", [](Scene& scene) { setPath(scene, scene.sliders[0].path, 7.0); });
        choose("Español");
        QCOMPARE(numberAt(keeper.window().document().scene(), keeper.window().document().scene().sliders[0].path), 7.0);
        QVERIFY(!keeper.window().document().hasUnsavedWork());
        QCOMPARE(keeper.window().document().scene().title, "Tiro vertical");
        QCOMPARE(chosenLanguage(), "es");
        VERIFY_MENTIONS(keeper.window().workspace().messages->text(), "modelo|nativo");

        keeper.window().document().edit("Build", [](Scene& scene) { scene.bodies.push_back({.name = "mine"}); });
        choose("English");
        const Scene built = keeper.window().document().scene();
        QVERIFY(keeper.window().isVisible() && built.bodies.back().name == "mine" && built.title == "Straight up");
        QVERIFY(keeper.window().document().hasUnsavedWork());

        emit keeper.window().languageChosen("missing.po");
        QCoreApplication::processEvents();
        VERIFY_MENTIONS(keeper.window().workspace().messages->text(), "missing.po");
        QVERIFY(keeper.window().document().scene() == built && chosenLanguage() == "en");
    }
};

IMPETUS_SUITE(SpanishTest)

} // namespace impetus::test

#include "spanish_test.moc"
