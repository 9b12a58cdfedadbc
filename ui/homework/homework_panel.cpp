#include "ui/homework/homework_panel.h"

#include "core/base/limits.h"
#include "core/scene/schema/variants.h"
#include "core/view/drawing/typeset.h"
#include "ui/document/document.h"
#include "ui/forms/buttons.h"
#include "ui/theme/plain_text.h"
#include "ui/theme/style.h"

#include <QAccessible>
#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QScrollArea>
#include <QScrollBar>
#include <QSpinBox>
#include <QToolButton>

namespace impetus::ui {
namespace {

QLabel* addParagraph(QVBoxLayout& column, const std::string& text, const char* role = "") {
    QLabel* label = plainLabel(fromUtf8(spelledOut(text)), role);
    label->setWordWrap(true);
    // A long word must not widen the panel.
    label->setMinimumWidth(1);
    column.addWidget(label);
    label->setHidden(text.empty());
    return label;
}

void addValues(QVBoxLayout& column, const NamedValues& values, const char* role) {
    for (const auto& [name, value] : values) {
        addParagraph(column, say("{name}: {value}", name, value), role);
    }
}

} // namespace

HomeworkPanel::HomeworkPanel(Document& document)
    : m_document(document), m_variantLabel(plainLabel(qSay("Variant"))), m_variant(new QSpinBox),
      m_setUp(new QMenu(this)), m_scroll(new QScrollArea) {
    setProperty("role", "card");
    setAccessibleName(qSay("Homework"));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    m_variant->setAccessibleName(m_variantLabel->text());
    m_variant->setToolTip(qSay("The number on your worksheet"));
    m_variant->setRange(1, limits::variant);
    m_variant->setKeyboardTracking(false);
    m_scroll->setAccessibleName(qSay("Tasks"));
    m_scroll->setWidgetResizable(true);
    m_scroll->setFrameShape(NoFrame);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroll->viewport()->setAutoFillBackground(false);
    QToolButton* setUp = dropButton(qSay("Set up"));
    attachMenu(setUp, m_setUp);
    auto* heading = new QWidget;
    rowIn(heading, 6, {m_variantLabel, m_variant, setUp})->insertStretch(2, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 6, 4, 4);
    column->addWidget(heading);
    column->addWidget(m_scroll, 1);

    connect(m_variant, &QSpinBox::valueChanged, this, [this] {
        follow();
        emit variantChanged();
    });
    connect(&document, &Document::sceneChanged, this, &HomeworkPanel::follow);
    connect(&document, &Document::opened, this, [this] { m_shownVariant = 0; });
    connect(&m_job, &BackgroundJob::failed, this, &HomeworkPanel::refused);
}

void HomeworkPanel::setActive(bool active) {
    m_isActive = active;
    m_shownVariant = 0;
    m_job.cancel();
    setVisible(active);
    follow();
}

void HomeworkPanel::setTheme(const Theme& theme) {
    setFixedWidth(qRound(350 * theme.scale));
}

void HomeworkPanel::follow() {
    if (!m_isActive) {
        return;
    }
    const std::shared_ptr<const Scene> scene = m_document.sceneOfHomework();
    const int variant = m_variant->value();
    std::string doubt;
    Scene shown = pupilsScene(validVariantOf(*scene, variant, doubt).value_or(*scene));
    // A click on a body must not wipe the answers.
    Scene before = m_shown ? *m_shown : Scene();
    before.view.body = shown.view.body;
    const bool isSame = std::exchange(m_shownVariant, variant) == variant && before == shown && doubt.empty();
    m_shown = std::make_shared<const Scene>(std::move(shown));
    if (isSame) {
        return;
    }
    const bool hasVariants = !drawnNumbersOf(*scene).empty();
    m_variantLabel->setVisible(hasVariants);
    m_variant->setVisible(hasVariants);
    take({}, scene->tasks.empty() ? say("This scene has no tasks yet. Add one under Set up.") : say("Computing…"));
    if (!scene->tasks.empty()) {
        m_job.start([this, scene, variant](const StopToken& stop, const BackgroundJob::Progress&) {
            giveWayToTheWindow();
            return [this, homework = drawnHomeworkOf(*scene, variant, stop)] { take(homework); };
        });
    }
}

void HomeworkPanel::setVariant(int number) {
    m_variant->setValue(number);
}

void HomeworkPanel::take(Homework homework, const std::string& note) {
    m_job.cancel();
    m_practice = Practice(std::move(homework));
    const Homework& own = m_practice.homework();
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(0, 0, 6, 0);
    column->setSpacing(3);
    addParagraph(*column, note, "muted");
    addParagraph(*column, m_practice.refusal(), "warning");
    addValues(*column, own.ownNumbers, "strong");
    for (std::size_t task = 0; task < m_practice.taskCount(); ++task) {
        addTask(*column, task);
    }
    column->addSpacing(10);
    addParagraph(*column, own.givens.empty() ? "" : say("Given"), "strong");
    addValues(*column, own.givens, "");
    addParagraph(*column, own.laws, "muted");
    column->addStretch(1);
    // One of its fields may be the caller.
    if (QWidget* old = m_scroll->takeWidget()) {
        old->deleteLater();
    }
    m_scroll->setWidget(content);
    content->setAutoFillBackground(false);
    emit changed();
}

void HomeworkPanel::addTask(QVBoxLayout& column, std::size_t task) {
    const Scene& scene = m_practice.homework().scene;
    column.addSpacing(10);
    const QLabel* question =
        addParagraph(column, std::to_string(task + 1) + ". " + questionOf(scene, scene.tasks[task]));
    auto* field = new QLineEdit;
    field->setMaxLength(200);
    field->setAccessibleName(qSay("Answer to task {number}", task + 1));
    QLabel* unit = plainLabel(fromUtf8(AnswerUnit(scene, scene.tasks[task]).shown), "muted");
    field->setAccessibleDescription(question->text() + u' ' + unit->text());
    auto* check = new QToolButton;
    check->setText(qSay("Check"));
    check->setAccessibleName(qSay("Check task {number}", task + 1));
    auto* row = new QWidget;
    rowIn(row, 6, {field, unit, check})->setStretchFactor(field, 1);
    column.addWidget(row);
    QLabel* verdict = addParagraph(column, {});
    const auto judge = [this, task, field, verdict] {
        const bool isTaken = m_practice.answer(task, field->text().toStdString());
        verdict->setText(fromUtf8(m_practice.verdictOn(task)));
        restyle(*verdict, "role", m_practice.isRight(task) ? "right" : "warning");
        verdict->show();
        QAccessibleEvent alert(verdict, QAccessible::Alert);
        QAccessible::updateAccessibility(&alert);
        if (isTaken) {
            emit changed();
            emit answered();
        }
    };
    connect(field, &QLineEdit::returnPressed, this, judge);
    connect(check, &QToolButton::clicked, this, judge);
}

} // namespace impetus::ui
