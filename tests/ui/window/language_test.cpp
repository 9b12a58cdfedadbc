#include "core/analysis/runs/comparison.h"
#include "core/view/figures/figure_summary.h"
#include "core/view/stage/stage_picture.h"
#include "tests/support/made_up_language.h"
#include "tests/support/source_files.h"
#include "tests/support/text_spy.h"
#include "tests/support/window_driver.h"
#include "ui/charts/chart_view.h"
#include "ui/export/handout.h"
#include "ui/files/lessons.h"
#include "ui/files/scene_file.h"

#include <QProcess>
#include <QTextDocumentFragment>
#include <QTranslator>

namespace impetus::test {

class LanguageTest : public QObject {
    Q_OBJECT

    /// Stands for Qt's own catalogue, which has the words of its dialogs and the names of keys.
    struct QtWords : QTranslator {
        QString translate(const char* context, const char* text, const char* /*comment*/,
                          int /*count*/) const override {
            return context[0] == 'Q' && QByteArray(text) != "QT_LAYOUT_DIRECTION" ? QString::fromStdString(madeUp(text))
                                                                                  : QString();
        }
        bool isEmpty() const override { return false; }
    };

    static void read(EnglishFinder& finder, QString text) {
        if (Qt::mightBeRichText(text)) {
            text = QTextDocumentFragment::fromHtml(text).toPlainText();
        }
        // Formulas, the paths of keys and the sums of order conditions are the same in every language.
        static const QRegularExpression notation(
            R"(.*\\text\{.*|\S+\.[a-z_]+|^[a-z]+\.$|\b(jacobian_scale|duration|A+c)\b)");
        finder.look(text.remove(u'&').remove(notation).toStdString());
    }

    static void read(EnglishFinder& finder, const QAbstractItemModel& model) {
        for (int column = 0; column < model.columnCount(); ++column) {
            read(finder, model.headerData(column, Qt::Horizontal).toString());
            for (int row = 0; row < model.rowCount(); ++row) {
                read(finder, model.headerData(row, Qt::Vertical).toString());
                read(finder, model.index(row, column).data().toString());
                read(finder, model.index(row, column).data(Qt::ToolTipRole).toString());
            }
        }
    }

    /// All that is painted, spoken, or waiting in a menu, a list or a tip.
    static void read(EnglishFinder& finder, WindowDriver& user) {
        user.settle();
        for (QMenu* menu : user.window.findChildren<QMenu*>()) {
            emit menu->aboutToShow();
        }
        TextSpy spy(user.window.size());
        user.window.render(&spy);
        for (const TextSpy::Text& text : spy.texts()) {
            read(finder, text.words);
        }
        for (QObject* object : user.window.findChildren<QObject*>()) {
            for (const char* name : {"text", "title", "windowTitle", "toolTip", "statusTip", "placeholderText",
                                     "plainText", "accessibleName", "accessibleDescription"}) {
                read(finder, object->property(name).toString());
            }
            if (const auto* list = qobject_cast<QAbstractItemView*>(object);
                list != nullptr && list->model() != nullptr) {
                read(finder, *list->model());
            } else if (const auto* chart = qobject_cast<ChartView*>(object);
                       chart != nullptr && chart->plot() != nullptr) {
                std::ranges::for_each(chart->plot()->captions,
                                      [&](const Caption& caption) { finder.look(caption.text); });
            }
        }
    }

    static Scene sceneOf(const QString& name) {
        return withoutProse(loadScene(name.endsWith(".json") ? sourcePath("tests/fixtures/" + name) : name));
    }

private slots:
    void initTestCase() { QCoreApplication::installTranslator(&m_qtWords); }

    void noEnglishShowsInAnyModeOfTheWindow_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"drag-big-steps", "bounce", "atwood", "every_key.json"}) {
            QTest::newRow(name) << name;
        }
    }

    void noEnglishShowsInAnyModeOfTheWindow() {
        QFETCH(QString, name);
        const Scene scene = sceneOf(name);
        EnglishFinder finder(scene);
        finder.allow("English Español");
        WindowDriver user;
        user.window.document().open(scene, Document::Origin::Blank, {});
        read(finder, user);
        QList<QAction*> modes = user.parts().insight.actions();
        modes << &user.parts().presentAction << &user.parts().presentAction << &user.parts().homeworkAction
              << &user.parts().editAction;
        for (QAction* mode : modes) {
            mode->trigger();
            read(finder, user);
        }
        QComboBox& items = *user.parts().editor.inspector()->findChild<QComboBox*>();
        QVERIFY(items.count() > std::ssize(scene.bodies));
        for (int row = 0; row < items.count(); ++row) {
            emit items.activated(row);
            read(finder, user);
        }
        for (QToolButton* tool : user.parts().editor.toolBar()->findChildren<QToolButton*>()) {
            if (tool->isCheckable() && tool->defaultAction() != nullptr) {
                tool->defaultAction()->trigger();
                read(finder, user);
            }
        }
        QVERIFY2(finder.found.empty(), finder.found.c_str());
    }

    /// Nor the names of its bodies and forces, but in formulas.
    void noEnglishIsPaintedOfAnyLesson() {
        WindowDriver user;
        EnglishFinder finder({});
        finder.allow("sin cos tan exp max min det log rad");
        for (const QString& id : shippedIds()) {
            user.window.open(id);
            for (int pass = 0; pass < (user.scene().tasks.empty() ? 1 : 2); ++pass) {
                user.parts().homeworkAction.setChecked(pass > 0);
                user.parts().dataAction.setChecked(false);
                user.settle();
                user.clock().seek(user.clock().duration() / 2);
                TextSpy spy(user.window.size());
                user.window.render(&spy);
                for (const TextSpy::Text& text : spy.texts()) {
                    read(finder, text.words);
                }
                for (const Figure& figure : pass == 0 ? user.parts().charts->figures() : std::vector<Figure>()) {
                    read(finder, QString::fromStdString(summaryOf(figure)));
                }
            }
        }
        QVERIFY2(finder.found.empty(), finder.found.c_str());
    }

    void noEnglishShowsOnAHandOut() {
        if (QStandardPaths::findExecutable("pdftotext").isEmpty()) {
            QSKIP("It needs pdftotext.");
        }
        for (const char* name : {"drag-big-steps", "atwood", "collision"}) {
            const auto results = computeResults(sceneOf(name));
            EnglishFinder finder(results->scene);
            for (const bool worksheet : {false, true}) {
                QProcess reader;
                reader.start("pdftotext", {"-", "-"});
                reader.write(handoutPdf({results,
                                         {buildFigure({"ledger"}, {results, 0})},
                                         comparisonTable(compareLanes(*results)),
                                         stageOptionsFor(results->scene),
                                         QPageSize::A4,
                                         worksheet}));
                reader.closeWriteChannel();
                QVERIFY(reader.waitForFinished(-1));
                const QByteArray text = reader.readAllStandardOutput();
                QVERIFY(text.contains(madeUp("Given").c_str()));
                finder.look(text.toStdString());
            }
            QVERIFY2(finder.found.empty(), finder.found.c_str());
        }
    }

    void noEnglishShowsInAWarning() {
        EnglishFinder finder({});
        for (int outcome = 0; outcome <= static_cast<int>(Outcome::Cancelled); ++outcome) {
            finder.look(describe(static_cast<Outcome>(outcome)));
        }
        for (const char* name : {"area", "pendulum"}) {
            const auto results = computeResults(sceneOf(name));
            const Words warnings = sheetOf(*results, {}).warnings;
            EnglishFinder own(results->scene);
            own.look(joined(warnings));
            QVERIFY(!warnings.empty());
            QVERIFY2(own.found.empty(), own.found.c_str());
        }
        QVERIFY2(finder.found.empty(), finder.found.c_str());
    }

private:
    MadeUpLanguage m_language;
    QtWords m_qtWords;
};

IMPETUS_SUITE(LanguageTest)

} // namespace impetus::test

#include "language_test.moc"
