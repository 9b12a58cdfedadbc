#include "ui/export/export_choices.h"

#include "ui/files/safe_write.h"
#include "ui/files/save_dialog.h"
#include "ui/theme/plain_text.h"

#include <QDir>
#include <QLocale>
#include <QRegularExpression>
#include <QSettings>
#include <QStandardPaths>

namespace impetus::ui {
namespace {

bool isLetterUsual() {
    const std::array letter{QLocale::UnitedStates, QLocale::Canada, QLocale::Mexico, QLocale::Philippines};
    return std::ranges::count(letter, QLocale::system().territory()) > 0;
}

} // namespace

ExportChoices ExportChoices::load() {
    const QSettings settings;
    return {settings.value("export/letter", isLetterUsual()).toBool() ? QPageSize::Letter : QPageSize::A4,
            settings.value("export/folder", QStandardPaths::writableLocation(QStandardPaths::HomeLocation)).toString(),
            settings.value("export/chartsInFilms", true).toBool(), settings.value("export/forSpreadsheet").toBool()};
}

void ExportChoices::save() const {
    QSettings settings;
    settings.setValue("export/letter", paper == QPageSize::Letter);
    settings.setValue("export/forSpreadsheet", forSpreadsheet);
    settings.setValue("export/folder", folder);
    settings.setValue("export/chartsInFilms", chartsInFilms);
}

QString suggestedName(const std::string& title, const QString& word) {
    static const QRegularExpression separators(R"([^\p{L}\p{N}]+)");
    return (QString::fromStdString(title).left(60) + ' ' + word)
        .toLower()
        .split(separators, Qt::SkipEmptyParts)
        .join('-');
}

QString csvFilter() {
    return qSay("CSV table") + " (*.csv)";
}

void askToSaveCsv(QWidget* parent, const QString& title, const QString& name,
                  const std::function<void(QIODevice&)>& write,
                  const std::function<void(const QString& sentence, bool isSaved)>& report) {
    askWhereToSave(parent, {title, ExportChoices::load().folder, name, {csvFilter()}}, [=](const QString& path) {
        try {
            safeWrite(path, [&](QIODevice& file) {
                write(file);
                return true;
            });
            report(qSay("Exported {file}.", QDir::toNativeSeparators(path)), true);
        } catch (const WriteError& error) {
            report(fromUtf8(error.what()), false);
        }
    });
}

} // namespace impetus::ui
