#include "ui/window/lesson_list.h"

#include "core/analysis/runs/physics_view.h"
#include "core/view/stage/stage_picture.h"
#include "ui/files/scene_file.h"
#include "ui/player/player.h"
#include "ui/theme/plain_text.h"

#include <QPainter>

namespace impetus::ui {
namespace {

/// A heavy scene is shown as far as it gets in a moment.
std::shared_ptr<const Results> glimpseOf(const QString& path, const StopToken& stop) {
    Scene scene = shownScene(loadScene(path));
    scene.lanes.resize(std::min<std::size_t>(scene.lanes.size(), 3));
    const StopSource enough(stop);
    std::shared_ptr<const Results> partial;
    const auto keep = [&](std::shared_ptr<const Results> results) {
        partial = std::move(results);
        enough.request();
    };
    auto whole = computeResults(scene, {.stop = enough.token(),
                                        .onPartial = keep,
                                        .partialInterval = std::chrono::milliseconds(700),
                                        .answers = false});
    return whole ? whole : partial;
}

QImage drawThumbnail(const QString& path, const Theme& theme, double pixelRatio, const StopToken& stop) {
    std::shared_ptr<const Results> results;
    try {
        results = glimpseOf(path, stop);
    } catch (const std::exception&) {
        return {}; // Opening it will say what is wrong.
    }
    if (!results) {
        return {};
    }
    StageOptions options = stageOptionsFor(results->scene);
    options.captions = options.freeBody = false;
    QImage image(LessonList::thumbnailSize * pixelRatio, QImage::Format_RGB32);
    image.setDevicePixelRatio(pixelRatio);
    QPainter painter(&image);
    play(painter, pictureOf({results, options}, {{}, fromQt(LessonList::thumbnailSize)}, Theme(theme.kind, 0.55),
                            0.45 * results->until));
    return image;
}

} // namespace

void LessonList::reload() {
    filter();
    m_reading.cancel();
    m_reading.start([this, folder = ownLessonFolder()](const StopToken&, const BackgroundJob::Progress&) {
        return [this, own = lessonsIn(folder)] {
            if (!own.empty() || !m_own.empty()) {
                m_own = own;
                m_thumbnails.removeIf([](const auto& entry) { return !isShipped(entry.key()); });
                filter();
            }
        };
    });
}

void LessonList::narrow(const QString& course, const QString& topic, bool ownOnly, const QString& search) {
    m_course = course;
    m_topic = topic;
    m_ownOnly = ownOnly;
    m_words = search.simplified().split(u' ', Qt::SkipEmptyParts);
    filter();
}

void LessonList::setLook(const Theme& theme, double pixelRatio) {
    if (theme != m_theme || pixelRatio != m_pixelRatio) {
        m_theme = theme;
        m_pixelRatio = pixelRatio;
        m_thumbnails.clear();
        m_undrawn.clear();
        m_drawing.cancel();
    }
}

QImage LessonList::thumbnailOf(const Lesson& lesson) {
    if (!m_thumbnails.contains(lesson.path) && lesson.problem.isEmpty()) {
        m_thumbnails.insert(lesson.path, {});
        m_undrawn << lesson.path;
        drawNext();
    }
    return m_thumbnails.value(lesson.path);
}

void LessonList::drawNext() {
    if (m_drawing.isBusy() || m_undrawn.isEmpty()) {
        return;
    }
    m_drawing.start([this, path = m_undrawn.takeFirst(), theme = m_theme,
                     ratio = m_pixelRatio](const StopToken& stop, const BackgroundJob::Progress&) {
        return [this, path, image = drawThumbnail(path, theme, ratio, stop)] {
            m_thumbnails.insert(path, image);
            if (rowCount() > 0) {
                emit dataChanged(index(0), index(rowCount() - 1), {Qt::DecorationRole});
            }
            drawNext();
        };
    });
}

int LessonList::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_shown.size());
}

QVariant LessonList::data(const QModelIndex& index, int role) const {
    const Lesson& lesson = lessonAt(index);
    const QString& about = lesson.problem.isEmpty() ? lesson.question : lesson.problem;
    switch (role) {
    case Qt::DisplayRole:
        return lesson.title.simplified().left(100);
    case Qt::AccessibleDescriptionRole:
        return about.simplified().left(300);
    case Qt::ToolTipRole:
        return tipText(about);
    default:
        return {};
    }
}

void LessonList::filter() {
    const auto matches = [this](const Lesson& lesson) {
        const QString text =
            QStringList{lesson.title, lesson.topic, lesson.question, lesson.keywords, lesson.id}.join(u' ');
        return (m_course.isEmpty() || lesson.course == m_course) && (m_topic.isEmpty() || lesson.topic == m_topic) &&
               std::ranges::all_of(m_words,
                                   [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    beginResetModel();
    m_shown.clear();
    if (!m_ownOnly) {
        std::ranges::copy_if(shippedLessons(), std::back_inserter(m_shown), matches);
    }
    std::ranges::copy_if(m_own, std::back_inserter(m_shown), matches);
    endResetModel();
}

} // namespace impetus::ui
