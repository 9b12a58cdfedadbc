#pragma once

#include "core/view/figures/chart_catalogue.h"
#include "ui/jobs/background_job.h"

namespace impetus::ui {

/// Keeps a list of figures up to date with the results, the body and the cursor, building them off the GUI thread.
/// It runs the convergence study and the surveys when a chart needs them.
class FigureFeed : public QObject {
    Q_OBJECT

public:
    using Figures = std::vector<std::shared_ptr<const Figure>>;

    explicit FigureFeed(QObject* parent = nullptr);

    /// Drops the results and the ghosts, and whatever was being built from them.
    void clear();
    void setResults(std::shared_ptr<const Results> results);
    void setCharts(std::vector<Chart> charts);
    void setBody(int body);
    void setTime(double time);
    /// Pins the results that are on show as ghosts, or drops those.
    void setPinned(bool pinned);

    const std::vector<Chart>& charts() const { return m_charts; }
    const Surveyed& survey(std::size_t chart) const { return m_surveys[chart].found; }
    const ChartSource& wanted() const { return m_wanted; }
    /// One a chart, and what they were built from.
    const Figures& figures() const { return m_figures; }
    const ChartSource& shown() const { return m_shown; }
    bool isBusy() const { return m_figureJob.isBusy() || isStudying() || m_surveyJob.isBusy(); }

    bool isStudying() const { return m_studyJob.isBusy(); }
    bool isStudyCancelled() const { return m_studyCancelled; }
    /// A cancelled study stays so, whatever changes, until this is called with false.
    void setStudyCancelled(bool cancelled);

signals:
    void figuresChanged();
    void studyChanged();
    void studyProgressed(int percent);
    /// Of the chart that is being surveyed. 100 once that is over.
    void surveyProgressed(std::size_t chart, int percent);

private:
    struct SurveyState {
        /// What `found` is of, or is being made for. Null if the chart needs none.
        std::shared_ptr<const Scene> subject;
        Surveyed found;
        bool isDone = true;
    };

    bool needs(ChartNeed need) const;
    void updateSurveys();
    void surveyNext();
    void finishSurvey(const Surveyed& found);
    void rebuild();
    void build();
    void updateStudy();
    void showMessage(const QString& message);

    std::vector<Chart> m_charts;
    /// By chart.
    std::vector<SurveyState> m_surveys;
    std::size_t m_surveyed = 0;
    ChartSource m_wanted;
    ChartSource m_shown;
    ChartSource m_pinned;
    /// The sweeps as they were then.
    std::vector<std::pair<Chart, Surveyed>> m_pinnedSurveys;
    Figures m_figures;
    /// The last that were of whole runs.
    Figures m_whole;
    /// Counts the changes of anything but the cursor, which most figures outlast.
    int m_revision = 0;
    int m_shownRevision = -1;
    bool m_studyCancelled = false;
    BackgroundJob m_figureJob;
    BackgroundJob m_studyJob;
    BackgroundJob m_surveyJob;
};

} // namespace impetus::ui
