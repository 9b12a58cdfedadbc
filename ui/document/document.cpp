#include "ui/document/document.h"

#include "core/edit/built_work.h"
#include "core/scene/checks/validation.h"
#include "core/scene/methods/catalogue.h"
#include "core/scene/schema/key_formulas.h"
#include "ui/files/lessons.h"
#include "ui/files/scene_file.h"

#include <QFileInfo>

namespace impetus::ui {
namespace {

using Snapshot = std::shared_ptr<const Scene>;

Scene blankScene() {
    return {.lanes = {Lane{.integrator = std::string(automaticId), .dt = 0.02}}, .view = {.physics = true}};
}

template <class Thing>
std::size_t bytesOf(const std::vector<Thing>& things) {
    return things.size() * sizeof(Thing);
}

/// Near enough for a budget: it leaves out long names.
std::size_t bytesOf(const Scene& scene) {
    std::size_t bytes = sizeof(Scene) + scene.notes.size() + bytesOf(scene.bodies) + bytesOf(scene.forces) +
                        bytesOf(scene.joints) + bytesOf(scene.inputs);
    for (const Body& body : scene.bodies) {
        bytes += bytesOf(body.shape.vertices);
    }
    for (const Lane& lane : scene.lanes) {
        bytes += sizeof(Lane) + bytesOf(lane.settings);
    }
    return bytes;
}

} // namespace

/// One step of the history. It shares each of its two scenes with a neighbour.
class Document::Step : public QUndoCommand {
public:
    struct Change {
        QString text;
        Snapshot before;
        Snapshot after;
        std::size_t bytes = 0;
        bool joinsPrevious = false;
    };

    Step(Document& document, Change change)
        : QUndoCommand(change.text), m_document(document), m_change(std::move(change)) {}

    const Change& change() const { return m_change; }

    int id() const override { return 1; }
    void undo() override { m_document.travelTo(m_change.before); }
    void redo() override {
        // The first call comes from push(). The document shows that edit itself, once the history is settled.
        if (std::exchange(m_pushed, true)) {
            m_document.travelTo(m_change.after);
        }
    }

    bool mergeWith(const QUndoCommand* other) override {
        const Change& next = static_cast<const Step*>(other)->m_change;
        if (next.joinsPrevious) {
            m_change.after = next.after;
            m_change.bytes = next.bytes;
            setObsolete(*m_change.before == *m_change.after);
        }
        return next.joinsPrevious;
    }

private:
    Document& m_document;
    Change m_change;
    bool m_pushed = false;
};

Document::Document(QObject* parent)
    : QObject(parent), m_scene(std::make_shared<const Scene>(blankScene())), m_saved(m_scene) {}

Refusal Document::apply(Scene edited, const QString& undoText, const QString& mergeKey) {
    if (const std::optional<Problem> problem = evaluateFormulas(edited)) {
        return fromUtf8(problem->reason);
    }
    if (edited == *m_scene) {
        return std::nullopt;
    }
    if (const std::optional<Problem> problem = validate(edited)) {
        return fromUtf8(problem->reason);
    }
    const Snapshot before = std::exchange(m_scene, std::make_shared<const Scene>(std::move(edited)));
    const bool joins = !mergeKey.isEmpty() && mergeKey == m_mergeKey;
    const int steps = m_undoStack.index();
    m_undoStack.push(new Step(*this, {undoText, before, m_scene, bytesOf(*m_scene), joins}));
    // A drag that has come back to its start leaves no step for the rest of it to join.
    m_mergeKey = m_undoStack.index() < steps ? QString() : mergeKey;
    trimHistory();
    announce();
    return std::nullopt;
}

Refusal Document::edit(const QString& undoText, const std::function<void(Scene&)>& change, const QString& mergeKey) {
    try {
        Scene edited = *m_scene;
        change(edited);
        return apply(std::move(edited), undoText, mergeKey);
    } catch (const InputError& error) {
        return fromUtf8(error.what());
    }
}

void Document::endMerge() {
    m_mergeKey.clear();
}

void Document::takeBack(const QString& mergeKey) {
    if (!mergeKey.isEmpty() && mergeKey == m_mergeKey) {
        const Step::Change last = static_cast<const Step*>(m_undoStack.command(m_undoStack.index() - 1))->change();
        apply(*last.before, last.text, mergeKey);
    }
}

void Document::travelTo(std::shared_ptr<const Scene> scene) {
    endMerge();
    m_scene = std::move(scene);
    announce();
}

void Document::announce() {
    emit sceneChanged();
    emit statusChanged();
}

void Document::trimHistory() {
    const auto changeAt = [&](int index) -> const Step::Change& {
        return static_cast<const Step*>(m_undoStack.command(index))->change();
    };
    std::size_t bytes = 0;
    int firstKept = m_undoStack.count() - 1;
    for (int i = firstKept; i >= 0; --i) {
        bytes += changeAt(i).bytes;
        firstKept = bytes <= historyBytes / 2 ? i : firstKept;
    }
    if (bytes <= historyBytes) {
        return;
    }
    // QUndoStack cannot forget its oldest steps once it has any, so it is filled again with the newer half.
    std::vector<Step::Change> kept;
    for (int i = firstKept; i < m_undoStack.count(); ++i) {
        kept.push_back(changeAt(i));
        kept.back().joinsPrevious = false;
    }
    m_undoStack.clear();
    for (Step::Change& change : kept) {
        m_undoStack.push(new Step(*this, std::move(change)));
    }
}

void Document::openBlank() {
    open(blankScene(), Origin::Blank, {});
}

Refusal Document::openFile(const QString& path) {
    try {
        const QString found = scenePath(path);
        const bool shipped = isShipped(found);
        open(loadScene(found), shipped ? Origin::Lesson : Origin::File,
             shipped ? QFileInfo(found).completeBaseName() : found);
    } catch (const InputError& error) {
        return fromUtf8(error.what());
    }
    return std::nullopt;
}

void Document::open(Scene scene, Origin origin, const QString& source) {
    Scene saved = scene;
    restore(std::move(scene), std::move(saved), origin, source);
}

void Document::restore(Scene scene, Scene saved, Origin origin, const QString& source) {
    m_scene = std::make_shared<const Scene>(std::move(scene));
    m_saved = *m_scene == saved ? m_scene : std::make_shared<const Scene>(std::move(saved));
    m_origin = origin;
    m_source = origin == Origin::File ? QFileInfo(source).absoluteFilePath() : source;
    endMerge();
    m_undoStack.clear();
    emit opened();
    announce();
}

Refusal Document::saveAs(const QString& path) {
    try {
        saveScene(*m_scene, path, filePath());
    } catch (const WriteError& error) {
        return fromUtf8(error.what());
    }
    m_saved = m_scene;
    m_origin = Origin::File;
    m_source = QFileInfo(path).absoluteFilePath();
    endMerge();
    emit statusChanged();
    return std::nullopt;
}

Refusal Document::reload() {
    try {
        m_saved = std::make_shared<const Scene>(loadScene(m_source));
    } catch (const InputError& error) {
        return fromUtf8(error.what());
    }
    apply(*m_saved, qSay("Reload"));
    emit statusChanged();
    return std::nullopt;
}

QString Document::displayName() const {
    if (m_origin == Origin::File) {
        return QFileInfo(m_source).fileName();
    }
    const QString title = fromUtf8(m_scene->title);
    if (m_origin == Origin::Lesson && m_scene->title == m_saved->title && hasBuiltWork()) {
        return qSay("Copy of {title}", title);
    }
    return title.isEmpty() ? qSay("Untitled") : title;
}

bool Document::isModified() const {
    return m_scene != m_saved && *m_scene != *m_saved;
}

bool Document::hasBuiltWork() const {
    return isModified() && differsBeyondPlay(*m_scene, *m_saved);
}

std::shared_ptr<const Scene> Document::sceneOfHomework() const {
    if (origin() != Origin::Lesson || hasUnsavedWork()) {
        return snapshot();
    }
    Scene lesson = savedScene();
    lesson.view.figure = scene().view.figure;
    return std::make_shared<const Scene>(std::move(lesson));
}

bool Document::hasUnsavedWork() const {
    return m_origin == Origin::Lesson ? hasBuiltWork() : isModified();
}

} // namespace impetus::ui
