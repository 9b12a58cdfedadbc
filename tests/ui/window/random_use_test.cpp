#include "core/scene/checks/validation.h"
#include "core/scene/json/scene_reader.h"
#include "core/scene/json/scene_writer.h"
#include "core/scene/schema/paths.h"
#include "tests/support/homework.h"
#include "tests/support/source_files.h"
#include "tests/support/window_driver.h"
#include "ui/files/languages.h"
#include "ui/files/lessons.h"
#include "ui/jobs/background_job.h"

#include <random>

namespace impetus::test {

/// Does anything that a user can, and waits for what that sets going, so that a seed always does the same. Files go
/// only into its own folder.
class RestlessUser {
public:
    RestlessUser(WindowDriver& user, unsigned seed) : m_user(user), m_random(seed) {}

    void act() {
        if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
            answer(*dialog);
        } else if (auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget())) {
            QAction* entry = anyOf(menu->actions());
            entry != nullptr && !entry->isSeparator() && below(8) > 0
                ? m_user.click(*menu, menu->actionGeometry(entry).center())
                : menu->hide();
        } else if (QWidget* popup = QApplication::activePopupWidget()) {
            below(4) == 0 ? void(popup->close()) : useControl(*popup);
        } else {
            useWindow();
        }
        wait();
    }

private:
    /// Sleeps until a job delivers, and paints only the outcome: polling and painting would take most of the time.
    void wait() {
        do {
            shortenScene();
            m_user.window.setUpdatesEnabled(!isBusy());
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            QCoreApplication::processEvents(isBusy() ? QEventLoop::WaitForMoreEvents : QEventLoop::AllEvents);
        } while (isBusy() || !m_user.window.updatesEnabled());
        // A note would go by itself, at no certain action.
        if (Banner& banner = *m_user.parts().messages; banner.property("role") == "banner") {
            banner.hide();
        }
    }

    bool isBusy() {
        Workspace& parts = m_user.parts();
        return m_user.window.playback().runner().isBusy() || parts.charts->isBusy() || parts.exporter->isBusy() ||
               parts.measured->isBusy() ||
               std::ranges::any_of(m_user.window.findChildren<BackgroundJob*>(), &BackgroundJob::isBusy);
    }

    /// Every edit runs the scene again, and what is built at random can be slow.
    void shortenScene() {
        Document& document = m_user.window.document();
        const double longest = 10 * std::ranges::min(document.scene().lanes, {}, &Lane::dt).dt;
        if (document.scene().duration > longest) {
            document.edit("Shorten", [&](Scene& scene) { setPath(scene, "duration", longest); });
        }
    }

    int below(qsizetype count) { return static_cast<int>(m_random() % static_cast<unsigned>(count)); }

    template <class List>
    typename List::value_type anyOf(const List& list) {
        return list.isEmpty() ? typename List::value_type() : list[below(list.size())];
    }

    QPoint pointIn(const QWidget& widget) {
        return {1 + below(std::max(widget.width() - 1, 1)), below(std::max(widget.height(), 1))};
    }

    /// A copy, as what is opened may be saved over.
    QString anyFile() {
        const QString name = anyOf(QStringList{"measured/frames.txt", "measured/logger.cmbl", "measured/runs.csv",
                                               "every_key.json", "homework_keys.json"});
        QString copy = m_folder.filePath(QFileInfo(name).fileName());
        QFile::copy(sourcePath("tests/fixtures/" + name), copy);
        return copy;
    }

    void useWindow() {
        if (!m_user.window.isActiveWindow()) {
            m_user.activate();
            return;
        }
        const int kind = below(100);
        if (kind < 2) {
            m_user.window.open(anyOf(shippedIds()));
        } else if (kind < 3) {
            m_user.drop(anyFile());
        } else if (kind < 14) {
            useMenuBar();
        } else if (kind < 40) {
            pressKey();
        } else if (QWidget* stage = m_user.parts().stage->viewport(); kind < 60 && stage->isVisible()) {
            m_user.drag(*stage, pointIn(*stage), pointIn(*stage));
        } else {
            useControl(m_user.window);
        }
    }

    void useMenuBar() {
        QAction* action = anyOf(m_user.window.menuBar()->actions());
        while (action != nullptr && action->isEnabled() && action->menu() != nullptr) {
            action = anyOf(action->menu()->actions());
        }
        if (action != nullptr && action->isVisible() && action->menuRole() != QAction::QuitRole) {
            action->trigger();
        }
    }

    void pressKey() {
        static const QStringList keys =
            QStringLiteral(
                "Space Space Left Right Right Home End Ctrl+Left Ctrl+Right Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Shift+Z "
                "Ctrl+E Ctrl+E Ctrl+D Ctrl+A Ctrl+B Del Esc Esc Return Tab Up Down F2 F3 F4 F8 PgDown PgUp "
                "V V D B O G A S R P L M U Y I J C N X H Z T W")
                .split(u' ');
        const QKeyCombination key = QKeySequence(anyOf(keys))[0];
        m_user.press(key.key(), key.keyboardModifiers());
    }

    void useControl(QWidget& parent) {
        QList<QWidget*> controls = parent.findChildren<QWidget*>();
        controls.removeIf([&parent](const QWidget* widget) {
            return !widget->isVisible() || !widget->isEnabled() || widget->focusPolicy() == Qt::NoFocus ||
                   widget->window() != &parent;
        });
        QWidget* control = anyOf(controls);
        if (auto* field = qobject_cast<QLineEdit*>(control)) {
            m_user.type(*field, anyOf(QStringList{"0", "1", "-1", "0,5", "0.03", "7", "1e-4", "1e40", "1/3", "", "ball",
                                                  "<b>&", "2 km/h", "5%"}));
        } else if (auto* box = qobject_cast<QComboBox*>(control)) {
            QTest::keyClick(box, below(2) == 0 ? Qt::Key_Up : Qt::Key_Down);
        } else if (auto* area = qobject_cast<QAbstractScrollArea*>(control)) {
            m_user.click(*area->viewport(), pointIn(*area->viewport()));
        } else if (qobject_cast<QAbstractButton*>(control) != nullptr) {
            QTest::keyClick(control, Qt::Key_Space);
        } else if (control != nullptr) {
            m_user.drag(*control, pointIn(*control), pointIn(*control));
        }
    }

    void answer(QDialog& dialog) {
        auto* files = qobject_cast<QFileDialog*>(&dialog);
        auto* question = qobject_cast<QMessageBox*>(&dialog);
        if (files != nullptr && files->acceptMode() == QFileDialog::AcceptSave) {
            m_user.chooseFile(m_folder.filePath(QString::number(++m_files)));
        } else if (files != nullptr) {
            // Browsing at random would leave its folder, and Qt answers a wrong name with a box that blocks.
            m_user.chooseFile(files->fileMode() == QFileDialog::Directory ? m_folder.path() : anyFile());
        } else if (question != nullptr && question->button(QMessageBox::Discard) != nullptr) {
            m_user.answer(
                anyOf(QList{QMessageBox::Save, QMessageBox::Discard, QMessageBox::Discard, QMessageBox::Cancel}));
        } else if (below(8) > 0) {
            useControl(dialog);
        } else {
            dialog.close();
        }
    }

    WindowDriver& m_user;
    std::mt19937 m_random;
    QTemporaryDir m_folder;
    int m_files = 0;
};

class RandomUseTest : public QObject {
    Q_OBJECT

private slots:
    void aDialogThatOpensByItselfTakesTheKeyboard() {
        WindowDriver user("drag");
        QDialog dialog(&user.window);
        QMetaObject::invokeMethod(&dialog, &QDialog::open, Qt::QueuedConnection);
        user.activate();
        QVERIFY(dialog.isVisible());
        QTRY_VERIFY(!user.window.isActiveWindow());
    }

    void theSceneStaysValid_data() {
        QTest::addColumn<unsigned>("seed");
        // For a longer hunt, set IMPETUS_SEEDS to how many to try.
        for (int seed = 1; seed <= std::max(2, qEnvironmentVariableIntValue("IMPETUS_SEEDS")); ++seed) {
            QTest::addRow("%d", seed) << static_cast<unsigned>(seed);
        }
    }

    void theSceneStaysValid() {
        QFETCH(unsigned, seed);
        // Every other user is in Spanish, and begins on a copy of some homework, which may be saved over.
        useLanguage(seed % 2 == 0 ? "es" : "en");
        const QTemporaryDir folder;
        const QString copy = folder.filePath("homework.json");
        QVERIFY(QFile::copy(throwPath(), copy));
        WindowDriver user(seed % 2 == 0 ? copy : "drag");
        RestlessUser restless(user, seed);
        std::shared_ptr<const Scene> checked;
        int scenes = 0;
        for (int action = 0; action < 1000; ++action) {
            restless.act();
            if (std::exchange(checked, user.window.document().snapshot()) != checked) {
                const std::optional<Problem> problem = validate(*checked);
                QVERIFY2(!problem, problem ? problem->reason.c_str() : "");
                QVERIFY(readScene(writeScene(*checked)) == *checked);
                ++scenes;
            }
            QVERIFY(user.clock().time() >= 0 && user.clock().time() <= user.clock().duration());
        }
        QVERIFY(scenes > 50);
    }
};

IMPETUS_SUITE(RandomUseTest)

} // namespace impetus::test

#include "random_use_test.moc"
