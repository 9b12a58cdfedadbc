#pragma once

#include "core/analysis/runs/results.h"
#include "ui/editor/live_input.h"
#include "ui/editor/ruler.h"
#include "ui/editor/start_drag.h"
#include "ui/editor/tool_box.h"

#include <QPointer>

#include <memory>

namespace impetus::ui {

class Inspector;
class ToolStrip;

/// Building a scene and playing with it. It alone sets the stage's tool and edited scene: while it is active and the
/// clock is paused at the start, the stage shows the scene for editing; at any other time it takes live input.
/// An equation is typed and not built, so its lanes stay on the stage. The document, the stage and the clock must
/// outlive it.
class Editor : public QObject {
    Q_OBJECT

public:
    Editor(Document& document, StageView& stage, Clock& clock);
    ~Editor() override;

    /// A wide strip of tools with a hint below. The caller puts it in a layout, which then owns it.
    QWidget* toolBar() const;
    /// A narrow column, owned in the same way. Both are shown only while the editor is active.
    QWidget* inspector() const;
    LiveInput& liveInput() { return m_live; }
    /// While it is checked, a drag on the stage measures.
    QAction* rulerAction() { return &m_ruler.action(); }

    /// Null while there are none.
    void setResults(const std::shared_ptr<const Results>& results);

    bool isActive() const { return m_active; }
    /// Turning it on pauses and rewinds.
    void setActive(bool active);
    /// Whether a hand on the stage may change the scene as it runs.
    void setPlayable(bool playable);
    /// Puts the focus in the box of equations.
    void beginTyping();

signals:
    /// The inspector was asked for a lane's own coefficients.
    void ownMethodRequested(std::size_t lane);
    /// An edit was refused while there was no strip of tools to say so.
    void refused(const QString& reason);

private:
    void settle();
    void handOverStage();
    void show(const std::shared_ptr<const Scene>& sketch);
    void startBuilding();

    QPointer<StageView> m_stage;
    Clock& m_clock;
    Workbench m_bench;
    ToolBox m_tools;
    LiveInput m_live;
    StartDrag m_start;
    Ruler m_ruler;
    QPointer<ToolStrip> m_strip;
    QPointer<Inspector> m_inspector;
    bool m_active = false;
    bool m_building = false;
    bool m_playable = true;
};

} // namespace impetus::ui
