#pragma once

#include "ui/editor/tools/edit_tool.h"

namespace impetus::ui {

/// A click or a drag.
struct Gesture {
    StagePointer from;
    StagePointer to;

    bool isClick() const { return !isDrag(from, to); }
    /// So many pixels as a round length, for the size of what a click makes.
    double roundLength(double pixels) const;
    /// From its centre to its rim, on the grid. A click gives a radius of so many pixels.
    Body disc(double pixels) const;
};

/// The item that a gesture made, or why it made none.
using Drawn = std::variant<Item, QString>;

/// A tool that makes something with one gesture. The stage shows the result as the gesture is drawn.
class GestureTool : public EditTool {
public:
    using Draw = Drawn (*)(Scene&, const Gesture&);
    enum class Makes { Body, Link };

    GestureTool(Workbench& bench, ToolLook look, Makes makes, Draw draw);

    bool press(const StagePointer& pointer) override;
    void move(const StagePointer& pointer) override;
    void release(const StagePointer& pointer) override;
    bool cancel() override;
    void confirm(const StagePointer& middle) override;
    void draw(const Canvas& canvas) const override;

private:
    void finish(std::span<const Gesture> gestures);

    Makes m_makes;
    Draw m_draw;
    std::optional<StagePointer> m_start;
    std::optional<StagePointer> m_pointer;
    /// The size of what is being drawn.
    QString m_caption;
};

/// Adds a body, resting on a surface if one is near.
Item placeBody(Scene& scene, Body body, const std::string& name, const StagePointer& pointer);
/// Adds ground, a track or a pulley. Each implies a down, so the first also brings gravity.
Item placeScenery(Scene& scene, Body body, const std::string& name);

} // namespace impetus::ui
