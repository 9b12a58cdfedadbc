#pragma once

#include "ui/charts/chart_panel.h"
#include "ui/export/class_set.h"
#include "ui/export/data_file.h"
#include "ui/export/export_task.h"
#include "ui/export/handout.h"
#include "ui/export/motion_file.h"

namespace impetus::ui {

class Document;

/// The first three are pictures.
enum class Product { Charts, StageAndCharts, Strobe, Animation, Handout, Worksheet, ClassSet, WebPage, Table };

struct ExportRequest {
    Product product = Product::Charts;
    /// With none, all the charts.
    std::optional<std::size_t> chart;
    /// An animation is otherwise a GIF.
    bool asFrames = false;
    DataKind table = DataKind::Steps;
    /// A web page is otherwise of the open scene.
    bool isOfAllLessons = false;
    /// The variants of a class set.
    int first = 1;
    int count = 30;

    bool isPicture() const { return product <= Product::Strobe; }
};

/// Every export of what the window shows. Files are written in the background, with progress and cancel.
class Exporter : public QObject {
    Q_OBJECT

public:
    /// The panel gives the results, the figures and the time; it must outlive the exporter's use.
    Exporter(const Document& document, const ChartPanel& charts, std::function<StageOptions()> stageOptions,
             QWidget* window);

    /// Asks for a file's name, over `asker`, and writes it.
    void save(const ExportRequest& request, QWidget* asker);
    /// Puts a picture on the clipboard.
    void copy(const ExportRequest& request);
    bool isBusy() const;

    const ChartPanel& charts() const { return m_charts; }

    // What would be written. Each throws if that is not ready.

    /// For an animation, its middle frame with the whole curves.
    Sheet sheetFor(const ExportRequest& request) const;
    /// With no fit and no comparison yet.
    Handout handoutFor(const ExportRequest& request) const;
    /// The work, which any thread may do.
    std::function<ClassSet(const StopToken&, const BackgroundJob::Progress&)>
    classSetFor(const ExportRequest& request) const;
    DataFormat formatFor(const ExportRequest& request) const;

signals:
    /// A file has been named, or a picture copied.
    void begun();
    /// Plain sentences, for the window's message bar.
    void succeeded(const QString& message);
    void failed(const QString& message);
    /// It succeeded, but with something that must be read.
    void cautioned(const QString& message);

private:
    /// Does `work`, or says why that cannot be done.
    void attempt(const std::function<void()>& work);
    void write(const ExportRequest& request, const QString& path);
    /// The steps may leave remarks, to follow the news that the file is saved.
    void begin(const QString& path, const ExportTask::Step& first,
               const std::function<std::function<void()>()>& draw = {},
               const std::shared_ptr<const Words>& remarks = {});

    /// Throws if there are no results yet.
    StageSource motion() const;
    std::vector<Figure> readyFigures(const ExportRequest& request) const;

    const Document& m_document;
    const ChartPanel& m_charts;
    std::function<StageOptions()> m_stageOptions;
    QWidget* m_window;
};

} // namespace impetus::ui
