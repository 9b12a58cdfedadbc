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
    m_variant->setRange(0, limits::variant);
    m_variant->setSpecialValueText("–");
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

    connect(m_variant, &QSpinBox::valueChanged, this, &HomeworkPanel::chooseVariant);
    connect(&document, &Document::sceneChanged, this, &HomeworkPanel::follow);
    connect(&document, &Document::opened, this, [this] { m_subject.reset(); });
    connect(&m_job, &BackgroundJob::failed, this, &HomeworkPanel::refused);
}

void HomeworkPanel::setActive(bool active) {
    m_isActive = active;
    m_subject.reset();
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
    const std::shared_ptr<const Scene> scene = m_document.snapshot();
    Scene subject = pupilsScene(*scene);
    // A click on a body must not wipe the answers.
    subject.view.body.clear();
    if (std::exchange(m_subject, subject) == subject) {
        return;
    }
    const bool hasVariants = !drawnNumbersOf(*scene).empty();
    m_variantLabel->setVisible(hasVariants);
    m_variant->setVisible(hasVariants);
    const QSignalBlocker quiet(m_variant);
    m_variant->setValue(variantNumberOf(*scene, m_variant->value()));
    take({.doubt =
              scene->tasks.empty() ? say("This scene has no tasks yet. Add one under Set up.") : say("Computing…")});
    if (!scene->tasks.empty()) {
        m_job.start([this, scene](const StopToken& stop, const BackgroundJob::Progress&) {
            giveWayToTheWindow();
            Homework homework = homeworkOf(*scene, 0, stop);
            if (!homework.doubt.empty()) {
                homework.doubt = say("These numbers cannot be set as homework. {reason}", homework.doubt);
            }
            return [this, homework] { take(homework); };
        });
    }
}

void HomeworkPanel::chooseVariant(int number) {
    const auto choose = [&](Scene& scene) { scene = variantOf(scene, std::max(number, 1)); };
    if (const Refusal refusal = m_document.edit(qSay("Choose a variant"), choose)) {
        emit refused(qSay("Variant {number} is left out. {reason}", number, *refusal));
    }
    const QSignalBlocker quiet(m_variant);
    m_variant->setValue(variantNumberOf(m_document.scene(), number));
}

void HomeworkPanel::take(Homework homework) {
    m_job.cancel();
    m_practice = Practice(std::move(homework));
    const Homework& own = m_practice.homework();
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(0, 0, 6, 0);
    column->setSpacing(3);
    addParagraph(*column, own.doubt, own.scene.tasks.empty() ? "muted" : "warning");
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
