#pragma once

#include "core/view/drawing/theme.h"
#include "core/view/figures/palette.h"

#include <QSlider>

namespace impetus::ui {

/// A slider that jumps to a click, and carries marks along its track. Places on it are fractions from 0 to 1.
class MarkedSlider : public QSlider {
    Q_OBJECT

public:
    struct Mark {
        enum Kind { Limit, Event, Stretch };
        Kind kind = Limit;
        double at = 0;
        /// Where a stretch ends.
        double to = 0;
        std::size_t lane = 0;
        bool operator==(const Mark&) const = default;
    };

    explicit MarkedSlider(QWidget* parent = nullptr);

    /// Moves the handle without emitting moved().
    void setFraction(double fraction);
    /// They have their lanes' colours, unless colour stands for bodies.
    void setMarks(std::vector<Mark> marks, const Palette& palette = {});
    const std::vector<Mark>& marks() const { return m_marks; }
    /// The track is faint beyond this.
    void setReady(double fraction);
    void setTheme(const Theme& theme);
    QPointF pointAt(double fraction) const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

signals:
    /// By the user.
    void moved(double fraction);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    double handleRadius() const { return 7 * m_theme.scale; }
    void dragTo(double x);
    void drawMark(Drawing& drawing, const Mark& mark) const;

    Theme m_theme;
    std::vector<Mark> m_marks;
    bool m_marksHaveHues = true;
    double m_ready = 1;
    /// From the pointer to the handle's middle, so that picking the handle up does not move it.
    double m_grip = 0;
};

} // namespace impetus::ui
