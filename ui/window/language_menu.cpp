#include "ui/window/language_menu.h"

#include "ui/files/languages.h"
#include "ui/forms/buttons.h"
#include "ui/theme/plain_text.h"

#include <QFileDialog>
#include <QLocale>
#include <QMenu>

namespace impetus::ui {
namespace {

/// In that language, so that someone who cannot read this one finds it.
QString ownNameOf(const QString& code) {
    // Qt adds the country, as in "American English" and "español de España".
    const QString name = code == "en" ? "English" : QLocale(code).nativeLanguageName().section(u' ', 0, 0);
    return name.isEmpty() ? code : name.left(1).toUpper() + name.mid(1);
}

} // namespace

void addLanguages(QMenu& menu, const std::function<void(const QString&)>& choose) {
    const bool followsSystem = chosenLanguage().isEmpty() && presentLanguage() == systemLanguage();
    const auto add = [&](const QString& text, bool isChecked, const std::function<void()>& pick) {
        QAction* action = checkable(menu.addAction(text), isChecked);
        QObject::connect(action, &QAction::triggered, &menu, [action, isChecked, pick] {
            // A choice that takes effect makes a new menu.
            action->setChecked(isChecked);
            pick();
        });
    };
    add(qSay("The system's"), followsSystem, [choose] { choose({}); });
    for (const QString& code : shippedLanguages()) {
        add(ownNameOf(code), !followsSystem && presentLanguage() == code, [choose, code] { choose(code); });
    }
    add(qSay("From a file…"), presentLanguage().endsWith(".po"), [choose, &menu] {
        auto* dialog =
            new QFileDialog(menu.parentWidget(), qSay("Open a translation"), {}, qSay("Translations") + " (*.po)");
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setFileMode(QFileDialog::ExistingFile);
        QObject::connect(dialog, &QFileDialog::fileSelected, &menu, choose);
        dialog->open();
    });
}

} // namespace impetus::ui
