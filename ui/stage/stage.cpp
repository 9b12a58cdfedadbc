#include "ui/stage/stage.h"

#include "ui/player/player.h"
#include "ui/theme/plain_text.h"

#include <QApplication>
#include <QGraphicsItem>
#include <QMouseEvent>

namespace impetus::ui {

/// One view. It paints all its bodies itself, since an item for each of 2,000 discs costs more than drawing them.
class StageView::ViewItem : public QGraphicsItem {
public:
    ViewItem(const StageView& stage, std::size_t view) : m_stage(stage), m_view(view) {}

    void setRectangle(const QRectF& rectangle) {
        if (rectangle != m_rectangle) {
            prepareGeometryChange();
            m_rectangle = rectangle;
        }
    }
    QRectF boundingRect() const override { return m_rectangle; }

    void paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/) override {
        const StageShot& shot = m_stage.m_shot;
        Drawing drawing;
        const Canvas canvas{drawing, shot.camera(m_view), shot.theme()};
        painter->setClipRect(m_rectangle.toRect());
        shot.draw(canvas, m_view, m_view == 0 && m_stage.m_tool != nullptr ? m_stage.m_tool->hint().toStdString() : "");
        if (m_stage.m_tool != nullptr) {
            m_stage.m_tool->draw(canvas);
        }
        play(*painter, drawing);
    }

private:
    const StageView& m_stage;
    std::size_t m_view;
    QRectF m_rectangle;
};

StageView::StageView(QWidget* parent) : QGraphicsView(parent) {
    setScene(new QGraphicsScene(this));
    scene()->setItemIndexMethod(QGraphicsScene::NoIndex);
    setViewportUpdateMode(FullViewportUpdate);
    setRenderHint(QPainter::Antialiasing);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setAlignment(Qt::AlignLeft | Qt::AlignTop);
    setFrameShape(NoFrame);
    setAcceptDrops(false);
    viewport()->setAcceptDrops(false);
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    viewport()->setAutoFillBackground(false);
    setAccessibleName(qSay("Stage"));
    viewport()->setAccessibleName(accessibleName());
    describe({});
    placeItems();
}

void StageView::setResults(std::shared_ptr<const Results> results) {
    m_shot.setResults(std::move(results));
    placeItems();
}

void StageView::setTime(double time) {
    m_shot.setTime(time);
    refresh();
}

void StageView::setTheme(const Theme& theme) {
    m_shot.setFrame(fromQt(viewport()->rect()), theme);
    placeItems();
}

void StageView::setPredicting(bool predicting) {
    m_shot.setPredicting(predicting);
    refresh();
}

void StageView::describe(const std::string& summary) {
    setAccessibleDescription(fromUtf8(
        joined({summary, say("The scene in motion, once for each lane. Shift and the arrow keys move the camera.")})));
}

void StageView::setOptions(const StageOptions& options) {
    m_shot.setOptions(options);
    placeItems();
}

void StageView::setTool(StageTool* tool) {
    if (tool != m_tool) {
        m_tool = tool;
        setDrag(Drag::None);
        refresh();
    }
}

void StageView::setEditedScene(const std::shared_ptr<const Scene>& scene) {
    m_shot.setEditedScene(scene.get());
    placeItems();
}

void StageView::refresh() {
    const Qt::CursorShape toolCursor = m_tool != nullptr ? m_tool->cursor() : Qt::ArrowCursor;
    const Qt::CursorShape shape = m_drag == Drag::Pan ? Qt::ClosedHandCursor : toolCursor;
    if (viewport()->cursor().shape() != shape) {
        viewport()->setCursor(shape);
    }
    viewport()->update();
}

void StageView::fit() {
    m_shot.fit();
    placeItems();
}

void StageView::zoom(double factor) {
    m_shot.zoom(factor, 0, camera().view.centre());
    refresh();
}

void StageView::moveCamera(Vec2 shift) {
    m_shot.moveCamera(shift);
    refresh();
}

void StageView::resizeEvent(QResizeEvent* event) {
    setSceneRect(viewport()->rect());
    QGraphicsView::resizeEvent(event);
    setTheme(m_shot.theme());
}

void StageView::drawBackground(QPainter* painter, const QRectF& rect) {
    // At a fractional scale the last pixel lies partly outside.
    painter->fillRect(rect.toAlignedRect().adjusted(-1, -1, 1, 1), toQt(m_shot.theme().surface));
}

void StageView::drawForeground(QPainter* painter, const QRectF& /*rect*/) {
    Drawing dividers;
    drawDividers(dividers, m_shot.arrangement(), m_shot.theme());
    play(*painter, dividers);
}

void StageView::mousePressEvent(QMouseEvent* event) {
    if (m_drag != Drag::None && event->buttons() != event->button()) {
        return;
    }
    m_pointerView = m_shot.viewAt(fromQt(event->position()));
    m_lastPosition = fromQt(event->position());
    if (event->button() != Qt::LeftButton) {
        setDrag(Drag::Pan);
    } else {
        setDrag(Drag::Click);
        if (m_tool != nullptr && m_tool->press(pointerAt(*event))) {
            setDrag(Drag::Tool);
        }
    }
    refresh();
}

void StageView::mouseDoubleClickEvent(QMouseEvent* event) {
    m_pointerView = m_shot.viewAt(fromQt(event->position()));
    const bool left = event->button() == Qt::LeftButton;
    if (left && m_tool != nullptr && m_tool->doubleClick(pointerAt(*event))) {
        refresh();
    } else if (left && !m_shot.isEditing() && pointerAt(*event).body < 0) {
        fit();
    } else {
        mousePressEvent(event);
    }
}

void StageView::mouseMoveEvent(QMouseEvent* event) {
    const Vec2 moved = fromQt(event->position()) - m_lastPosition;
    if (m_drag == Drag::Click && manhattan(moved) >= QApplication::startDragDistance()) {
        setDrag(Drag::Pan);
    }
    if (m_drag == Drag::None) {
        m_pointerView = m_shot.viewAt(fromQt(event->position()));
    }
    if (m_drag == Drag::Pan) {
        m_shot.pan(moved);
        m_lastPosition = fromQt(event->position());
    } else if (m_drag != Drag::Click && m_tool != nullptr) {
        m_tool->move(pointerAt(*event));
    }
    refresh();
}

void StageView::mouseReleaseEvent(QMouseEvent* event) {
    if (m_drag == Drag::Tool && event->button() != Qt::LeftButton) {
        return;
    }
    const Drag drag = m_drag;
    if (drag == Drag::Tool) {
        m_tool->release(pointerAt(*event));
    }
    setDrag(Drag::None);
    if (drag == Drag::Click) {
        chooseBodyAt(*event);
    }
    refresh();
}

void StageView::wheelEvent(QWheelEvent* event) {
    m_shot.zoom(std::pow(1.2, event->angleDelta().y() / 120.0), m_shot.viewAt(fromQt(event->position())),
                fromQt(event->position()));
    refresh();
}

void StageView::keyPressEvent(QKeyEvent* event) {
    const int across = int(event->key() == Qt::Key_Left) - int(event->key() == Qt::Key_Right);
    const int down = int(event->key() == Qt::Key_Up) - int(event->key() == Qt::Key_Down);
    if (m_tool != nullptr && m_tool->keyPress(*event)) {
        refresh();
    } else if (event->modifiers().testFlag(Qt::ShiftModifier) && (across != 0 || down != 0)) {
        m_shot.pan({40.0 * across, 40.0 * down});
        refresh();
    } else {
        event->ignore();
    }
}

void StageView::keyReleaseEvent(QKeyEvent* event) {
    event->setAccepted(m_tool != nullptr && m_tool->keyRelease(*event));
    refresh();
}

StagePointer StageView::pointerAt(const QMouseEvent& event) const {
    const Camera view = camera(m_pointerView);
    const Vec2 world = view.toWorld(fromQt(event.position()));
    const StageShot::Hit hit = m_shot.bodyAt(m_pointerView, world, 6 * m_shot.theme().scale / view.pixelsPerMetre);
    return {world,
            1 / view.pixelsPerMetre,
            event.modifiers(),
            event.buttons().testFlag(Qt::LeftButton),
            hit.body,
            hit.position,
            m_shot.isOnStart(m_pointerView, fromQt(event.position()), 12)};
}

void StageView::chooseBodyAt(const QMouseEvent& event) {
    const StagePointer pointer = pointerAt(event);
    if (!m_shot.isEditing() && m_shot.isMoving(pointer.body)) {
        emit bodyChosen(pointer.body);
    }
}

void StageView::setDrag(Drag drag) {
    m_drag = drag;
    m_shot.setLocked(drag != Drag::None);
}

void StageView::placeItems() {
    const std::vector<Rect>& views = m_shot.arrangement().views;
    while (m_items.size() < views.size()) {
        m_items.push_back(new ViewItem(*this, m_items.size()));
        scene()->addItem(m_items.back());
    }
    for (std::size_t i = 0; i < m_items.size(); ++i) {
        m_items[i]->setVisible(i < views.size());
        m_items[i]->setRectangle(i < views.size() ? toQt(views[i]) : QRectF());
    }
    refresh();
}

} // namespace impetus::ui
