#pragma once

#include "core/view/working/step_text.h"
#include "ui/insight/insight_view.h"
#include "ui/jobs/background_job.h"

class QTextBrowser;

namespace impetus::ui {

class ChartView;
class IterationBar;
class NotesDocument;

/// How one lane took the step at the cursor.
class StepInspector : public InsightView {
    Q_OBJECT

public:
    explicit StepInspector(const InsightContext& context);

    void refresh() override;
    /// The Markdown on show.
    QString text() const { return m_text; }

private:
    /// All that the view depends on.
    struct Subject {
        std::shared_ptr<const Results> results;
        int lane = 0;
        int body = -1;
        /// -1 while playing.
        long long step = -1;
        /// Or the unknown. The first choice is the one that changes most.
        int coordinate = 0;
        Theme theme;
        /// Picks one of an adaptive method's own steps.
        double time = 0;

        bool operator==(const Subject&) const = default;
    };

    Subject subject() const;
    void showText(const QString& text);
    void showReason(const QString& reason);
    void showWorking();

    QComboBox* m_lane;
    QComboBox* m_coordinate;
    QLabel* m_body;
    IterationBar* m_iterations;
    QTextBrowser* m_browser;
    NotesDocument* m_notes;
    ChartView* m_chart;
    QString m_text;
    std::optional<Subject> m_shown;
    /// Of the subject that was last worked out.
    std::optional<std::pair<Subject, StepWorking>> m_working;
    BackgroundJob m_job{this};
};

} // namespace impetus::ui
