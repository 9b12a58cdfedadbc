#pragma once

#include "core/view/homework/practice.h"
#include "web/engine/chart_board.h"
#include "web/engine/stage_pane.h"
#include "web/engine/workload.h"

namespace impetus::web {

/// A lesson on a page: what the window's workspace is to the desktop. web/page/protocol.ts describes the JSON.
class Presenter {
public:
    explicit Presenter(Scene scene) : m_played(std::move(scene)) {}

    /// Takes what has been done, computes a little, and draws.
    void frame(const Json& request, Reply& reply);

    /// All that another engine needs in order to carry on.
    Json state() const;
    void carryOn(const Json& state);
    /// Computes all of the scene, however long that takes.
    void finish();

    const Scene& scene() const { return m_played.scene(); }
    void picture(std::optional<std::size_t> chart, Reply& reply) const;

private:
    void take(const Json& event, Reply& reply);
    void point(const Json& event, Reply& reply);
    void setPractising(bool practising);
    void practise();
    void followScene();
    void compute(double cursor);
    void show(std::shared_ptr<const Results> results);
    void buildFigures();
    void report(Reply& reply);

    PlayedScene m_played;
    Workload m_work;
    /// Of the scene that the workload has.
    int m_revision = -1;
    bool m_controlsChanged = true;

    StagePane::Moment m_moment;
    bool m_isPlaying = false;
    int m_body = -1;

    /// Older results stay until newer ones reach the cursor, so that a change never makes bodies jump back.
    std::shared_ptr<const Results> m_shown;
    double m_shownAt = 0;
    bool m_figuresChanged = true;
    /// The last that were of whole runs.
    ChartBoard::Figures m_whole;
    std::string m_warnings;

    bool m_isPractising = false;
    /// Unless the address names one.
    int m_firstVariant = 1;
    /// Made when it is first wanted, for the scene's revision of the time.
    std::optional<Practice> m_practice;
    int m_practisedRevision = -1;
    int m_edition = 0;
    StagePane m_stage;
    ChartBoard m_charts;
};

} // namespace impetus::web
