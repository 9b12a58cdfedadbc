#include "ui/window/clicker.h"

#include "ui/charts/chart_panel.h"
#include "ui/files/lessons.h"
#include "ui/panels/banner.h"
#include "ui/panels/transport.h"
#include "ui/playback/playback.h"
#include "ui/window/file_actions.h"
#include "ui/window/workspace.h"

#include <QDir>

namespace impetus::ui {
namespace {

/// The paths of the open scene's course, and its own place among them, or -1.
std::pair<QStringList, qsizetype> courseOf(const Document& document) {
    if (const QFileInfo open(document.filePath()); !document.filePath().isEmpty()) {
        const QStringList paths = scenePathsIn(open.absolutePath());
        return {paths, paths.indexOf(open.absoluteFilePath())};
    }
    const auto holdsIt = [&](const Course& course) { return course.ids.contains(document.lessonId()); };
    const std::vector<Course> courses = shippedCourses();
    const auto course = std::ranges::find_if(courses, holdsIt);
    QStringList paths = (course == courses.end() ? courses.front() : *course).ids;
    std::ranges::transform(paths, paths.begin(), shippedPath);
    return {paths, paths.indexOf(shippedPath(document.lessonId()))};
}

} // namespace

Clicker::Clicker(Document& document, Playback& playback, Workspace& workspace, FileActions& files)
    : m_document(document), m_playback(playback), m_workspace(workspace), m_files(files) {
    // The answer must not be on the screen with the question.
    connect(&document, &Document::opened, this, [this] {
        if (isPresenting()) {
            m_workspace.explainAction.setChecked(false);
        }
    });
    connect(&workspace.presentAction, &QAction::toggled, this, [this](bool presenting) {
        QAction& predict = *m_workspace.charts->predictAction();
        if (presenting) {
            m_predictedBefore = predict.isChecked();
            m_workspace.explainAction.setChecked(false);
            m_playback.rewind();
        }
        predict.setChecked(presenting || m_predictedBefore);
        setKeys();
    });
    connect(&m_forward, &QAction::triggered, this, &Clicker::forward);
    connect(&m_back, &QAction::triggered, this, &Clicker::back);
    m_forward.setIconText(qSay("Next"));
    m_back.setIconText(qSay("Back"));
    workspace.transport->addForPresenting({&m_back, &workspace.explainAction, &m_forward});
    setKeys();
}

void Clicker::addTo(QMenu& menu) {
    menu.addActions({&m_forward, &m_back});
}

/// Some clickers send arrow keys.
void Clicker::setKeys() {
    using Keys = QList<QKeySequence>;
    m_forward.setShortcuts(isPresenting() ? Keys{Qt::Key_PageDown, Qt::Key_Right, Qt::Key_Down}
                                          : Keys{Qt::Key_PageDown});
    m_back.setShortcuts(isPresenting() ? Keys{Qt::Key_PageUp, Qt::Key_Left, Qt::Key_Up} : Keys{Qt::Key_PageUp});
}

void Clicker::forward() {
    Clock& clock = m_playback.clock();
    QAction& explain = m_workspace.explainAction;
    const bool begun = clock.isPlaying() || clock.time() > 0;
    if (!isPresenting() || explain.isChecked() || (begun && !explain.isEnabled())) {
        changeLesson(1);
    } else if (begun) {
        explain.setChecked(true);
    } else {
        m_workspace.messages->hide();
        clock.play();
    }
}

void Clicker::back() {
    const Clock& clock = m_playback.clock();
    if (isPresenting() && m_workspace.explainAction.isChecked()) {
        m_workspace.explainAction.setChecked(false);
    } else if (isPresenting() && (clock.isPlaying() || clock.time() > 0)) {
        m_playback.rewind();
    } else {
        changeLesson(-1);
    }
}

void Clicker::changeLesson(int direction) {
    const auto [paths, place] = courseOf(m_document);
    if (place < 0 && isPresenting()) {
        m_workspace.messages->showNote(qSay("This scene is not in a course, so no other follows it."));
        return;
    }
    qsizetype next = place + direction;
    if (next < 0 || next >= paths.size()) {
        m_workspace.messages->showNote(direction > 0 ? qSay("This is the last lesson.")
                                                     : qSay("This is the first lesson."));
    }
    // A file that does not open must not end the class.
    QString skipped;
    for (; next >= 0 && next < paths.size() && !m_files.open(paths[next]); next += direction) {
        skipped = m_workspace.messages->text();
    }
    if (!skipped.isEmpty()) {
        m_workspace.messages->showNote(qSay("Skipped: {reason}", skipped));
    }
}

bool Clicker::isPresenting() const {
    return m_workspace.presentAction.isChecked();
}

} // namespace impetus::ui
