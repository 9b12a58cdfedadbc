#include "ui/charts/chart_card.h"

#include "core/scene/schema/phrases.h"
#include "ui/charts/chart_list.h"
#include "ui/forms/buttons.h"
#include "ui/theme/glyphs.h"
#include "ui/theme/plain_text.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QEvent>
#include <QProgressBar>
#include <QPushButton>
#include <QStyleOptionComboBox>
#include <QToolButton>

#include <tuple>

namespace impetus::ui {
namespace {

/// Wide enough for the present choice, not for the longest.
int snugWidth(QComboBox& box, int widest) {
    QStyleOptionComboBox option;
    option.initFrom(&box);
    const QFontMetrics metrics = box.fontMetrics();
    const QSize text(metrics.horizontalAdvance(box.currentText()) + metrics.height(), metrics.height());
    const int width = box.style()->sizeFromContents(QStyle::CT_ComboBox, &option, text, &box).width();
    return std::min(width, widest);
}

} // namespace

ChartCard::ChartCard(FigureFeed& feed, std::size_t index, QWidget* parent)
    : ChartView(parent), m_feed(feed), m_kinds(dropButton({})), m_bodies(new QComboBox(this)),
      m_resetZoom(new QToolButton(this)), m_progress(new QProgressBar(this)), m_surveyProgress(new QProgressBar(this)),
      m_studyButton(new QPushButton(this)) {
    m_kinds->setParent(this);
    m_kinds->setProperty("role", "heading");
    m_kinds->setAccessibleName(qSay("Chart shown"));
    m_kinds->setToolTip(qSay("Choose another chart"));
    connect(m_kinds, &QToolButton::clicked, this, &ChartCard::offerKinds);
    m_bodies->setAccessibleName(qSay("Charted body"));
    m_bodies->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    // So that Space still plays after a choice with the mouse.
    m_bodies->setFocusPolicy(Qt::TabFocus);
    m_resetZoom->setProperty("role", "tool");
    m_resetZoom->setFocusPolicy(Qt::TabFocus);
    m_resetZoom->setText(qSay("Reset zoom"));
    m_resetZoom->setAccessibleName(m_resetZoom->text());
    m_progress->setAccessibleName(qSay("Progress of the convergence study"));
    for (QWidget* control :
         std::initializer_list<QWidget*>{m_bodies, m_resetZoom, m_progress, m_surveyProgress, m_studyButton}) {
        control->hide();
    }

    connect(m_bodies, &QComboBox::activated, this, [this] { emit bodyChosen(m_bodies->currentData().toInt()); });
    connect(m_resetZoom, &QToolButton::clicked, this, [this] { setZoom({}); });
    connect(this, &ChartView::zoomChanged, this, [this] {
        m_resetZoom->setVisible(zoom().has_value());
        placeControls();
    });
    connect(m_studyButton, &QPushButton::clicked, this, [this] { m_feed.setStudyCancelled(m_feed.isStudying()); });
    connect(&feed, &FigureFeed::studyProgressed, m_progress, &QProgressBar::setValue);
    connect(&feed, &FigureFeed::studyChanged, this, &ChartCard::showStudy);
    m_surveyProgress->setAccessibleName(qSay("Progress of the sweep"));
    m_surveyProgress->setTextVisible(false);
    connect(&feed, &FigureFeed::surveyProgressed, this, [this, index](std::size_t chart, int percent) {
        m_surveyProgress->setValue(percent);
        m_surveyProgress->setVisible(chart == index && percent < 100);
    });
    makeButtons();
    connect(qApp, &QApplication::focusChanged, this, &ChartCard::showTools);
    // A run that ends while the list is open may have other things to chart.
    connect(&feed, &FigureFeed::figuresChanged, this, [this] {
        if (m_list && m_list->isVisible()) {
            offerKinds();
        }
    });
}

ChartCard::~ChartCard() {
    // A child gives up the focus as it is deleted, which is after the buttons are.
    disconnect(qApp, nullptr, this, nullptr);
}

void ChartCard::makeButtons() {
    const auto make = [this](const QString& text, const QString& name, const QString& help,
                             std::vector<QPainterPath> icon) {
        auto* button = new QToolButton(this);
        button->setProperty("role", "tool");
        button->setFocusPolicy(Qt::TabFocus);
        button->setIcon(lineIcon(std::move(icon)));
        button->setText(text);
        button->hide();
        button->setAccessibleName(name);
        button->setToolTip(help);
        m_buttons.insert(m_buttons.begin(), button);
        return button;
    };
    QToolButton* more = make(qSay("Add"), qSay("Add to the chart"),
                             qSay("Add a body, a quantity or a formula to this chart, or make it a sweep"),
                             {polyline({{4, 12}, {20, 12}}), polyline({{12, 4}, {12, 20}})});
    QToolButton* measure = make(qSay("Slope"), qSay("Slope and area"), qSay("Read off a slope and an area (M)"),
                                {polyline({{3, 19}, {21, 19}, {21, 5}, {3, 19}})});
    QToolButton* settings =
        make(qSay("Settings"), qSay("Chart settings"), qSay("Formulas, scales, limits and labels"),
             {polyline({{3, 7}, {21, 7}}), circle({9, 7}, 2.2), polyline({{3, 17}, {21, 17}}), circle({15, 17}, 2.2)});
    measure->setCheckable(true);
    connect(more, &QToolButton::clicked, this, [this, more] { emit moreRequested(more); });
    connect(settings, &QToolButton::clicked, this, [this, settings] { emit settingsRequested(settings); });
    connect(measure, &QToolButton::clicked, this, &ChartView::setMeasuring);
    connect(this, &ChartView::measuringChanged, measure, &QToolButton::setChecked);
}

void ChartCard::offerKinds() {
    const ChartSource& source = m_feed.wanted();
    if (!source.results) {
        return;
    }
    std::vector<const ChartKind*> kinds = chartsFor(*source.results, source.body);
    if (m_list && m_list->isVisible()) {
        if (kinds == m_offered) {
            return;
        }
        m_list->close();
    }
    m_offered = std::move(kinds);
    m_list = new ChartList(
        m_offered, findChart(m_chart.id), [this](const ChartKind& kind) { emit kindChosen(std::string(kind.id)); },
        this);
    m_list->move(popupPosition(*m_kinds, m_list->sizeHint()));
    m_list->show();
}

void ChartCard::setChart(const Chart& chart, const QString& name) {
    if (std::tie(chart, name) == std::tie(m_chart, m_name)) {
        return;
    }
    if (std::exchange(m_chart, chart) != chart) {
        setZoom({});
        clearSketch();
    }
    m_name = name;
    showStudy();
}

int ChartCard::controlsHeight() const {
    return fontMetrics().height() + 6;
}

void ChartCard::showBodies(bool offered) {
    const ChartSource& source = m_feed.wanted();
    QStringList names;
    for (std::size_t i = 0; offered && source.results && i < source.results->scene.bodies.size(); ++i) {
        const Body& body = source.results->scene.bodies[i];
        names << (body.fixed ? QString() : fromUtf8(shownName(body)));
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
    const bool awaited = needOf(m_chart) == ChartNeed::Study && !m_feed.wanted().study;
    m_progress->setVisible(awaited && m_feed.isStudying());
    m_studyButton->setVisible(awaited && (m_feed.isStudying() || m_feed.isStudyCancelled()));
    m_studyButton->setText(m_feed.isStudying() ? qSay("Cancel") : qSay("Measure"));
    m_studyButton->setAccessibleName(m_studyButton->text());
    placeControls();
}

bool ChartCard::event(QEvent* event) {
    const bool handled = ChartView::event(event);
    const QEvent::Type type = event->type();
    if (type == QEvent::Resize || type == QEvent::LayoutRequest || type == QEvent::FontChange ||
        type == QEvent::StyleChange) {
        placeControls();
    } else if (type == QEvent::Enter || type == QEvent::Leave) {
        showTools();
    }
    return handled;
}

void ChartCard::showTools() {
    // A touch gives it the focus.
    const bool isWanted = underMouse() || isAncestorOf(QApplication::focusWidget()) || hasFocus();
    for (QToolButton* button : m_buttons) {
        button->setVisible(isWanted || button->isChecked());
    }
}

void ChartCard::placeControls() {
    constexpr int gap = 4;
    const int row = controlsHeight();
    m_kinds->setText(buttonText(fontMetrics().elidedText(m_name, Qt::ElideRight, width() / 2)));
    int left = 0;
    for (QWidget* control : std::initializer_list<QWidget*>{m_kinds, m_bodies, m_resetZoom}) {
        if (!control->isHidden() || control == m_kinds) {
            const int wanted = control == m_bodies ? snugWidth(*m_bodies, width() / 4) : control->sizeHint().width();
            control->setGeometry(left, 0, wanted, row);
            left += wanted + gap;
        }
    }
    m_bodies->view()->setMinimumWidth(14 * fontMetrics().height());
    // The tools give up their icons before their names, and those only if they must.
    for (const Qt::ToolButtonStyle style :
         {Qt::ToolButtonTextBesideIcon, Qt::ToolButtonTextOnly, Qt::ToolButtonIconOnly}) {
        int right = width();
        for (QToolButton* button : m_buttons) {
            button->setToolButtonStyle(style);
            button->setIconSize(QSize(row, row) * 0.65);
            right -= button->sizeHint().width();
            button->setGeometry(right, 0, button->sizeHint().width(), row);
        }
        if (right >= left) {
            break;
        }
    }
    m_surveyProgress->setGeometry(0, 0, width(), 3);
    m_studyButton->adjustSize();
    const QSize button = m_studyButton->size();
    const int top = std::min(height() / 2 + 3 * button.height() / 2, height() - button.height());
    const int bar = m_progress->isHidden() ? 0 : width() / 3;
    m_progress->setGeometry((width() - bar - button.width()) / 2 - gap, top, bar, button.height());
    m_studyButton->move((width() + bar - button.width()) / 2, top);
}

} // namespace impetus::ui
