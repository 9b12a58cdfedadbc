#include "ui/window/main_window.h"

#include "ui/measured/data_panel.h"
#include "ui/panels/banner.h"
#include "ui/panels/transport.h"
#include "ui/playback/playback.h"
#include "ui/theme/style.h"
#include "ui/window/appearance.h"
#include "ui/window/clicker.h"
#include "ui/window/file_actions.h"
#include "ui/window/lesson_browser.h"
#include "ui/window/menus.h"
#include "ui/window/shortcut_guard.h"
#include "ui/window/view_actions.h"
#include "ui/window/workspace.h"

#include <QDropEvent>
#include <QMimeData>
#include <QScreen>

namespace impetus::ui {
namespace {

constexpr QSize usualSize(1280, 720);
/// Room for a title bar and borders, whose size is known only once the window is shown.
constexpr QSize frameAllowance(16, 64);

/// Those of this computer.
QStringList draggedFiles(const QDropEvent& event) {
    QStringList paths;
    for (const QUrl& url : event.mimeData()->urls()) {
        paths << url.toLocalFile();
    }
    paths.removeAll(QString());
    return paths;
}

} // namespace

struct MainWindow::Parts {
    explicit Parts(MainWindow& window)
        : workspace(document, playback, &window), appearance(window, workspace), guard(window) {}

    Document document;
    Playback playback;
    Workspace workspace;
    Appearance appearance;
    ShortcutGuard guard;
    FileActions files{document, workspace};
    ViewActions view{document, workspace};
    Clicker clicker{document, playback, workspace, files};
    /// The user has been asked about unsaved work.
    bool mayClose = false;
};

MainWindow::MainWindow(QWidget* parent) : QMainWindow(parent) {
    resize(usualSize.expandedTo(0.8 * screen()->availableSize()).boundedTo(screen()->availableSize() - frameAllowance));
    // Before there are widgets to restyle, which would take as long as all the rest of the start.
    styleApplication(Appearance::savedTheme(size()));
    m_parts = std::make_unique<Parts>(*this);
    Parts& parts = *m_parts;
    setCentralWidget(&parts.workspace);
    buildMenus(*this, {parts.document, parts.workspace, parts.files, parts.view, parts.appearance, parts.clicker,
                       [this](const QString& language) { emit languageChosen(language); }});
    setWindowIcon(QIcon(QStringLiteral(":/icons/impetus.svg")));
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);

    connect(parts.workspace.browser, &LessonBrowser::chosen, &parts.files, &FileActions::open);
    connect(&parts.document, &Document::statusChanged, this, &MainWindow::showTitle);
    parts.document.openBlank();
}

MainWindow::~MainWindow() {
    // A field that loses the focus commits its text, which must not happen among half-destroyed parts.
    if (QWidget* focused = focusWidget()) {
        focused->clearFocus();
    }
    m_parts->document.disconnect(this);
}

Document& MainWindow::document() {
    return m_parts->document;
}

Playback& MainWindow::playback() {
    return m_parts->playback;
}

Workspace& MainWindow::workspace() {
    return m_parts->workspace;
}

void MainWindow::showFitted() {
    width() < usualSize.width() || height() < usualSize.height() ? showMaximized() : show();
}

bool MainWindow::open(const QString& pathOrLesson) {
    return m_parts->files.open(pathOrLesson);
}

void MainWindow::showError(const QString& message) {
    workspace().messages->showError(message);
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
    Workspace& parts = workspace();
    if (event->matches(QKeySequence::Paste)) {
        parts.measured->pasteAction.trigger();
    } else if (event->key() != Qt::Key_Escape) {
        event->setAccepted(!parts.browseAction.isChecked() && parts.transport->takeKey(*event));
    } else if (parts.browseAction.isChecked()) {
        parts.browseAction.setChecked(false);
    } else if (parts.presentAction.isChecked()) {
        parts.presentAction.setChecked(false);
    } else if (parts.messages->isVisible()) {
        parts.messages->hide();
    } else {
        parts.insight.close();
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!draggedFiles(*event).isEmpty()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    m_parts->files.openAll(draggedFiles(*event));
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (std::exchange(m_parts->mayClose, false) || !m_parts->files.needsAsking()) {
        playback().cancel();
        return;
    }
    event->ignore();
    m_parts->files.leaveThen([this] {
        m_parts->mayClose = true;
        close();
    });
}

void MainWindow::showTitle() {
    // Qt reads [*] as the place for its mark of unsaved work, and two of them as the text itself.
    const QString name = document().displayName().simplified().left(120).replace("[*]", "[*][*]");
    setWindowTitle(name + " [*]— Impetus");
    setWindowModified(document().hasUnsavedWork());
}

} // namespace impetus::ui
