#pragma once

#include <QPageSize>
#include <QSize>

#include <functional>

class QIODevice;
class QWidget;

namespace impetus::ui {

/// How the user likes their exports, kept from one start of the program to the next.
struct ExportChoices {
    QPageSize::PageSizeId paper = QPageSize::A4;
    QString folder;
    bool chartsInFilms = true;
    bool forSpreadsheet = false;

    static ExportChoices load();
    void save() const;
};

/// A file's name with no ending, as in "coasting-ball-charts".
QString suggestedName(const std::string& title, const QString& word);

QString csvFilter();
/// Asks where a table is to go, starting in the folder of exports, and has it written. `report` is told how that went.
void askToSaveCsv(QWidget* parent, const QString& title, const QString& name,
                  const std::function<void(QIODevice&)>& write,
                  const std::function<void(const QString& sentence, bool isSaved)>& report);

} // namespace impetus::ui
