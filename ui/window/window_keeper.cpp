#include "ui/window/window_keeper.h"

#include "core/scene/schema/lesson_words.h"
#include "ui/document/document.h"
#include "ui/export/exporter.h"
#include "ui/files/languages.h"
#include "ui/files/lessons.h"
#include "ui/files/scene_file.h"
#include "ui/panels/banner.h"
#include "ui/theme/plain_text.h"
#include "ui/window/workspace.h"

#include <QGuiApplication>
#include <impetus/input_error.h>

namespace impetus::ui {

WindowKeeper::WindowKeeper() {
    makeWindow();
}

void WindowKeeper::makeWindow() {
    m_window = std::make_unique<MainWindow>();
    connect(m_window.get(), &MainWindow::languageChosen, this, &WindowKeeper::changeLanguage, Qt::QueuedConnection);
}

void WindowKeeper::changeLanguage(const QString& language) {
    if (m_window->workspace().exporter->isBusy()) {
        m_window->showError(qSay("First let the export finish."));
        return;
    }
    const Document& old = m_window->document();
    const Scene scene = old.scene();
    const Scene saved = old.savedScene();
    const Document::Origin origin = old.origin();
    const QString source = old.filePath() + old.lessonId();

    // Options may have changed the lesson as it was opened.
    const Scene lessonBefore = origin == Document::Origin::Lesson ? loadScene(shippedPath(source)) : Scene();
    const QByteArray geometry = m_window->saveGeometry();

    // The old window's jobs must have ended before the words change under them.
    const bool quits = QGuiApplication::quitOnLastWindowClosed();
    QGuiApplication::setQuitOnLastWindowClosed(false);
    m_window.reset();
    QString refusal;
    try {
        useLanguage(language.isEmpty() ? systemLanguage() : language);
        setChosenLanguage(language);
    } catch (const InputError& error) {
        refusal = fromUtf8(error.what());
    }
    makeWindow();
    const Scene fresh =
        origin == Document::Origin::Lesson ? reworded(saved, lessonBefore, loadScene(shippedPath(source))) : saved;
    m_window->document().restore(reworded(scene, saved, fresh), fresh, origin, source);
    m_window->restoreGeometry(geometry);
    m_window->show();
    QGuiApplication::setQuitOnLastWindowClosed(quits);
    if (!refusal.isEmpty()) {
        m_window->showError(refusal);
    } else if (!translationCredits().isEmpty()) {
        m_window->workspace().messages->showNote(translationCredits());
    }
}

} // namespace impetus::ui
