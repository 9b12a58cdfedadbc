#pragma once

#include "ui/document/disk_watch.h"
#include "ui/document/recovery.h"
#include "ui/window/result_files.h"

#include <QMenu>

#include <functional>

namespace impetus::ui {

class Workspace;

/// New, open, save and the recent files. Nothing here loses work without asking, or blocks on a dialog.
class FileActions : public QObject {
public:
    FileActions(Document& document, Workspace& workspace);

    void addTo(QMenu& menu);
    /// Returns whether it could be read. It is opened once any unsaved work has been dealt with.
    bool open(const QString& pathOrLesson);
    /// The same for what was dropped on the window. Several tables are a student's results.
    void openAll(const QStringList& paths);
    /// It asks for such tables.
    QAction* makeResultsAction();

    bool needsAsking() const;
    /// Calls `leave` at once, or after asking about unsaved work; never if the user cancels or saving fails.
    void leaveThen(const std::function<void()>& leave);

private:
    void chooseFile();
    void save(const std::function<void()>& then);
    void saveAs(const std::function<void()>& then);
    void write(const QString& path, const std::function<void()>& then);
    QString startingFolder() const;
    void remember();
    void fillRecent();
    void offerRecovery();
    void noticeChange();
    void reload();
    void askBeforeOverwriting(const std::function<void()>& then);

    Document& m_document;
    Workspace& m_workspace;
    Recovery m_recovery;
    DiskWatch m_disk;
    ResultFiles m_results;
    QMenu m_recent;
    bool m_asking = false;
};

} // namespace impetus::ui
