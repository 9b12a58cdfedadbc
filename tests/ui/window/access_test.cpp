#include "core/edit/items.h"
#include "core/scene/schema/paths.h"
#include "tests/support/homework.h"
#include "tests/support/refusal.h"
#include "tests/support/window_driver.h"
#include "ui/charts/chart_view.h"
#include "ui/files/languages.h"
#include "ui/files/scene_file.h"

namespace impetus::test {

class AccessTest : public QObject {
    Q_OBJECT

    /// The names of what Tab stops at, once round the window.
    static QStringList tabRound(WindowDriver& user) {
        QStringList names;
        user.press(Qt::Key_Tab);
        QWidget* const first = QApplication::focusWidget();
        do {
            QWidget* focused = QApplication::focusWidget();
            const QString name = WindowDriver::nameOf(*focused);
            names << (name.isEmpty() ? QStringLiteral("unnamed ") + focused->metaObject()->className() : name);
            user.press(Qt::Key_Tab);
        } while (QApplication::focusWidget() != first && names.size() < 400);
        return names;
    }

    static void collectKeys(const QList<QAction*>& actions, QHash<QString, QAction*>& keys) {
        QStringList mnemonics;
        for (QAction* action : actions) {
            mnemonics << QKeySequence::mnemonic(action->text()).toString();
            QVERIFY2(mnemonics.back().isEmpty() || mnemonics.count(mnemonics.back()) == 1, qPrintable(action->text()));
            if (action->menu() != nullptr) {
                collectKeys(action->menu()->actions(), keys);
            }
            for (const QKeySequence& key : action->shortcuts()) {
                QVERIFY2(keys.value(key.toString(), action) == action, qPrintable(key.toString()));
                keys[key.toString()] = action;
            }
        }
    }

    /// What a screen reader meets, from an object down, that can be worked or is a picture but has no words.
    static QStringList silentIn(QAccessibleInterface& part, const QString& path = {}) {
        using enum QAccessible::Role;
        constexpr std::array worked{Button,   ButtonMenu, ButtonDropDown, CheckBox, RadioButton, ComboBox, EditableText,
                                    Slider,   SpinBox,    List,           Table,    Tree,        PageTab,  ProgressBar,
                                    MenuItem, Chart,      Graphic,        Dialog,   ToolBar};
        if (part.state().invisible) {
            return {};
        }
        const auto* widget = qobject_cast<const QWidget*>(part.object());
        const QString name =
            widget != nullptr && part.role() == ComboBox ? widget->accessibleName() : part.text(QAccessible::Name);
        const QString own = path + " > " + (widget != nullptr ? widget->metaObject()->className() : "") + u' ' + name;
        const bool isPicture =
            qobject_cast<const StageView*>(widget) != nullptr || qobject_cast<const ChartView*>(widget) != nullptr;
        QStringList silent;
        if (((part.state().focusable || std::ranges::count(worked, part.role()) > 0) && name.trimmed().isEmpty()) ||
            (isPicture && part.text(QAccessible::Description).isEmpty())) {
            silent << own;
        }
        // A list's cells, and a box's own field or list, go by the name of the whole.
        const bool isWhole = std::ranges::count(std::array{ComboBox, SpinBox, List, Table, Tree}, part.role()) > 0;
        for (int i = 0; i < part.childCount() && !isWhole; ++i) {
            silent += part.child(i) != nullptr ? silentIn(*part.child(i), own) : QStringList();
        }
        return silent;
    }

    static QStringList silentInWindows() {
        QCoreApplication::processEvents();
        QStringList silent;
        for (QWidget* window : QApplication::topLevelWidgets()) {
            silent += silentIn(*QAccessible::queryAccessibleInterface(window));
        }
        return silent;
    }

    static QString descriptionOf(QWidget& widget) {
        return QAccessible::queryAccessibleInterface(&widget)->text(QAccessible::Description);
    }

private slots:
    void aScreenReaderFindsWordsForEverything() {
        QStringList silent;
        for (const char* id : {"vehicle", "fit-drag", "own-method", "lorenz"}) {
            WindowDriver user(id);
            Workspace& parts = user.parts();
            silent += silentInWindows();
            for (QAction* mode :
                 parts.insight.actions() + QList{&parts.explainAction, &parts.dataAction, &parts.homeworkAction,
                                                 &parts.browseAction, &parts.presentAction, &parts.presentAction,
                                                 &parts.editAction}) {
                mode->trigger();
                user.settle();
                silent += silentInWindows();
            }
            QComboBox& items = user.find<QComboBox>("Inspected item");
            for (int row = 0; row < items.count(); ++row) {
                emit items.activated(row);
                silent += silentInWindows();
            }
            parts.exportAction.trigger();
            QListWidget& products = user.find<QListWidget>("What to export");
            for (int row = 0; row < products.count(); ++row) {
                products.setCurrentRow(row);
                silent += silentInWindows();
            }
        }
        silent.removeDuplicates();
        QVERIFY2(silent.isEmpty(), qPrintable(silent.join(u'\n')));
    }

    /// The throw starts at 20 m/s and 45°, and so has 14.1 m/s at its top, after 1.44 s.
    void theStageAndTheChartsAreDescribed() {
        WindowDriver user(throwPath());
        user.click("Homework");
        user.settle();
        user.clock().seek(std::sqrt(200) / 9.81);
        VERIFY_MENTIONS(descriptionOf(*user.parts().stage), "Moving: ball|1.442 s|x = 20.4 m and y = 10.2 m|14.1 m/s");
        VERIFY_MENTIONS(descriptionOf(user.find<ChartView>("Chart: Speed")), "Speed against Time|14.1 m/s to 20 m/s");
        user.press(Qt::Key_G, Qt::ControlModifier);
        QVERIFY(!descriptionOf(user.find<ChartView>("Chart: Speed")).contains("m/s"));
    }

    void tabReachesEveryControlInReadingOrder() {
        WindowDriver user("drag");
        QStringList names = tabRound(user);
        QVERIFY2(names.filter("unnamed").isEmpty() && names.size() < 400, qPrintable(names.join(", ")));
        std::ranges::rotate(names, std::ranges::find(names, "Lesson"));
        qsizetype place = -1;
        for (const char* name :
             {"Lesson", "Explain", "Edit", "Export", "Present", "Stage", "Remove lane 1", "Add a lane", "Force: air",
              "Step h", "Step h, typed", "Drag β", "Rewind", "Play", "Playback speed", "Time"}) {
            QVERIFY2(names.indexOf(name) > place, qPrintable(name + (" in " + names.join(", "))));
            place = names.indexOf(name);
        }
    }

    void everyControlOfEveryModeHasAName() {
        WindowDriver user("vehicle");
        QList<QAction*> modes = user.parts().insight.actions();
        modes << &user.parts().explainAction << &user.parts().editAction << &user.parts().browseAction
              << &user.parts().presentAction;
        for (QAction* mode : modes) {
            mode->trigger();
            QCoreApplication::processEvents();
            const QStringList names = tabRound(user);
            QVERIFY2(names.filter("unnamed").isEmpty() && names.size() < 400,
                     qPrintable(mode->text() + ": " + names.mid(0, 60).join(", ")));
        }
    }

    void slidersAndButtonsWorkByKeyboard() {
        WindowDriver user("drag");
        user.find<MarkedSlider>("Drag β").setFocus();
        user.press(Qt::Key_Right);
        QVERIFY(numberAt(user.scene(), "air.beta") > 1);
        QCOMPARE(user.clock().time(), 0.0);
        user.find<QAbstractButton>("Remove lane 2").setFocus();
        user.press(Qt::Key_Space);
        QCOMPARE(user.scene().lanes.size(), 2U);
        QVERIFY(!user.clock().isPlaying());
    }

    void noTwoMenuEntriesShareAKey() {
        for (const char* language : {"es", "en"}) {
            useLanguage(language);
            WindowDriver user("drag");
            QHash<QString, QAction*> keys;
            collectKeys(user.window.menuBar()->actions(), keys);
            QVERIFY(keys.contains("F5"));
        }
    }

    void markupStaysText() {
        const QString markup = "<h1>a&b</h1>";
        Scene scene = loadScene("drag");
        const std::string text = markup.toStdString();
        scene.title = scene.topic = scene.question = scene.notes = scene.lanes[0].label = scene.sliders[1].label = text;
        setKey(scene, {Part::Force, 0}, *findParameter(scene, {Part::Force, 0}, "name"), text);
        WindowDriver user;
        user.window.document().open(scene, Document::Origin::Blank, {});
        user.click("Explain");
        user.window.showError(markup);
        user.settle();

        QCOMPARE(user.message(), markup);
        QCOMPARE(user.find<QTextBrowser>("Explanation").toPlainText(), markup);
        QCOMPARE(user.find<QCheckBox>("Force").text(), "<h1>a&&b</h1>");
        int labels = 0;
        for (const QWidget* widget : user.window.findChildren<QWidget*>()) {
            QVERIFY2(!widget->toolTip().contains("<h1>"), qPrintable(widget->toolTip()));
            if (const auto* label = qobject_cast<const QLabel*>(widget);
                label != nullptr && label->text().contains("<h1>")) {
                QCOMPARE(label->textFormat(), Qt::PlainText);
                ++labels;
            }
        }
        QVERIFY(labels >= 4);
    }

    void longTextDoesNotStretchTheWindow() {
        Scene scene = loadScene("drag");
        scene.title = scene.question = scene.notes = scene.lanes[0].label = std::string(900, 'W');
        scene.sliders.assign(12, {.path = "air.beta", .label = std::string(900, 'W')});
        WindowDriver user;
        user.window.document().open(scene, Document::Origin::Blank, {});
        user.click("Explain");
        user.window.showError(QString(2000, u'W'));
        user.settle();
        QCOMPARE(user.window.size(), QSize(1280, 720));
    }
};

IMPETUS_SUITE(AccessTest)

} // namespace impetus::test

#include "access_test.moc"
