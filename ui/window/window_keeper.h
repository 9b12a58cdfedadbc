#pragma once

#include "ui/window/main_window.h"

namespace impetus::ui {

/// Keeps the main window. Widgets are worded when they are made, so for another language it makes a new window, and
/// hands that the open scene.
class WindowKeeper : public QObject {
public:
    WindowKeeper();

    MainWindow& window() { return *m_window; }

private:
    void makeWindow();
    void changeLanguage(const QString& language);

    std::unique_ptr<MainWindow> m_window;
};

} // namespace impetus::ui
