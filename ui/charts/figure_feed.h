#pragma once

#include "ui/charts/chart_catalogue.h"
#include "ui/jobs/background_job.h"

namespace impetus {

/// Keeps a list of figures up to date with the results, the body and the cursor, building them off the GUI thread.
/// It runs the convergence study when a chart needs one.
class FigureFeed : public QObject {
    Q_OBJECT

public:
    using Figures = std::vector<std::shared_ptr<const Figure>>;

    explicit FigureFeed(QObject* parent = nullptr);

    /// Drops the results and the ghosts, and whatever was being built from them.
    void clear();
    void setResults(std::shared_ptr<const Results> results);
    void setCharts(std::vector<const ChartKind*> kinds);
    void setBody(int body);
    void setTime(double time);
    /// Pins the results that are on show as ghosts, or drops those.
    void setPinned(bool pinned);

    const std::vector<const ChartKind*>& kinds() const { return m_kinds; }
    const ChartSource& wanted() const { return m_wanted; }
    /// One a chart, and what they were built from.
    const Figures& figures() const { return m_figures; }
    const ChartSource& shown() const { return m_shown; }
    bool isBusy() const { return m_figureJob.isBusy() || isStudying(); }

    bool isStudying() const { return m_studyJob.isBusy(); }
    bool isStudyCancelled() const { return m_studyCancelled; }
    /// A cancelled study stays so, whatever changes, until this is called with false.
    void setStudyCancelled(bool cancelled);

signals:
    void figuresChanged();
    void studyChanged();
    void studyProgressed(int percent);

private:
    bool needs(ChartNeed need) const;
    void rebuild();
    void build();
    void updateStudy();
    void showMessage(const QString& message);

    std::vector<const ChartKind*> m_kinds;
    ChartSource m_wanted;
    ChartSource m_shown;
    ChartSource m_pinned;
    Figures m_figures;
    /// Counts the changes of anything but the cursor, which most figures outlast.
    int m_revision = 0;
    int m_shownRevision = -1;
    bool m_studyCancelled = false;
    BackgroundJob m_figureJob;
    BackgroundJob m_studyJob;
};

} // namespace impetus
