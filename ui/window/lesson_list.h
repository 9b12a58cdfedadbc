#pragma once

#include "core/view/drawing/theme.h"
#include "ui/files/lessons.h"
#include "ui/jobs/background_job.h"

#include <QAbstractListModel>
#include <QImage>

namespace impetus::ui {

/// The shipped lessons and a teacher's own, narrowed by topic and search. Files are read, and thumbnails drawn, in the
/// background, and only once they are asked for.
class LessonList : public QAbstractListModel {
    Q_OBJECT

public:
    static constexpr QSize thumbnailSize{224, 104};

    using QAbstractListModel::QAbstractListModel;

    /// Lists the shipped lessons, and the teacher's folder afresh.
    void reload();
    /// An empty course or topic is all of them. Every word of the search must be in the title, topic, question, key
    /// words or id.
    void narrow(const QString& course, const QString& topic, bool ownOnly, const QString& search);
    void setLook(const Theme& theme, double pixelRatio);

    const Lesson& lessonAt(const QModelIndex& index) const { return m_shown.at(index.row()); }
    /// Null until it has been drawn; the row changes then.
    QImage thumbnailOf(const Lesson& lesson);

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    void filter();
    void drawNext();

    std::vector<Lesson> m_own;
    std::vector<Lesson> m_shown;
    QString m_course;
    QString m_topic;
    bool m_ownOnly = false;
    QStringList m_words;
    Theme m_theme;
    double m_pixelRatio = 1;
    QHash<QString, QImage> m_thumbnails;
    QStringList m_undrawn;
    BackgroundJob m_reading{this};
    BackgroundJob m_drawing;
};

} // namespace impetus::ui
