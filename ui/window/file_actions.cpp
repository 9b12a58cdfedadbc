#include "ui/window/file_actions.h"

#include "core/edit/typed_equations.h"
#include "ui/export/export_choices.h"
#include "ui/files/lessons.h"
#include "ui/files/save_dialog.h"
#include "ui/files/scene_file.h"
#include "ui/measured/data_panel.h"
#include "ui/panels/banner.h"
#include "ui/window/workspace.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>

namespace impetus::ui {
namespace {

constexpr auto recentKey = "recentFiles";
constexpr qsizetype mostRecent = 10;

QStringList recentFiles() {
    return QSettings().value(recentKey).toStringList();
}

} // namespace

FileActions::FileActions(Document& document, Workspace& workspace)
    : m_document(document), m_workspace(workspace), m_recovery(document), m_disk(document),
      m_results(document, workspace), m_recent(qSay("Open &recent")) {
    m_recent.setToolTipsVisible(true);
    connect(&m_recent, &QMenu::aboutToShow, this, &FileActions::fillRecent);
    connect(&document, &Document::opened, this, &FileActions::remember);
    connect(&m_disk, &DiskWatch::changed, this, &FileActions::noticeChange);
    connect(&m_recovery, &Recovery::failed, workspace.messages, &Banner::showError);
    offerRecovery();
}

void FileActions::addTo(QMenu& menu) {
    menu.addAction(qSay("&New scene"), this, [this] { leaveThen([this] { m_document.openBlank(); }); })
        ->setShortcut(QKeySequence::New);
    const auto openEquation = [this] {
        m_workspace.presentAction.setChecked(false);
        m_document.open(newEquation(), Document::Origin::Blank, {});
        m_workspace.editor.beginTyping();
    };
    menu.addAction(qSay("New equa&tion"), this, [this, openEquation] { leaveThen(openEquation); })
        ->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_N);
    menu.addAction(qSay("&Open…"), this, &FileActions::chooseFile)->setShortcut(QKeySequence::Open);
    menu.addMenu(&m_recent);
    menu.addSeparator();
    menu.addAction(qSay("&Save"), this, [this] { save([] {}); })->setShortcut(QKeySequence::Save);
    menu.addAction(qSay("Save &as…"), this, [this] { saveAs([] {}); })->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_S);
}

bool FileActions::open(const QString& pathOrLesson) {
    if (isDataFile(pathOrLesson)) {
        m_workspace.measured->openAnyTable(pathOrLesson);
        return true;
    }
    try {
        const QString path = scenePath(pathOrLesson);
        // Read before asking, so that nobody gives up their work for a file that will not open.
        leaveThen([this, path, scene = loadScene(path), modified = QFileInfo(path).lastModified()] {
            const QFileInfo file(path);
            if (isShipped(path)) {
                m_document.open(scene, Document::Origin::Lesson, file.completeBaseName());
            } else if (file.lastModified() == modified) {
                m_document.open(scene, Document::Origin::File, file.absoluteFilePath());
            } else if (const Refusal refusal = m_document.openFile(path)) { // The answer was to save to this file.
                m_workspace.messages->showError(*refusal);
            }
        });
        return true;
    } catch (const InputError& error) {
        m_workspace.browseAction.setChecked(false);
        m_workspace.messages->showError(fromUtf8(error.what()));
        return false;
    }
}

void FileActions::openAll(const QStringList& paths) {
    if (paths.size() > 1 && std::ranges::all_of(paths, isDataFile)) {
        m_results.open(paths);
    } else {
        open(paths.value(0));
    }
}

QAction* FileActions::makeResultsAction() {
    auto* action = new QAction(qSay("Open a student's resu&lts…"), this);
    connect(action, &QAction::triggered, this, [this] { m_results.choose(startingFolder()); });
    return action;
}

bool FileActions::needsAsking() const {
    return m_document.hasUnsavedWork() && (!m_workspace.presentAction.isChecked() || m_document.hasBuiltWork());
}

void FileActions::leaveThen(const std::function<void()>& leave) {
    if (!needsAsking()) {
        leave();
        return;
    }
    if (std::exchange(m_asking, true)) {
        return;
    }
    auto* box = new QMessageBox(QMessageBox::Question, qSay("Unsaved changes"), {},
                                QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &m_workspace);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(qSay("Save the changes to “{name}”?", m_document.displayName().left(100)));
    box->setDefaultButton(QMessageBox::Save);
    connect(box, &QMessageBox::finished, this, [this, leave](int answer) {
        m_asking = false;
        if (answer == QMessageBox::Save) {
            save(leave);
        } else if (answer == QMessageBox::Discard) {
            leave();
        }
    });
    box->open();
}

void FileActions::chooseFile() {
    auto* dialog = new QFileDialog(&m_workspace, qSay("Open a scene"), startingFolder(),
                                   qSay("Scenes") + " (*.json);;" + qSay("All files") + " (*)");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, &FileActions::open, Qt::QueuedConnection);
    dialog->open();
}

void FileActions::save(const std::function<void()>& then) {
    if (m_document.filePath().isEmpty()) {
        saveAs(then);
    } else if (m_disk.hasChanged()) {
        askBeforeOverwriting(then);
    } else {
        write(m_document.filePath(), then);
    }
}

void FileActions::askBeforeOverwriting(const std::function<void()>& then) {
    auto* box = new QMessageBox(QMessageBox::Warning, qSay("The file has changed"), {},
                                QMessageBox::Yes | QMessageBox::No | QMessageBox::Cancel, &m_workspace);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(
        qSay("Another program has changed “{name}”. Saving would replace those changes.", m_document.displayName()));
    box->button(QMessageBox::Yes)->setText(qSay("&Replace them"));
    box->button(QMessageBox::No)->setText(qSay("Save &as…"));
    box->setDefaultButton(QMessageBox::No);
    connect(box, &QMessageBox::finished, this, [this, then](int answer) {
        if (answer == QMessageBox::Yes) {
            write(m_document.filePath(), then);
        } else if (answer == QMessageBox::No) {
            saveAs(then);
        }
    });
    box->open();
}

void FileActions::noticeChange() {
    if (!m_document.isModified()) {
        reload();
        return;
    }
    m_workspace.messages->showOffer(
        qSay("Another program has changed “{name}”.", m_document.displayName()),
        {{qSay("Reload it"), [this] { reload(); }}, {qSay("Keep mine"), [this] { m_disk.accept(); }}});
}

void FileActions::reload() {
    if (const Refusal refusal = m_document.reload()) {
        m_workspace.messages->showError(qSay("The file has changed, but cannot be reloaded. {reason}", *refusal));
        return;
    }
    m_disk.accept();
    m_workspace.messages->showNote(qSay("Reloaded “{name}”, which another program changed.", m_document.displayName()));
}

void FileActions::saveAs(const std::function<void()>& then) {
    static const QRegularExpression unsafe(QStringLiteral(R"([\\/:*?"<>|])"));
    const QString name = m_document.displayName().remove(unsafe).simplified().left(80);
    askWhereToSave(&m_workspace, {qSay("Save the scene"), startingFolder(), name, {qSay("Scenes") + " (*.json)"}},
                   [this, then](const QString& path) { write(path, then); });
}

void FileActions::write(const QString& path, const std::function<void()>& then) {
    if (const Refusal refusal = m_document.saveAs(path)) {
        m_workspace.browseAction.setChecked(false);
        m_workspace.messages->showError(*refusal);
        return;
    }
    m_disk.accept();
    remember();
    // Exports belong with the scene that they show.
    ExportChoices choices = ExportChoices::load();
    choices.folder = QFileInfo(path).absolutePath();
    choices.save();
    m_workspace.messages->showNote(qSay("Saved {file}", QDir::toNativeSeparators(path)));
    then();
}

QString FileActions::startingFolder() const {
    for (const QString& file : QStringList{m_document.filePath()} + recentFiles()) {
        if (QFileInfo::exists(file)) {
            return QFileInfo(file).absolutePath();
        }
    }
    return QFileInfo::exists(ownLessonFolder()) ? ownLessonFolder() : QDir::homePath();
}

void FileActions::remember() {
    if (!m_document.lessonId().isEmpty()) {
        setLastOpenedPath(shippedPath(m_document.lessonId()));
    }
    if (m_document.filePath().isEmpty()) {
        return;
    }
    setLastOpenedPath(m_document.filePath());
    QStringList files = recentFiles();
    files.prepend(m_document.filePath());
    files.removeDuplicates();
    QSettings().setValue(recentKey, QStringList(files.mid(0, mostRecent)));
}

void FileActions::fillRecent() {
    m_recent.clear();
    for (const QString& path : recentFiles()) {
        m_recent.addAction(buttonText(QFileInfo(path).fileName()), this, [this, path] { open(path); })
            ->setToolTip(tipText(QDir::toNativeSeparators(path)));
    }
    if (m_recent.isEmpty()) {
        m_recent.addAction(qSay("No files yet"))->setEnabled(false);
    }
}

void FileActions::offerRecovery() {
    const std::optional<QString> name = m_recovery.offered();
    if (!name) {
        return;
    }
    const auto restore = [this] {
        if (const Refusal refusal = m_recovery.restore()) {
            m_workspace.messages->showError(*refusal);
        }
    };
    const auto discard = [this] {
        m_recovery.discard();
        offerRecovery();
    };
    m_workspace.offers->showOffer(
        qSay("Impetus stopped before “{name}” was saved.", *name),
        {{qSay("Restore it"), [this, restore] { leaveThen(restore); }}, {qSay("Discard it"), discard}});
}

} // namespace impetus::ui
