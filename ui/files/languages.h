#pragma once

#include "core/storeys.h"

#include <QStringList>

namespace impetus::ui {

// A language is named by its code, such as "es", or by the path of a .po file.

/// English first.
QStringList shippedLanguages();
/// Words everything from now on, Qt's own dialogs too. Nothing may be running on another thread. Throws InputError, and
/// then changes nothing.
void useLanguage(const QString& language);
/// As it was last named.
QString presentLanguage();
/// Its code, as HTML wants it.
QString presentLanguageTag();
/// What its translation says of who made it. Empty if it says nothing.
QString translationCredits();
/// The entries that the engine of a web page needs, as the text of a .po file. Empty for English.
QByteArray catalogueOfEngine();

/// The one that was chosen in the window. Empty means the system's.
QString chosenLanguage();
void setChosenLanguage(const QString& language);
/// The first of the user's languages that is shipped, or else English.
QString systemLanguage();

} // namespace impetus::ui
