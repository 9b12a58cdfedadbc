#include "ui/editor/editor.h"

#include "ui/editor/inspector/inspector.h"
#include "ui/editor/tool_strip.h"
#include "ui/playback/clock.h"
#include "ui/stage/stage.h"

#include <utility>

namespace impetus::ui {

Editor::Editor(Document& document, StageView& stage, Clock& clock)
    : m_stage(&stage), m_clock(clock), m_bench(document), m_tools(m_bench, stage), m_live(document, stage, clock),
      m_start(document, stage), m_ruler(document), m_strip(new ToolStrip(m_bench, m_tools)),
      m_inspector(new Inspector(m_bench)) {
    stage.setTool(&m_live);
    m_strip->hide();
    m_inspector->hide();

    connect(rulerAction(), &QAction::toggled, this, [this] {
        handOverStage();
        m_stage->setFocus();
    });
    connect(&clock, &Clock::playingChanged, this, &Editor::settle);
    connect(&clock, &Clock::timeChanged, this, &Editor::settle);
    connect(&document, &Document::sceneChanged, this, [this] {
        settle();
        if (m_building) {
            show(nullptr);
        }
    });
    connect(&document, &Document::opened, this, [this] {
        rulerAction()->setChecked(false);
        if (m_building) {
            show(nullptr);
            m_stage->fit();
        }
    });
    connect(&m_bench, &Workbench::refused, this, [this](const QString& reason) {
        if (m_strip->isHidden()) {
            emit refused(reason);
        }
    });
    connect(&m_bench, &Workbench::sketched, this, &Editor::show);
    connect(&m_bench, &Workbench::selectionChanged, &stage, &StageView::refresh);
    connect(&m_bench, &Workbench::worldShifted, &stage, &StageView::moveCamera);
    connect(&m_tools, &ToolBox::chosen, &stage, &StageView::refresh);
    connect(m_strip, &ToolStrip::buildingWanted, this, &Editor::startBuilding);
    connect(m_inspector, &Inspector::ownMethodRequested, this, &Editor::ownMethodRequested);
}

Editor::~Editor() {
    if (m_stage) {
        m_stage->setTool(nullptr);
    }
    // They refer to the workbench, so they cannot wait for their window.
    delete m_inspector;
    delete m_strip;
}

QWidget* Editor::toolBar() const {
    return m_strip;
}

QWidget* Editor::inspector() const {
    return m_inspector;
}

void Editor::setResults(const std::shared_ptr<const Results>& results) {
    m_inspector->setResults(results);
}

void Editor::setActive(bool active) {
    m_active = active;

    m_inspector->setVisible(active);
    if (active) {
        startBuilding();
    } else {
        settle();
    }
}

void Editor::setPlayable(bool playable) {
    m_playable = playable;
    handOverStage();
}

void Editor::beginTyping() {
    m_inspector->beginTyping();
}

/// Gives the stage the tool and the scene that suit the clock.
void Editor::settle() {
    const bool hasTools = m_active && !m_bench.scene().isEquation();
    const bool building = hasTools && !m_clock.isPlaying() && m_clock.time() == 0;
    m_strip->setVisible(hasTools);
    if (std::exchange(m_building, building) != building) {
        m_tools.reset();
        m_strip->setBuilding(building);
        show(nullptr);
    }
    handOverStage();
}

void Editor::handOverStage() {
    m_stage->setTool(rulerAction()->isChecked()     ? static_cast<StageTool*>(&m_ruler)
                     : m_building                   ? static_cast<StageTool*>(&m_tools)
                     : !m_playable                  ? nullptr
                     : m_bench.scene().isEquation() ? static_cast<StageTool*>(&m_start)
                                                    : &m_live);
}

void Editor::show(const std::shared_ptr<const Scene>& sketch) {
    m_stage->setEditedScene(!m_building ? nullptr : sketch ? sketch : m_bench.document().snapshot());
}

void Editor::startBuilding() {
    rulerAction()->setChecked(false);
    m_clock.pause();
    m_clock.seek(0);
    settle();
    m_stage->setFocus();
}

} // namespace impetus::ui
