#pragma once

#include "ui/export/exporter.h"

#include <QStackedWidget>
#include <QTimer>

class QLabel;
class QPlainTextEdit;

namespace impetus::ui {

/// What an export would give: the picture, the first pages or the first rows; or why it cannot be made.
class ExportPreview : public QStackedWidget {
public:
    explicit ExportPreview(const Exporter& exporter);

    void setRequest(const ExportRequest& request);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void draw();
    void showClassSet(QSize most);
    void showRows();

    const Exporter& m_exporter;
    ExportRequest m_request;
    QLabel* m_picture;
    QPlainTextEdit* m_rows;
    /// Changes that come together are drawn once.
    QTimer m_soon;
    BackgroundJob m_job;
};

} // namespace impetus::ui
