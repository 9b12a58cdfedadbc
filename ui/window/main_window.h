#pragma once

#include <QMainWindow>

#include <memory>

namespace impetus::ui {

class Document;
class Playback;
class Workspace;

/// The program's one window. It starts on a blank page: open something in its document, then show it.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(QWidget* parent = nullptr);
    ~MainWindow() override;

    Document& document();
    Playback& playback();
    Workspace& workspace();

    /// Shows the window wholly on the screen, frame and all: maximised, if the screen is small.
    void showFitted();

    /// Opens a scene, a lesson or measured data. If it cannot be read, the window says why and keeps the scene that it
    /// has.
    bool open(const QString& pathOrLesson);
    /// Shows plain text in the window's banner.
    void showError(const QString& message);

signals:
    /// For a WindowKeeper. Empty means the system's.
    void languageChosen(const QString& language);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void showTitle();

    struct Parts;
    std::unique_ptr<Parts> m_parts;
};

} // namespace impetus::ui
