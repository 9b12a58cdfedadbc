#pragma once

#include "core/view/drawing/theme.h"
#include "core/view/homework/practice.h"
#include "ui/jobs/background_job.h"

#include <QFrame>

class QLabel;
class QMenu;
class QScrollArea;
class QSpinBox;
class QVBoxLayout;

namespace impetus::ui {

class Document;

/// The open scene's tasks, for a pupil to answer, with the numbers that they need. Its menu sets them up.
class HomeworkPanel : public QFrame {
    Q_OBJECT

public:
    explicit HomeworkPanel(Document& document);

    const Practice& practice() const { return m_practice; }
    /// The scene for the stage, with the variant's numbers, or null if it is not active. The document keeps its own.
    std::shared_ptr<const Scene> scene() const { return m_isActive ? m_shown : nullptr; }
    void setVariant(int number);
    bool isBusy() const { return m_job.isBusy(); }
    /// While it is not active it computes nothing, and it forgets what was answered.
    void setActive(bool active);
    void setTheme(const Theme& theme);
    /// For the caller to fill.
    QMenu& setUpMenu() const { return *m_setUp; }

signals:
    /// There are other tasks, or an answer has been taken.
    void changed();
    void variantChanged();
    void answered();
    void refused(const QString& reason);

private:
    void follow();
    void take(Homework homework, const std::string& note = {});
    void addTask(QVBoxLayout& column, std::size_t task);

    Document& m_document;
    bool m_isActive = false;
    /// What the practice is of, or is being made for. The variant is 0 if that is out of date.
    std::shared_ptr<const Scene> m_shown;
    int m_shownVariant = 0;
    Practice m_practice;
    QLabel* m_variantLabel;
    QSpinBox* m_variant;
    QMenu* m_setUp;
    QScrollArea* m_scroll;
    BackgroundJob m_job;
};

} // namespace impetus::ui
