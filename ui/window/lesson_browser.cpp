#include "ui/window/lesson_browser.h"

#include "ui/forms/buttons.h"
#include "ui/player/qt_types.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QPainter>
#include <QStyledItemDelegate>

namespace impetus::ui {

namespace {

constexpr int topicRole = Qt::UserRole;
constexpr int courseRole = Qt::UserRole + 1;

} // namespace

/// A lesson's thumbnail, title and question.
class LessonBrowser::Card : public QStyledItemDelegate {
public:
    explicit Card(LessonBrowser& browser) : QStyledItemDelegate(&browser), m_browser(browser) {}

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override {
        return LessonList::thumbnailSize + QSize(26, 98);
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Theme& theme = m_browser.m_theme;
        const Lesson& lesson = m_browser.m_lessons->lessonAt(index);
        const bool current = index == m_browser.m_cards->currentIndex();
        const bool hovered = option.state.testFlag(QStyle::State_MouseOver);
        const QRect card = option.rect.adjusted(5, 5, -5, -5);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(QPen(toQt(current || hovered ? theme.accent : theme.border), current ? 2 : 1));
        painter->setBrush(toQt(theme.surface));
        painter->drawRoundedRect(current ? QRectF(card) : QRectF(card).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
        painter->drawImage(card.topLeft() + QPoint(8, 8), m_browser.m_lessons->thumbnailOf(lesson));

        QRect words = card.adjusted(10, LessonList::thumbnailSize.height() + 14, -8, -6);
        painter->setFont(toQt(theme.font(13, true)));
        painter->setPen(toQt(theme.text));
        painter->drawText(words, Qt::TextSingleLine,
                          painter->fontMetrics().elidedText(index.data().toString(), Qt::ElideRight, words.width()));
        words.setTop(words.top() + painter->fontMetrics().height() + 3);
        painter->setFont(toQt(theme.font(12)));
        painter->setPen(toQt(lesson.problem.isEmpty() ? theme.mutedText : theme.warning));
        painter->drawText(words, Qt::TextWordWrap,
                          fitted(index.data(Qt::AccessibleDescriptionRole).toString(), painter->fontMetrics(), words));
        painter->restore();
    }

private:
    /// Drops words from the end until the rest fits.
    static QString fitted(QString text, const QFontMetrics& metrics, const QRect& room) {
        while (text.contains(u' ') && metrics.boundingRect(room, Qt::TextWordWrap, text).height() > room.height()) {
            text = text.left(text.lastIndexOf(u' ')) + u'…';
        }
        return text;
    }

    LessonBrowser& m_browser;
};

LessonBrowser::LessonBrowser(QWidget* parent)
    : QWidget(parent), m_lessons(new LessonList(this)), m_search(new QLineEdit), m_topics(new QListWidget),
      m_cards(new QListView), m_nothing(plainLabel({}, "muted")) {
    buildCards();
    m_nothing->setAlignment(Qt::AlignCenter);
    m_nothing->setWordWrap(true);
    m_nothing->setAttribute(Qt::WA_TransparentForMouseEvents);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 6, 0, 0);
    grid->addLayout(buildHeader(), 0, 0, 1, 2);
    grid->addLayout(buildSide(), 1, 0);
    grid->addWidget(m_cards, 1, 1);
    grid->addWidget(m_nothing, 1, 1);
    grid->setColumnStretch(1, 1);
    connect(m_search, &QLineEdit::textChanged, this, &LessonBrowser::narrow);
    connect(m_topics, &QListWidget::currentRowChanged, this, &LessonBrowser::narrow);
    connect(m_lessons, &LessonList::modelReset, this, &LessonBrowser::showMatches);
}

void LessonBrowser::begin(const QString& lessonId) {
    m_openLesson = lessonId;
    if (m_topics->count() == 0) {
        listTopics();
    }
    m_lessons->setLook(m_theme, devicePixelRatio());
    m_search->clear();
    m_lessons->reload();
    m_search->setFocus();
}

void LessonBrowser::setTheme(const Theme& theme) {
    m_theme = theme;
    m_lessons->setLook(theme, devicePixelRatio());
    m_cards->viewport()->update();
}

bool LessonBrowser::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride) {
        return false;
    }
    const int key = static_cast<QKeyEvent*>(event)->key();
    const bool paging = key == Qt::Key_PageDown || key == Qt::Key_PageUp;
    if (event->type() == QEvent::ShortcutOverride) {
        event->setAccepted(paging || event->isAccepted()); // Here they scroll, rather than change lesson.
        return paging;
    }
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        choose(m_cards->currentIndex());
        return true;
    }
    if (watched == m_search && (key == Qt::Key_Down || paging)) {
        m_cards->setFocus();
        return true;
    }
    return false;
}

QLayout* LessonBrowser::buildHeader() {
    m_search->setPlaceholderText(qSay("Search the lessons"));
    m_search->setAccessibleName(m_search->placeholderText());
    m_search->setMinimumHeight(30);
    m_search->installEventFilter(this);
    QToolButton* back = glyphButton(Glyph::Cross, qSay("Back to the scene"), "");
    back->setMinimumSize(32, 30);
    connect(back, &QToolButton::clicked, this, &LessonBrowser::dismissed);
    QLabel* heading = plainLabel(qSay("Lessons"), "question");
    heading->setIndent(8);
    heading->setMinimumWidth(205);
    auto* row = new QHBoxLayout;
    row->addWidget(heading);
    row->addWidget(m_search, 1);
    row->addStretch(1);
    row->addWidget(back);
    return row;
}

QLayout* LessonBrowser::buildSide() {
    m_topics->setProperty("role", "flat");
    m_topics->setAccessibleName(qSay("Topics"));
    m_topics->setFixedWidth(200);
    m_topics->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* folder = new QToolButton;
    folder->setText(qSay("Choose my folder…"));
    folder->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(folder, &QToolButton::clicked, this, &LessonBrowser::chooseFolder);
    auto* column = new QVBoxLayout;
    column->setContentsMargins(0, 5, 0, 4);
    column->addWidget(m_topics, 1);
    column->addWidget(folder);
    return column;
}

void LessonBrowser::buildCards() {
    m_cards->setProperty("role", "flat");
    m_cards->setAccessibleName(qSay("Lessons"));
    m_cards->setModel(m_lessons);
    m_cards->setItemDelegate(new Card(*this));
    m_cards->setViewMode(QListView::IconMode);
    m_cards->setMovement(QListView::Static);
    m_cards->setResizeMode(QListView::Adjust);
    m_cards->setUniformItemSizes(true);
    m_cards->setSelectionRectVisible(false);
    m_cards->setMouseTracking(true);
    m_cards->installEventFilter(this);
    connect(m_cards, &QListView::clicked, this, &LessonBrowser::choose);
}

void LessonBrowser::listTopics() {
    m_topics->addItem(qSay("All lessons"));
    const auto add = [this](const QString& text, const QString& course, const QString& topic) {
        auto* item = new QListWidgetItem(text, m_topics);
        item->setData(courseRole, course);
        item->setData(topicRole, topic);
        return item;
    };
    QFont bold = m_topics->font();
    bold.setBold(true);
    QString course;
    QString topic;
    for (const Lesson& lesson : shippedLessons()) {
        if (std::exchange(course, lesson.course) != lesson.course) {
            add(course, course, {})->setFont(bold);
        }
        if (std::exchange(topic, lesson.topic) != lesson.topic) {
            add("   " + topic, course, topic);
        }
    }
    m_topics->addItem(qSay("My lessons"));
    m_topics->setCurrentRow(0);
}

void LessonBrowser::narrow() {
    const bool own = m_topics->currentRow() == m_topics->count() - 1;
    // A search is of every course.
    const QModelIndex chosen = m_search->text().isEmpty() ? m_topics->currentIndex() : QModelIndex();
    m_lessons->narrow(chosen.data(courseRole).toString(), chosen.data(topicRole).toString(), own, m_search->text());
}

void LessonBrowser::showMatches() {
    int current = 0;
    const QString wanted = m_search->text().isEmpty() ? m_openLesson : m_search->text().trimmed().toLower();
    for (int row = 0; row < m_lessons->rowCount(); ++row) {
        const Lesson& lesson = m_lessons->lessonAt(m_lessons->index(row));
        current = lesson.id == wanted && isShipped(lesson.path) ? row : current;
    }
    m_cards->setCurrentIndex(m_lessons->index(current));
    m_nothing->setText(m_search->text().isEmpty() ? qSay("Scenes that you save in {folder} appear here.",
                                                         QDir::toNativeSeparators(ownLessonFolder()))
                                                  : qSay("No lesson here matches the search."));
    m_nothing->setVisible(m_lessons->rowCount() == 0);
}

void LessonBrowser::choose(const QModelIndex& index) {
    if (index.isValid()) {
        emit chosen(QString(m_lessons->lessonAt(index).path));
    }
}

void LessonBrowser::chooseFolder() {
    auto* dialog = new QFileDialog(this, qSay("The folder of my lessons"), ownLessonFolder());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::Directory);
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& folder) {
        setOwnLessonFolder(folder);
        m_topics->setCurrentRow(m_topics->count() - 1);
        m_lessons->reload();
    });
    dialog->open();
}

} // namespace impetus::ui
