#pragma once

#include "core/scene/types/scene.h"
#include "ui/theme/plain_text.h"

#include <QObject>
#include <QString>
#include <QUndoStack>

#include <functional>
#include <memory>
#include <optional>

namespace impetus::ui {

/// Why something was not done, in words for the user. Empty when it was done.
using Refusal = std::optional<QString>;

/// The open scene, where it came from, and its undo history. The scene is always valid.
class Document : public QObject {
    Q_OBJECT

public:
    enum class Origin { Blank, File, Lesson };

    /// Past this much undo history, the older half is forgotten.
    static constexpr std::size_t historyBytes = std::size_t{128} << 20;

    /// Starts as the blank page.
    explicit Document(QObject* parent = nullptr);

    /// Good until the next change.
    const Scene& scene() const { return *m_scene; }
    /// The same scene, to keep or to hand to another thread.
    std::shared_ptr<const Scene> snapshot() const { return m_scene; }
    /// The same, but for a lesson that has only been played with: its questions are about the lesson as it came.
    std::shared_ptr<const Scene> sceneOfHomework() const;

    /// Makes `edited` the scene, as one step to undo, unless it is not valid. Edits in a row with the same merge key
    /// become one step, until endMerge(). An edit that changes nothing is accepted and leaves no step.
    Refusal apply(Scene edited, const QString& undoText, const QString& mergeKey = {});
    /// The same for a change to a copy of the scene. An InputError that it throws is the refusal.
    Refusal edit(const QString& undoText, const std::function<void(Scene&)>& change, const QString& mergeKey = {});
    /// Call when a drag ends, so that the next one is a step of its own.
    void endMerge();
    /// Cancels a drag that is still merging under this key, and leaves no step.
    void takeBack(const QString& mergeKey);
    /// For the Undo and Redo actions. Only the document pushes to it.
    QUndoStack* undoStack() { return &m_undoStack; }

    // These drop the open scene without asking: see hasUnsavedWork(). A refusal leaves it as it was.
    void openBlank();
    /// As on the command line, it also takes a lesson's id if there is no such file.
    Refusal openFile(const QString& path);
    /// Opens `scene` as `saved` with unsaved changes, as after a crash. `source` is the path or the lesson's id.
    void restore(Scene scene, Scene saved, Origin origin, const QString& source);
    /// Opens a valid scene that is already read, such as one with options from the command line applied.
    void open(Scene scene, Origin origin, const QString& source);

    /// The document is that file from then on. A shipped lesson is never written to, so saving one makes a copy.
    Refusal saveAs(const QString& path);

    /// Takes the file's present content, as one step to undo.
    Refusal reload();

    Origin origin() const { return m_origin; }
    /// Empty unless the origin is a file; Save then has to ask for a path.
    QString filePath() const { return m_origin == Origin::File ? m_source : QString(); }
    /// Empty unless the origin is a shipped lesson.
    QString lessonId() const { return m_origin == Origin::Lesson ? m_source : QString(); }
    /// For the title bar: the file's name, the lesson's title, "Copy of" that title once built on, or "Untitled".
    QString displayName() const;
    /// The scene as it was opened or last saved.
    const Scene& savedScene() const { return *m_saved; }

    /// Whether the scene differs at all from the saved one.
    bool isModified() const;
    /// Whether it differs by more than a class's play: sliders moved, forces switched, lanes of built-in methods,
    /// the view and live inputs. While presenting, ask before leaving only if this holds.
    bool hasBuiltWork() const;
    /// Whether to ask before leaving: built work on a shipped lesson, any change otherwise.
    bool hasUnsavedWork() const;

signals:
    /// Another scene was opened: rewind, refit the camera, drop selections. sceneChanged() follows.
    void opened();
    /// After every edit, undo, redo and opening.
    void sceneChanged();
    /// The name, the origin or the modified state may have changed.
    void statusChanged();

private:
    class Step;

    void travelTo(std::shared_ptr<const Scene> scene);
    void announce();
    void trimHistory();

    std::shared_ptr<const Scene> m_scene;
    std::shared_ptr<const Scene> m_saved;
    Origin m_origin = Origin::Blank;
    QString m_source;
    QUndoStack m_undoStack;
    QString m_mergeKey;
};

} // namespace impetus::ui
