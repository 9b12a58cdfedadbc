#include "ui/charts/chart_card.h"

#include "core/schema/phrases.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QEvent>
#include <QProgressBar>
#include <QPushButton>
#include <QStyleOptionComboBox>
#include <QToolButton>

namespace impetus {
namespace {

/// Wide enough for the present choice, not for the longest.
QSize snugSize(QComboBox& box, int widest) {
    QStyleOptionComboBox option;
    option.initFrom(&box);
    const QFontMetrics metrics = box.fontMetrics();
    const QSize text(metrics.horizontalAdvance(box.currentText()) + metrics.height(), metrics.height());
    const int width = box.style()->sizeFromContents(QStyle::CT_ComboBox, &option, text, &box).width();
    return {std::min(width, widest), box.sizeHint().height()};
}

} // namespace

ChartCard::ChartCard(FigureFeed& feed, QWidget* parent)
    : ChartView(parent), m_feed(feed), m_kinds(new QComboBox(this)), m_bodies(new QComboBox(this)),
      m_resetZoom(new QToolButton(this)), m_progress(new QProgressBar(this)), m_studyButton(new QPushButton(this)) {
    m_kinds->setAccessibleName(tr("Chart shown"));
    m_kinds->setMaxVisibleItems(30);
    offerKinds(false);
    m_bodies->setAccessibleName(tr("Charted body"));
    m_bodies->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_resetZoom->setText(tr("Reset zoom"));
    m_resetZoom->setAccessibleName(m_resetZoom->text());
    m_progress->setAccessibleName(tr("Progress of the convergence study"));
    for (QWidget* control : std::initializer_list<QWidget*>{m_bodies, m_resetZoom, m_progress, m_studyButton}) {
        control->hide();
    }

    connect(m_kinds, &QComboBox::activated, this,
            [this] { emit kindChosen(&charts()[m_kinds->currentData().toInt()]); });
    connect(m_bodies, &QComboBox::activated, this, [this] { emit bodyChosen(m_bodies->currentData().toInt()); });
    connect(m_resetZoom, &QToolButton::clicked, this, [this] { setZoom({}); });
    connect(this, &ChartView::zoomChanged, this, [this] { m_resetZoom->setVisible(zoom().has_value()); });
    connect(m_studyButton, &QPushButton::clicked, this, [this] { m_feed.setStudyCancelled(m_feed.isStudying()); });
    connect(&feed, &FigureFeed::studyProgressed, m_progress, &QProgressBar::setValue);
    connect(&feed, &FigureFeed::studyChanged, this, &ChartCard::showStudy);
}

void ChartCard::offerKinds(bool physicsOnly) {
    m_kinds->clear();
    for (const ChartKind& kind : charts()) {
        if (physicsOnly && kind.isNumerical()) {
            continue;
        }
        if (&kind != charts().data() && kind.topic != (&kind - 1)->topic) {
            m_kinds->insertSeparator(m_kinds->count());
        }
        m_kinds->addItem(kind.name, static_cast<int>(&kind - charts().data()));
        m_kinds->setItemData(m_kinds->count() - 1, kind.description, Qt::ToolTipRole);
        if (&kind == m_kind) {
            m_kinds->setCurrentIndex(m_kinds->count() - 1);
        }
    }
}

void ChartCard::setKind(const ChartKind& kind) {
    if (std::exchange(m_kind, &kind) != &kind) {
        m_kinds->setCurrentIndex(m_kinds->findData(static_cast<int>(&kind - charts().data())));
        setZoom({});
        clearSketch();
        showStudy();
    }
}

void ChartCard::showBodies(bool offered) {
    const ChartSource& source = m_feed.wanted();
    QStringList names;
    for (std::size_t i = 0; offered && source.results && i < source.results->scene.bodies.size(); ++i) {
        const Body& body = source.results->scene.bodies[i];
        names << (body.fixed ? QString() : QString::fromStdString(shownName(body)));
    }
    if (names != m_bodyNames) {
        m_bodyNames = names;
        m_bodies->clear();
        for (int i = 0; i < names.size(); ++i) {
            if (!names[i].isEmpty()) {
                m_bodies->addItem(names[i], i);
            }
        }
        m_bodies->setVisible(m_bodies->count() > 1);
    }
    if (m_bodies->currentData() != source.body) {
        m_bodies->setCurrentIndex(m_bodies->findData(source.body));
    }
    placeControls();
}

void ChartCard::showStudy() {
    const bool awaited = m_kind != nullptr && m_kind->need == ChartNeed::Study && !m_feed.wanted().study;
    m_progress->setVisible(awaited && m_feed.isStudying());
    m_studyButton->setVisible(awaited && (m_feed.isStudying() || m_feed.isStudyCancelled()));
    m_studyButton->setText(m_feed.isStudying() ? tr("Cancel") : tr("Measure"));
    m_studyButton->setAccessibleName(m_studyButton->text());
    placeControls();
}

bool ChartCard::event(QEvent* event) {
    const bool handled = ChartView::event(event);
    const QEvent::Type type = event->type();
    if (type == QEvent::Resize || type == QEvent::LayoutRequest || type == QEvent::FontChange ||
        type == QEvent::StyleChange) {
        placeControls();
    }
    return handled;
}

void ChartCard::placeControls() {
    constexpr int gap = 4;
    QPoint corner(gap, 0);
    for (QComboBox* box : {m_kinds, m_bodies}) {
        if (!box->isHidden()) {
            box->setGeometry({QPoint(corner.x(), gap), snugSize(*box, box == m_kinds ? width() / 2 : width() / 3)});
            box->view()->setMinimumWidth(14 * box->fontMetrics().height());
            corner = box->geometry().bottomRight() + QPoint(gap, 2);
        }
    }
    setCorner({corner.x(), corner.y() + gap - 2});

    m_resetZoom->adjustSize();
    m_resetZoom->move(width() - m_resetZoom->width() - gap, height() - m_resetZoom->height());
    m_studyButton->adjustSize();
    const QSize button = m_studyButton->size();
    const int top = std::min(height() / 2 + 3 * button.height() / 2, height() - button.height());
    const int bar = m_progress->isHidden() ? 0 : width() / 3;
    m_progress->setGeometry((width() - bar - button.width()) / 2 - gap, top, bar, button.height());
    m_studyButton->move((width() + bar - button.width()) / 2, top);
}

} // namespace impetus
