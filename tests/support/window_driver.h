#pragma once

#include "tests/support/suite.h"
#include "ui/charts/chart_panel.h"
#include "ui/document/document.h"
#include "ui/export/exporter.h"
#include "ui/homework/homework_panel.h"
#include "ui/measured/data_panel.h"
#include "ui/panels/banner.h"
#include "ui/panels/marked_slider.h"
#include "ui/playback/playback.h"
#include "ui/player/player.h"
#include "ui/stage/stage.h"
#include "ui/window/main_window.h"
#include "ui/window/workspace.h"

#include <QtWidgets>

namespace impetus::test {

/// The whole window at 1280 by 720, worked as a user would: by what is on the screen, with the mouse and the keys.
/// It counts actions, each a click, a drag, a key or a typed value. Whatever cannot be found ends the test program.
class WindowDriver {
public:
    /// With no lesson or file, the blank page.
    explicit WindowDriver(const QString& pathOrLesson = {}) {
        clock().setRealTime([this] { return m_realTime; });
        if (!pathOrLesson.isEmpty()) {
            window.open(pathOrLesson);
        }
        window.resize(1280, 720);
        window.show();
        activate();
        settle();
    }

    const Scene& scene() { return window.document().scene(); }
    Workspace& parts() { return window.workspace(); }
    Clock& clock() { return window.playback().clock(); }
    const Results& results() { return *window.playback().results(); }
    QString message() { return parts().messages->text(); }

    /// Waits until the lanes, the charts and any export are done.
    void settle() {
        waitFor("the window to settle", [this] {
            return !window.playback().runner().isBusy() && !parts().charts->isBusy() && !parts().exporter->isBusy() &&
                   !parts().measured->isBusy() && !parts().homework->isBusy();
        });
    }

    static void waitFor(const char* what, const std::function<bool()>& done) {
        QCoreApplication::processEvents();
        if (!QTest::qWaitFor(done, 120'000)) {
            qFatal("Gave up waiting for %s", what);
        }
    }

    /// Lets so many real seconds go by, a frame at a time. No time passes otherwise.
    void pass(double seconds) {
        const int frames = qCeil(50 * seconds);
        for (int frame = 0; frame < frames; ++frame) {
            waitFor("the lanes", [this] { return !window.playback().runner().isBusy(); });
            m_realTime += seconds / frames;
            clock().tick();
        }
        QCoreApplication::processEvents();
    }

    /// Takes the keyboard back after a dialog, as a window manager would. The preview of a file that was being read
    /// may open meanwhile, and then keeps it.
    void activate() {
        const QWidget* before = QApplication::activeModalWidget();
        window.activateWindow();
        waitFor("the window to be active", [&] {
            const QWidget* modal = QApplication::activeModalWidget();
            return window.isActiveWindow() || (modal != nullptr && modal != before);
        });
    }

    /// A visible widget whose accessible name, or else its text, begins so. An exact match comes first. Null if none.
    template <class Widget = QWidget>
    Widget* lookFor(const QString& name) {
        Widget* found = nullptr;
        for (Widget* widget : window.findChildren<Widget*>()) {
            const QString own = nameOf(*widget);
            if (widget->isVisible() && own == name) {
                return widget;
            }
            found = found == nullptr && widget->isVisible() && own.startsWith(name) ? widget : found;
        }
        return found;
    }

    template <class Widget = QWidget>
    Widget& find(const QString& name) {
        Widget* widget = lookFor<Widget>(name);
        if (widget == nullptr) {
            qFatal("Nothing on the screen is called %s", qPrintable(name));
        }
        return *widget;
    }

    /// What a screen reader would call it.
    static QString nameOf(QWidget& widget) {
        const QAccessibleInterface* accessible = QAccessible::queryAccessibleInterface(&widget);
        return widget.accessibleName().isEmpty() ? accessible->text(QAccessible::Name) : widget.accessibleName();
    }

    void click(QWidget& widget, QPoint at = {}) {
        ++actions;
        QTest::mouseClick(&widget, Qt::LeftButton, {}, at);
        QCoreApplication::processEvents();
    }
    void click(const QString& button) { click(find<QAbstractButton>(button)); }

    /// Clicks the entry that begins so, in the menu or the drop-down list that is open.
    void choose(const QString& entry) {
        QWidget* popup = QApplication::activePopupWidget();
        if (auto* menu = qobject_cast<QMenu*>(popup)) {
            QAction* action = entryOf(*menu, entry);
            QMenu* submenu = action->menu();
            click(*menu, menu->actionGeometry(action).center());
            waitFor("the submenu", [submenu] { return submenu == nullptr || submenu->isVisible(); });
        } else if (auto* list = popup != nullptr ? popup->findChild<QListView*>() : nullptr) {
            const QModelIndex index = list->model()->match(list->model()->index(0, 0), Qt::DisplayRole, entry).value(0);
            list->scrollTo(index);
            list->setCurrentIndex(index);
            ++actions;
            QTest::keyClick(list, Qt::Key_Return);
            QCoreApplication::processEvents();
        } else {
            qFatal("No menu is open to choose %s from", qPrintable(entry));
        }
    }

    /// Clicks through the menu bar, as in menu({"View", "Theme", "Dark"}).
    void menu(const QStringList& path) {
        QMenuBar& bar = *window.menuBar();
        click(bar, bar.actionGeometry(entryOf(bar, path.front())).center());
        for (const QString& entry : path.mid(1)) {
            choose(entry);
        }
    }

    /// To whatever has the focus.
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        ++actions;
        QTest::keyClick(window.windowHandle(), key, modifiers);
        QCoreApplication::processEvents();
    }

    /// Replaces a field's text, and presses Enter.
    void type(QLineEdit& field, const QString& text) {
        ++actions;
        field.setFocus();
        field.selectAll();
        QKeyEvent typed(QEvent::KeyPress, Qt::Key_unknown, {}, text);
        QCoreApplication::sendEvent(&field, &typed);
        QTest::keyClick(&field, Qt::Key_Return);
        QCoreApplication::processEvents();
    }
    void type(const QString& field, const QString& text) { type(find<QLineEdit>(field), text); }

    void drag(QWidget& widget, QPointF from, QPointF to, Qt::MouseButton button = Qt::LeftButton) {
        ++actions;
        const auto send = [&](QEvent::Type type, QPointF at) {
            QMouseEvent event(type, at, widget.mapToGlobal(at), type == QEvent::MouseMove ? Qt::NoButton : button,
                              type == QEvent::MouseButtonRelease ? Qt::NoButton : button, {});
            QCoreApplication::sendEvent(&widget, &event);
            QCoreApplication::processEvents();
        };
        send(QEvent::MouseButtonPress, from);
        constexpr int moves = 6;
        for (int i = 1; i <= moves; ++i) {
            send(QEvent::MouseMove, from + (to - from) * i / moves);
        }
        send(QEvent::MouseButtonRelease, to);
    }

    void drop(const QString& path) { dropAll({path}); }

    void dropAll(const QStringList& paths) {
        QList<QUrl> urls;
        std::ranges::transform(paths, std::back_inserter(urls), QUrl::fromLocalFile);
        QMimeData files;
        files.setUrls(urls);
        QDragEnterEvent enter({99, 99}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QDropEvent release({99, 99}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&window, &enter);
        QCoreApplication::sendEvent(&window, &release);
        ++actions;
    }

    /// By its handle, to a fraction of its track.
    void dragSlider(MarkedSlider& slider, double fraction) {
        drag(slider, slider.pointAt(double(slider.value()) / slider.maximum()), slider.pointAt(fraction));
    }

    /// Where a point of the world is in the stage's viewport.
    QPoint onStage(Vec2 point, std::size_t lane = 0) {
        return toQt(parts().stage->camera(lane).toScreen(point)).toPoint();
    }

    /// Types a path into the file dialog that is open.
    void chooseFile(const QString& path) {
        type(*dialog<QFileDialog>().findChild<QLineEdit*>("fileNameEdit"), path);
        afterDialog();
    }

    void answer(QMessageBox::StandardButton button) {
        click(*dialog<QMessageBox>().button(button));
        afterDialog();
    }

    template <class Dialog>
    Dialog& dialog() {
        waitFor("a dialog", [this] { return lookFor<Dialog>({}) != nullptr; });
        return *lookFor<Dialog>({});
    }

    MainWindow window;
    int actions = 0;

private:
    double m_realTime = 0;

    static QAction* entryOf(const QWidget& menu, const QString& text) {
        for (QAction* action : menu.actions()) {
            if (action->isVisible() && action->text().remove(u'&').startsWith(text)) {
                return action;
            }
        }
        qFatal("The menu has no entry %s", qPrintable(text));
    }

    void afterDialog() {
        // What was chosen is acted on once the dialog has gone.
        QCoreApplication::processEvents();
        QCoreApplication::processEvents();
        if (window.isVisible() && lookFor<QDialog>({}) == nullptr) {
            activate();
        }
    }
};

} // namespace impetus::test
