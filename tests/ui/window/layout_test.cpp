#include "tests/support/made_up_language.h"
#include "tests/support/suite.h"
#include "tests/support/text_spy.h"
#include "tests/support/window_driver.h"
#include "ui/charts/chart_view.h"
#include "ui/files/languages.h"
#include "ui/files/lessons.h"
#include "ui/player/player.h"

#include <QLabel>
#include <QScreen>
#include <QScrollArea>
#include <QScrollBar>
#include <QTextBrowser>
#include <QToolBar>

namespace impetus::test {

class LayoutTest : public QObject {
    Q_OBJECT

    /// 1366 by 768 at 150%, less a title bar.
    static constexpr QSize smallest{910, 480};

    using Texts = std::vector<TextSpy::Text>;

    static QStringList clashesIn(const Texts& texts, const QRectF& room) {
        QStringList faults;
        for (auto text = texts.begin(); text != texts.end(); ++text) {
            if (!room.adjusted(-1, -1, 1, 1).contains(text->box) || text->words.contains(u'…')) {
                faults << text->words + " is cut off";
            }
            for (auto other = texts.begin(); other != text; ++other) {
                if (other->box.adjusted(1, 1, -1, -1).intersects(text->box)) {
                    faults << text->words + " overprints " + other->words;
                }
            }
        }
        return faults;
    }

    static QStringList stageFaults(WindowDriver& user) {
        StageView& stage = *user.parts().stage;
        TextSpy spy(stage.viewport()->size());
        {
            QPainter painter(&spy);
            stage.render(&painter);
        }
        QStringList faults = clashesIn(spy.texts(), stage.viewport()->rect());
        for (const LaneResult& lane : user.results().lanes) {
            const QString word = QString::fromStdString(lane.label).section(u' ', 0, 0);
            if (!word.isEmpty() && !user.parts().editor.isActive() && !spy.shows(word)) {
                faults << "no caption for " + word;
            }
        }
        return faults;
    }

    static QStringList chartFaults(ChartView& chart) {
        // A heavy figure is laid out in the background.
        WindowDriver::waitFor("the chart's layout", [&] {
            chart.grab();
            return chart.plot() != nullptr && chart.plot()->size == fromQt(chart.size());
        });
        const Plot& plot = *chart.plot();
        Texts texts;
        std::vector<Caption> captions = plot.captions;
        std::ranges::transform(plot.endValues, std::back_inserter(captions), &Annotation::caption);
        for (const Caption& caption : captions) {
            texts.push_back({QString::fromStdString(caption.text), toQt(caption.box)});
        }
        QStringList faults = clashesIn(texts, chart.rect());
        if (!plot.panes.empty() && plot.area().height() < 0.3 * chart.height()) {
            faults << QString::fromStdString(chart.figure().title) + " has no room for its curves";
        }
        return faults;
    }

    static QStringList controlFaults(WindowDriver& user) {
        QStringList faults;
        for (const QWidget* widget : user.window.findChildren<QWidget*>()) {
            const auto* label = qobject_cast<const QLabel*>(widget);
            const bool isInspected = user.parts().editor.inspector()->isAncestorOf(widget);
            const ChartPanel& charts = *user.parts().charts;
            const bool mayScroll = charts.isAncestorOf(widget) && charts.verticalScrollBar()->maximum() > 0;
            const bool isTask = user.parts().homework->findChild<QScrollArea*>()->isAncestorOf(widget);
            if (!widget->isVisible() || isInspected || mayScroll ||
                (isTask && widget->visibleRegion().boundingRect().height() < widget->height()) ||
                (label == nullptr && !widget->inherits("QAbstractButton"))) {
                continue;
            }
            const QString name = label != nullptr ? label->text() : widget->accessibleName() + widget->objectName();
            const bool wraps = label != nullptr && label->wordWrap();
            const bool fits = wraps ? label->heightForWidth(label->width()) <= label->height()
                                    : label == nullptr || label->sizeHint().width() <= label->width();
            if (!fits || widget->visibleRegion().boundingRect() != widget->rect() || name == "qt_toolbar_ext_button") {
                faults << name + " is cut off";
            }
        }
        return faults;
    }

    static QStringList faultsOf(WindowDriver& user, const QString& when) {
        user.settle();
        user.window.grab();
        QStringList faults = stageFaults(user) + controlFaults(user);
        for (ChartView* chart : user.window.findChildren<ChartView*>()) {
            faults += chart->isVisible() ? chartFaults(*chart) : QStringList();
        }
        if (user.window.size() != smallest) {
            faults << "the window has grown";
        }
        return faults.replaceInStrings(QRegularExpression("^"), when + ": ");
    }

    /// A failure's own message would be cut short.
    static void verifyNone(QStringList faults) {
        faults.removeDuplicates();
        std::ranges::for_each(faults, [](const QString& fault) { qInfo("%s", qUtf8Printable(fault)); });
        QCOMPARE(faults.size(), 0);
    }

    static void shrink(WindowDriver& user) {
        // The type changes with the size, and then the layout with the type.
        for (int pass = 0; pass < 2; ++pass) {
            user.window.resize(smallest);
            user.settle();
        }
    }

    std::optional<MadeUpLanguage> m_madeUp;

private slots:
    void initTestCase_data() {
        QTest::addColumn<QString>("language");
        for (const char* language : {"en", "es", "drawn out"}) {
            QTest::newRow(language) << language;
        }
    }

    void init() {
        QFETCH_GLOBAL(QString, language);
        language.size() == 2 ? useLanguage(language) : void(m_madeUp.emplace(drawnOut));
    }

    void cleanup() {
        m_madeUp.reset();
        useLanguage("en");
    }

    void everyLessonFitsTheSmallestScreen() {
        WindowDriver user;
        shrink(user);
        QStringList faults;
        for (const QString& id : shippedIds()) {
            user.window.open(id);
            user.settle();
            for (const double share : {0.0, 0.15, 0.5, 1.0}) {
                user.clock().seek(share * user.clock().duration());
                faults += faultsOf(user, id + " playing");
            }
            user.press(Qt::Key_F2);
            faults += faultsOf(user, id + " explaining");
            const auto& notes = user.find<QTextBrowser>(qSay("Explanation"));
            if (notes.verticalScrollBar()->isVisible() && notes.document()->defaultFont().pixelSize() > 12) {
                faults << id + ": the explanation scrolls, though its type could be smaller";
            }
            if (user.parts().stage->width() < smallest.width() / 3) {
                faults << id + ": the explanation squeezes the stage";
            }
            user.press(Qt::Key_E, Qt::ControlModifier);
            faults += faultsOf(user, id + " editing");
            user.press(Qt::Key_E, Qt::ControlModifier);
            if (!user.scene().tasks.empty()) {
                user.press(Qt::Key_F8);
                faults += faultsOf(user, id + " set as homework");
                QVERIFY2(user.parts().homework->practice().taskCount() > 0,
                         user.parts().homework->practice().refusal().c_str());
                user.type(qSay("Answer to task {number}", 1), "1");
                faults += faultsOf(user, id + " answered");
            }
        }
        verifyNone(faults);
    }

    void everyLessonCanBePresentedOnIt() {
        WindowDriver user("drag");
        user.press(Qt::Key_F5);
        shrink(user);
        QStringList faults;
        for (qsizetype count = shippedIds().size(); count > 0; --count) {
            for (const char* step : {" asked", " played", " explained"}) {
                faults += faultsOf(user, user.window.document().lessonId() + step);
                user.press(Qt::Key_PageDown);
                user.pass(0.2);
            }
        }
        verifyNone(faults);
    }

    void theWindowLeavesRoomForItsFrame() {
        MainWindow window;
        QVERIFY(window.height() + 30 <= window.screen()->availableSize().height());
        window.showFitted();
        const QSize room = window.screen()->availableSize();
        QCOMPARE(window.isMaximized(), room.width() < 1296 || room.height() < 784);
    }

    void whileEditingTheStageHasMostOfTheWindow() {
        WindowDriver user("atwood");
        user.click(qSay("Edit"));
        user.settle();
        const QSize stage = user.parts().stage->size();
        QVERIFY(2 * stage.width() * stage.height() > user.window.width() * user.window.height());
        user.click(qSay("Charts"));
        QVERIFY(user.parts().charts->isVisible() && user.lookFor<MarkedSlider>({}) != nullptr);
    }

    void aMessageCoversNoChart() {
        WindowDriver user("drag");
        user.window.showError(QString("Something went wrong. ").repeated(8));
        user.settle();
        QVERIFY(user.parts().messages->isVisible() && user.parts().stage->isAncestorOf(user.parts().messages));
        QVERIFY(user.parts().stage->rect().contains(user.parts().messages->geometry()));
    }
};

IMPETUS_SUITE(LayoutTest)

} // namespace impetus::test

#include "layout_test.moc"
