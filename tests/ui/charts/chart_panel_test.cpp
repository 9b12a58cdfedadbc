#include "tests/ui/charts/chart_fixtures.h"
#include "ui/charts/chart_card.h"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>
#include <QSignalSpy>
#include <QToolButton>

namespace impetus::test {

class ChartPanelTest : public QObject {
    Q_OBJECT

    std::unique_ptr<ChartPanel> m_panel;

    ChartCard& card(int index = 0) const { return *m_panel->findChildren<ChartCard*>().at(index); }
    QComboBox& bodies() const { return *card().findChild<QComboBox*>(); }
    QToolButton& button(const QString& name, int index = 0) const {
        const QList<QToolButton*> buttons = card(index).findChildren<QToolButton*>();
        return **std::ranges::find(buttons, name, &QToolButton::accessibleName);
    }
    QImage picture() const { return card().grab().toImage(); }

    bool settle() const {
        const bool done = QTest::qWaitFor([this] { return !m_panel->isBusy(); }, 60'000);
        m_panel->grab();
        return done;
    }

    QPoint at(double x, double y) const { return toQt(card().plot()->pixelOf(0, {x, y})).toPoint(); }

    /// The pixels of the first lane's full colour in a box of the first chart, given in its values.
    int strongPixels(QPointF low, QPointF high) const {
        const QImage shown = picture();
        return pixelsLike(shown, Theme().lane(0), QRect(at(low.x(), high.y()), at(high.x(), low.y())));
    }

    void drag(QPoint from, QPoint to) const {
        QTest::mousePress(&card(), Qt::LeftButton, {}, from);
        QTest::mouseMove(&card(), (from + to) / 2);
        QTest::mouseRelease(&card(), Qt::LeftButton, {}, to);
        QEvent leave(QEvent::Leave);
        QCoreApplication::sendEvent(&card(), &leave);
        m_panel->grab();
    }

private slots:
    void init() {
        m_panel = std::make_unique<ChartPanel>();
        m_panel->resize(640, 520);
        m_panel->show();
        m_panel->reset(coastingBall());
        QVERIFY(showInPanel(*m_panel, coastingBall()) && settle());
    }

    void cleanup() { m_panel.reset(); }

    void theDropDownSwitchesAChart() {
        const QSignalSpy chosen(m_panel.get(), &ChartPanel::chartsChosen);
        QTest::keyClick(&button("Chart shown"), Qt::Key_Space);
        auto* list = QApplication::activePopupWidget()->findChild<QListWidget*>();
        QTest::keyClick(list, Qt::Key_Down);
        QTest::keyClick(list, Qt::Key_Return);
        QVERIFY(settle());
        QCOMPARE(m_panel->charts(), (std::vector<Chart>{{"log-speed"}, {"energy"}}));
        QVERIFY(card().plot()->y.logarithmic);
        QCOMPARE(chosen.count(), 1);
    }

    void anOpenListFollowsTheSceneAndMayBeClosedWithItsWindow() {
        const auto offers = [](const char* text) {
            return !QApplication::activePopupWidget()
                        ->findChild<QListWidget*>()
                        ->findItems(text, Qt::MatchExactly)
                        .empty();
        };
        QTest::mouseClick(&button("Chart shown"), Qt::LeftButton);
        QVERIFY(!offers("Each momentum"));
        Scene pair = coastingBall();
        pair.bodies.push_back(pair.bodies.front());
        pair.bodies.back().name = "second";
        pair.bodies.back().position.y += 10;
        QVERIFY(showInPanel(*m_panel, pair) && settle());
        QVERIFY(offers("Each momentum"));
        m_panel.reset();
        QVERIFY(QApplication::activePopupWidget() == nullptr);
    }

    void theListIsGroupedAndHasOnlyWhatApplies() {
        QTest::mouseClick(&button("Chart shown"), Qt::LeftButton);
        auto* list = QApplication::activePopupWidget()->findChild<QListWidget*>();
        const auto find = [list](const char* text) { return list->findItems(text, Qt::MatchExactly).value(0); };
        QVERIFY(find("Methods") != nullptr && find("Methods")->flags() == Qt::NoItemFlags);
        for (const char* absent : {"Tension", "Pendulum angle", "Contacts", "Residuals", "Each momentum"}) {
            QVERIFY2(find(absent) == nullptr, absent);
        }
        QVERIFY(list->window()->height() < 400 && list->rect().contains(list->visualItemRect(find("Cost"))));
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(find("Net force")).center());
        QCOMPARE(m_panel->charts().front().id, "net-force");
    }

    void theToolsAreNamedAndShowOnPointingOrFocus() {
        m_panel->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(m_panel.get()));
        card(1).setFocus();
        QTest::mouseMove(m_panel->windowHandle(), card(1).geometry().center());
        QVERIFY(button("Chart settings").isHidden() && button("Chart settings", 1).isVisible());
        QTest::mouseMove(m_panel->windowHandle(), card().geometry().center());
        QVERIFY(button("Chart settings").isVisible() && button("Chart settings", 1).isVisible());
        QCOMPARE(button("Chart settings").toolButtonStyle(), Qt::ToolButtonTextBesideIcon);
        card().setFocus();
        QVERIFY(button("Chart settings", 1).isHidden());
    }

    void theChartsShareALegendAndATimeAxis() {
        QCOMPARE(m_panel->board().legend.keys.size(), 4U);
        const auto namesTime = [&](int index) {
            return std::ranges::count(card(index).plot()->captions, "Time (s)", &Caption::text);
        };
        QVERIFY(namesTime(0) == 0 && namesTime(1) == 1);
        drag(at(1, 4), at(2, 1));
        QCOMPARE(card(1).plot()->x, card().plot()->x);
        QCOMPARE(card(1).plot()->area().left(), card().plot()->area().left());
        QVERIFY(namesTime(0) == 0 && card(1).plot()->y.range.high > 12.5);
    }

    void theBodyIsChosenAndFollowedThroughEdits() {
        QVERIFY(bodies().isHidden());
        Scene scene = coastingBall();
        scene.bodies.push_back({.name = "<b>slow</b>", .position = {0, 3}, .velocity = {2, 0}});
        QVERIFY(showInPanel(*m_panel, scene));
        const QSignalSpy chosen(m_panel.get(), &ChartPanel::bodyChosen);
        QTest::keyClick(&bodies(), Qt::Key_Down);
        QVERIFY(settle());
        QCOMPARE(chosen.at(0).at(0), 1);
        QCOMPARE(card().figure().curves[0].points[0].y, 2);

        scene.bodies.erase(scene.bodies.begin());
        QVERIFY(showInPanel(*m_panel, scene));
        QCOMPARE(card().figure().title, "Speed of <b>slow</b>");
        scene.bodies.clear();
        QVERIFY(showInPanel(*m_panel, scene));
        QVERIFY(!card().figure().message.empty());
    }

    void theWholeRunShowsAtTheStartAndTheFutureIsFaintAfterIt() {
        const QImage atStart = picture();
        QVERIFY(strongPixels({1.2, 0}, {2, 2}) > 50);
        m_panel->setTime(1);
        QVERIFY(strongPixels({0, 1}, {0.9, 5}) > 50);
        QCOMPARE(strongPixels({1.2, 0}, {2, 2}), 0);

        const QImage atOne = picture();
        for (const double time : {3.0, 4.0, 0.2, 1.0}) {
            m_panel->setTime(time);
            picture();
        }
        QCOMPARE(picture(), atOne);
        m_panel->setTime(0);
        QCOMPARE(picture(), atStart);
    }

    void aFrameRepaintsOnlyWhatChanged() {
        const auto figure = std::make_shared<const Figure>(card().figure());
        ChartCanvas canvas(figure, axesOf(Panel(*figure), {640, 260}, Theme()), 2);
        const auto paint = [&](QImage image, double time, const QRegion& part) {
            image.setDevicePixelRatio(2);
            QPainter painter(&image);
            painter.setClipRegion(part);
            canvas.paint(painter, time, false);
            painter.end();
            return image;
        };
        const QImage blank(1280, 520, QImage::Format_RGB32);
        const QRegion all(0, 0, 640, 260);
        const QRegion change = canvas.changeBetween(1, 1.02);
        QVERIFY(change.boundingRect().width() < 30);
        const QImage patched = paint(paint(blank, 1, all), 1.02, change);
        QCOMPARE(patched, paint(blank, 1.02, all));
    }

    void aClickMovesTheCursor() {
        const QSignalSpy seeks(m_panel.get(), &ChartPanel::seekRequested);
        QTest::mouseClick(&card(), Qt::LeftButton, {}, at(2.5, 3));
        VERIFY_NEAR(seeks.at(0).at(0).toDouble(), 2.5, 0.01);
    }

    void thePointerReadsTheNearestStep() {
        QTest::mouseClick(&card(), Qt::LeftButton, {}, at(0.83, 4));
        const QString text = QString::fromStdString(card().callout().text());
        QVERIFY2(text.startsWith("Time 0.8 s; Explicit Euler 1.8 m/s; Backward Euler 2.551 m/s"), qPrintable(text));
    }

    void aDragZoomsAndTheButtonResets() {
        drag(at(1, 4), at(2, 1));
        VERIFY_NEAR(card().plot()->x.range.low, 1, 0.01);
        VERIFY_NEAR(card().plot()->y.range.high, 4, 0.03);
        QVERIFY(showInPanel(*m_panel, coastingBall(0.2)) && settle());
        VERIFY_NEAR(m_panel->figures()[0].x.range->high, 2, 0.01);

        auto* reset = &button("Reset zoom");
        QVERIFY(reset->isVisible());
        QTest::mouseClick(reset, Qt::LeftButton);
        QVERIFY(settle() && reset->isHidden());
        QCOMPARE(card().plot()->x.range, (Interval{0, 4}));
    }

    void theKeyboardZoomsPansAndReads() {
        QTest::keyClick(&card(), Qt::Key_Plus);
        QTest::keyClick(&card(), Qt::Key_Right, Qt::ShiftModifier);
        QCOMPARE(card().zoom()->x, (Interval{1.5, 3.5}));
        for (int press = 0; press < 80; ++press) {
            QTest::keyClick(&card(), Qt::Key_Plus);
        }
        QVERIFY(settle() && card().plot()->x.ticks.size() > 1);
        QTest::keyClick(&card(), Qt::Key_0);
        QVERIFY(!card().zoom() && settle());
        m_panel->setTime(0.4);
        QTest::keyClick(&card(), Qt::Key_V);
        VERIFY_MENTIONS(card().callout().text(), "Explicit Euler 3 m/s");
    }

    void pinnedCurvesStayAsGhosts() {
        m_panel->pinAction()->trigger();
        QVERIFY(showInPanel(*m_panel, coastingBall(0.4, 2)));
        const auto ghost = std::ranges::find(card().figure().curves, CurveRole::Ghost, &Curve::role);
        QVERIFY(ghost != card().figure().curves.end());
        VERIFY_NEAR(ghost->points[1].y, 3, 1e-12);
        VERIFY_NEAR(card().figure().curves[0].points[1].y, 1, 1e-12);
        m_panel->pinAction()->trigger();
        QVERIFY(settle());
        QCOMPARE(std::ranges::count(card().figure().curves, CurveRole::Ghost, &Curve::role), 0);
    }

    void aGuessIsSketchedAndThenTheTruthIsDrawn() {
        m_panel->predictAction()->trigger();
        QCOMPARE(strongPixels({0, 0}, {4, 5}), 0);
        drag(at(0.5, 4.5), at(3.5, 3));
        QVERIFY(!card().zoom());
        VERIFY_NEAR(card().sketch().lines.at(0).points.back().y, 3, 0.03);

        m_panel->setTime(1);
        QVERIFY(strongPixels({0, 1}, {0.9, 5}) > 50);
        const QRect ahead(at(1.2, 2), at(3.9, 0.1));
        QCOMPARE(pixelsLike(picture(), blend(0xffffff, Theme().lane(0), 0.4), ahead), 0);
        QTest::mouseClick(&card(), Qt::LeftButton, {}, at(3, 4));
        QVERIFY(card().callout().lines.empty());

        m_panel->predictAction()->trigger();
        QVERIFY(card().sketch().lines.empty());
    }

    void aPhasePortraitIsRevealedAlongItsPath() {
        m_panel->follow({.view = {.charts = {{"phase"}}}});
        QVERIFY(showInPanel(*m_panel, massOnSpring({{"rk4", 0.01}}, 3.1)) && settle());
        m_panel->predictAction()->trigger();
        // The velocity is negative for the first half period, π/2 s.
        m_panel->setTime(1.5);
        QVERIFY(strongPixels({-1, -2.05}, {1, -0.5}) > 100);
        QCOMPARE(strongPixels({-1, 0.5}, {1, 2.05}), 0);
        m_panel->setTime(3);
        QVERIFY(strongPixels({-1, 0.5}, {1, 2.05}) > 100);
    }

    void stabilityDotsFollowTheCursor() {
        Scene scene = coastingBall(0.01);
        scene.bodies[0].dragArea = 1;
        scene.forces = {{"air", QuadraticDrag{1}}};
        m_panel->follow({.view = {.charts = {{"stability"}}}});
        QVERIFY(showInPanel(*m_panel, scene));
        m_panel->setTime(2);
        QVERIFY(settle());
        // v' = -v²/2, so λ = -v, and v = 5 / (1 + 2.5 t).
        const auto fastest = std::ranges::min_element(card().figure().dots, {}, [](const Dot& d) { return d.place.x; });
        VERIFY_NEAR(fastest->place.x, -0.01 * 5 / 6, 1e-4);
    }

    void theStudyCanBeCancelledAndStartedAgain() {
        m_panel->showCharts({"convergence", "cost"});
        auto* button = card().findChild<QPushButton*>();
        QVERIFY(button->isVisible() && button->text() == "Cancel");
        QTest::keyClick(button, Qt::Key_Space);
        QVERIFY(settle() && card().figure().curves.empty());
        QTest::keyClick(button, Qt::Key_Space);
        QVERIFY(settle() && button->isHidden());
        QVERIFY(!card(0).figure().curves.empty() && !card(1).figure().curves.empty());

        const auto study = m_panel->source().study;
        QVERIFY(showInPanel(*m_panel, coastingBall(0.1)) && m_panel->source().study == study);
        QVERIFY(showInPanel(*m_panel, coastingBall(0.1, 2)) && m_panel->source().study != study);
    }

    void aLongRunIsLaidOutInTheBackground() {
        QVERIFY(showInPanel(*m_panel, massOnSpring({{"verlet", 0.05}, {"rk4", 0.05}}, 2500)));
        QTRY_VERIFY_WITH_TIMEOUT(card().plot()->x.range.high == 2500, 60'000);
        QCOMPARE(card().plot()->traces[0].shape.bands.size(), 1U);
    }

    void chartsAreAddedAndRemovedWithinLimits() {
        for (int i = 0; i < 5; ++i) {
            m_panel->menuActions().at(2)->trigger();
        }
        QCOMPARE(m_panel->charts().size(), ChartPanel::mostCharts);
        for (int i = 0; i < 5; ++i) {
            m_panel->menuActions().at(3)->trigger();
        }
        QVERIFY(settle());
        QVERIFY(card(1).isHidden() && card().height() > 0.9 * m_panel->height());
    }

    void theThemeSetsColoursAndType() {
        const Theme presenting(ThemeKind::Dark, 1.5);
        m_panel->setTheme(presenting);
        QVERIFY(pixelsLike(picture(), presenting.lane(1)) > 300);
        QCOMPARE(card().plot()->tickFont.pixels, 18);
    }
};

IMPETUS_SUITE(ChartPanelTest)

} // namespace impetus::test

#include "chart_panel_test.moc"
