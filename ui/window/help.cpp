#include "ui/window/help.h"

#include "ui/forms/buttons.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QMessageBox>

namespace impetus::ui {
namespace {

std::vector<std::pair<QString, QString>> keysAndMeanings() {
    return {
        {qSay("Space"), qSay("Play or pause")},
        {qSay("Left, Right; comma, full stop"), qSay("One step back or forward")},
        {qSay("Ctrl+Left, Ctrl+Right"), qSay("The previous or next impact, or other event")},
        {qSay("Home, End"), qSay("The start or the end")},
        {qSay("Page Up, Page Down"), qSay("Another lesson; when presenting, these or the arrows go through this one")},
        {qSay("F5, Esc"), qSay("Start or stop presenting")},
        {qSay("F2"), qSay("The explanation")},
        {qSay("F3"), qSay("The free-body diagram")},
        {qSay("F6"), qSay("Show or hide the numerics")},
        {qSay("F7"), qSay("Measured data and its fit")},
        {qSay("F8"), qSay("The homework")},
        {qSay("Ctrl+G, Ctrl+K"), qSay("Predict the curves; pin them")},
        {qSay("Click a body"), qSay("Chart it")},
        {qSay("Drag a body"), qSay("While playing, grab or flick it")},
        {qSay("Wheel, drag"), qSay("Zoom and pan; a double click fits the motion again")},
        {qSay("Tab"), qSay("The next control")},
    };
}

void showKeys(QWidget& window) {
    auto* dialog = new QDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(qSay("Keys and mouse"));
    auto* form = new QFormLayout(dialog);
    form->setContentsMargins(20, 16, 20, 12);
    form->setHorizontalSpacing(24);
    for (const auto& [key, meaning] : keysAndMeanings()) {
        QLabel* label = plainLabel(key);
        QFont bold = label->font();
        bold.setBold(true);
        label->setFont(bold);
        form->addRow(label, plainLabel(meaning));
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    form->addRow(buttons);
    dialog->show();
}

void showAbout(QWidget& window) {
    auto* box = new QMessageBox(
        QMessageBox::NoIcon, qSay("About Impetus"),
        qSay("Impetus {version}\n\nMechanics and numerical integration, side by side.\nFree software "
             "under the GNU General Public License, version 3.\nBuilt with Qt {qt_version}.",
             IMPETUS_VERSION, qVersion()) +
            "\n\n" + qSay("A language model made the Spanish translation, and no native speaker has checked it."),
        QMessageBox::Close, &window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setIconPixmap(window.windowIcon().pixmap(64));
    box->open();
}

} // namespace

void addHelp(QMenu& menu, QWidget& window) {
    menu.addAction(qSay("&Keys and mouse"), &window, [&window] { showKeys(window); })
        ->setShortcut(QKeySequence::HelpContents);
    menu.addAction(qSay("&About Impetus"), &window, [&window] { showAbout(window); })->setMenuRole(QAction::AboutRole);
}

} // namespace impetus::ui
