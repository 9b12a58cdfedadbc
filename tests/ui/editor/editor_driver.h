#pragma once

#include "core/scene/schema/parameters.h"
#include "tests/support/window_driver.h"

namespace impetus::test {

/// The window, with the stage worked in the world's coordinates.
class EditorDriver : public WindowDriver {
public:
    using WindowDriver::WindowDriver;

    QWidget& canvas() { return *parts().stage->viewport(); }
    double pixel() { return 1 / parts().stage->camera().pixelsPerMetre; }
    QUndoStack& history() { return *window.document().undoStack(); }
    const Body& body(const std::string& name) { return scene().bodies.at(findItem(scene(), name).value().index); }

    /// By its button, or through the menu that holds it.
    void tool(const QString& name) {
        if (auto* button = within<QToolButton>(*parts().editor.toolBar(), name)) {
            click(*button);
            return;
        }
        const QList<QToolButton*> buttons = parts().editor.toolBar()->findChildren<QToolButton*>();
        click(**std::ranges::find_if(buttons, [&](const QToolButton* one) {
            return one->accessibleName().startsWith("More tools") && one->accessibleName().contains(name);
        }));
        choose(name);
        activate();
    }
    QString hint() { return window.findChild<QLabel*>("editorHint")->text(); }

    void mouse(QEvent::Type type, Vec2 point, Qt::KeyboardModifiers modifiers = {}) {
        const QPointF at = toQt(parts().stage->camera().toScreen(point));
        QMouseEvent event(type, at, canvas().mapToGlobal(at), type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                          type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton, modifiers);
        parts().stage->setFocus();
        QCoreApplication::sendEvent(&canvas(), &event);
    }

    void clickAt(Vec2 point, Qt::KeyboardModifiers modifiers = {}) {
        ++actions;
        mouse(QEvent::MouseButtonPress, point, modifiers);
        mouse(QEvent::MouseButtonRelease, point, modifiers);
        QCoreApplication::processEvents();
    }

    void dragFrom(Vec2 from, Vec2 to) {
        const Camera camera = parts().stage->camera();
        parts().stage->setFocus();
        drag(canvas(), toQt(camera.toScreen(from)), toQt(camera.toScreen(to)));
    }

    void dragThrough(const std::vector<Vec2>& points) {
        ++actions;
        mouse(QEvent::MouseButtonPress, points.front());
        for (const Vec2 point : points) {
            mouse(QEvent::MouseMove, point);
        }
        mouse(QEvent::MouseButtonRelease, points.back());
        QCoreApplication::processEvents();
    }

    void draw(const QString& name, Vec2 at) {
        tool(name);
        clickAt(at);
    }
    void draw(const QString& name, Vec2 from, Vec2 to) {
        tool(name);
        dragFrom(from, to);
    }

    /// A visible widget, by its exact accessible name. Null if there is none.
    template <class Widget>
    static Widget* within(const QWidget& panel, const QString& name) {
        for (Widget* widget : panel.findChildren<Widget*>()) {
            if (widget->isVisible() && widget->accessibleName() == name) {
                return widget;
            }
        }
        return nullptr;
    }

    template <class Widget = QWidget>
    Widget* field(const QString& name) {
        return within<Widget>(*parts().editor.inspector(), name);
    }

    void enter(const QString& name, const QString& text) {
        auto* found = field<QLineEdit>(name);
        if (found == nullptr) {
            qFatal("The inspector has no field %s", qPrintable(name));
        }
        type(*found, text);
    }
    void pick(const QString& list, const QString& entry) {
        click(*field<QComboBox>(list));
        choose(entry);
        activate();
    }
    void inspect(const QString& item) { pick("Inspected item", item); }

    /// What the inspector now shows under its fields.
    QString refusals() {
        QString text;
        for (const QLabel* label : parts().editor.inspector()->findChildren<QLabel*>("refusal")) {
            text += label->isVisible() ? label->text() : QString();
        }
        return text;
    }

    void playUntil(double time) {
        if (!clock().isPlaying()) {
            press(Qt::Key_Space);
        }
        pass((time - clock().time()) / clock().speed());
    }

    /// Holds a key down for so many seconds of the scene.
    void hold(Qt::Key key, double seconds) {
        QTest::keyPress(window.windowHandle(), key);
        playUntil(clock().time() + seconds);
        QTest::keyRelease(window.windowHandle(), key);
    }
};

} // namespace impetus::test
