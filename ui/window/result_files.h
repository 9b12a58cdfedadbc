#pragma once

#include "ui/document/document.h"
#include "ui/jobs/background_job.h"

namespace impetus::ui {

class Workspace;

/// Turns files of a student's results into lanes.
class ResultFiles : public QObject {
public:
    ResultFiles(Document& document, Workspace& workspace);

    void choose(const QString& folder);
    /// They are read in the background.
    void open(const QStringList& paths);

private:
    void add(const std::vector<DataRun>& runs, const Words& notes, const QStringList& paths);
    void refuse(const QString& reason);

    Document& m_document;
    Workspace& m_workspace;
    BackgroundJob m_reading;
};

} // namespace impetus::ui
