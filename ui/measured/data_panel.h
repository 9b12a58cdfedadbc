#pragma once

#include "core/scene/types/scene.h"
#include "core/view/drawing/theme.h"
#include "ui/import/data_sheets.h"
#include "ui/jobs/background_job.h"

#include <QAction>
#include <QFrame>

class QComboBox;
class QLabel;
class QTabWidget;

namespace impetus::ui {

class Document;
class FitPage;

/// The card beside the charts that brings measured data into the scene, lines it up and fits it.
class DataPanel : public QFrame {
    Q_OBJECT

public:
    explicit DataPanel(Document& document);

    /// Reads a file in the background, and then shows its preview.
    void openFile(const QString& path);
    /// The same, unless the numerics are on show and its columns are those of a student's results.
    void openAnyTable(const QString& path);
    void chooseStretch(double from, double to);
    void setTheme(const Theme& theme);
    /// Whether a file is being read, or a fit or its report is being made.
    bool isBusy() const;

    QAction openAction;
    QAction pasteAction;

signals:
    /// Data has come into the scene.
    void attached();
    void resultsFound(const QString& path);
    void message(const QString& text);
    void refused(const QString& reason);

private:
    QWidget* buildInvitation();
    void chooseFile();
    void paste();
    void previewFile(const QString& path, bool mayBeResults);
    void preview(const QString& name, const std::function<DataSheets()>& read, const QString& resultsPath = {});
    void follow();
    void change(const QString& undoText, const std::function<void(Scene&)>& edit);

    Document& m_document;
    QWidget* m_invitation;
    QLabel* m_hint;
    QComboBox* m_run;
    QTabWidget* m_pages;
    FitPage* m_fit;
    QString m_folder;
    BackgroundJob m_reading;
};

} // namespace impetus::ui
