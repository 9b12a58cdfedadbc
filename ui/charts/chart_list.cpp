#include "ui/charts/chart_list.h"

#include "ui/theme/plain_text.h"

#include <QListWidget>
#include <QVBoxLayout>

namespace impetus::ui {
namespace {

/// Enough for the longest topic.
constexpr int rows = 13;

void addHeading(QListWidget& list, const QString& text) {
    auto* heading = new QListWidgetItem(text, &list);
    QFont bold = list.font();
    bold.setBold(true);
    heading->setFont(bold);
    heading->setForeground(list.palette().color(QPalette::Text));
    heading->setFlags(Qt::NoItemFlags);
}

} // namespace

ChartList::ChartList(const std::vector<const ChartKind*>& kinds, const ChartKind* present,
                     const std::function<void(const ChartKind&)>& choose, QWidget* parent)
    : QFrame(parent, Qt::Popup) {
    setAttribute(Qt::WA_DeleteOnClose);
    setProperty("role", "popup");
    auto* list = new QListWidget(this);
    list->setAccessibleName(qSay("Charts to choose from"));
    list->setProperty("role", "columns");
    list->setWrapping(true);
    list->setMouseTracking(true);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->ensurePolished();
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        const ChartKind& kind = *kinds[i];
        if (i == 0 || kind.topic != kinds[i - 1]->topic) {
            // A topic that would not fit its column begins the next.
            const auto size = std::ranges::count(kinds, kind.topic, &ChartKind::topic) + 1;
            while (list->count() % rows > 0 && list->count() % rows + size > rows) {
                addHeading(*list, {});
            }
            addHeading(*list, fromUtf8(topicName(kind.topic)));
        }
        auto* item = new QListWidgetItem(qSay(kind.name), list);
        item->setToolTip(qSay(kind.description));
        item->setData(Qt::UserRole, static_cast<int>(i));
        if (&kind == present || i == 0) {
            list->setCurrentItem(item);
        }
    }
    const QSize cell(list->sizeHintForColumn(0) + 4, list->fontMetrics().height() + 8);
    for (int row = 0; row < list->count(); ++row) {
        list->item(row)->setSizeHint(cell);
    }
    list->setFixedSize(cell.width() * ((list->count() + rows - 1) / rows) + 2,
                       cell.height() * rows + cell.height() / 2);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 0);
    layout->addWidget(list);

    const auto take = [this, kinds, choose](const QListWidgetItem* item) {
        if (item->flags() != Qt::NoItemFlags && isVisible()) {
            close();
            choose(*kinds[item->data(Qt::UserRole).toInt()]);
        }
    };
    connect(list, &QListWidget::itemClicked, this, take);
    connect(list, &QListWidget::itemActivated, this, take);
    connect(list, &QListWidget::itemEntered, list, qOverload<QListWidgetItem*>(&QListWidget::setCurrentItem));
    list->setFocus();
}

} // namespace impetus::ui
