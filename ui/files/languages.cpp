#include "ui/files/languages.h"

#include "core/base/limits.h"
#include "core/base/text/catalogue.h"
#include "ui/theme/plain_text.h"

#include <QCoreApplication>
#include <QDir>
#include <QLibraryInfo>
#include <QLocale>
#include <QPointer>
#include <QRegularExpression>
#include <QSettings>
#include <QTranslator>
#include <impetus/input_error.h>

namespace impetus::ui {
namespace {

constexpr auto languageSetting = "language";

struct LanguageInUse {
    QString name = "en";
    QString code = "en";
    QString po;
    QPointer<QTranslator> ofQt;
};

LanguageInUse& languageInUse() {
    static LanguageInUse language;
    return language;
}

/// "es" for "es-MX", unless that has a catalogue of its own. Empty if there is none.
QString shippedCodeFor(QString tag) {
    const QStringList shipped = shippedLanguages();
    tag.replace(u'-', u'_');
    for (const QString& wanted : {tag, tag.section(u'_', 0, 0)}) {
        for (const QString& code : shipped) {
            if (code.compare(wanted, Qt::CaseInsensitive) == 0) {
                return code;
            }
        }
    }
    return {};
}

QString catalogueAt(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly | QIODevice::Text)) {
        throw InputError(file.errorString().toStdString());
    }
    QStringDecoder decode(QStringConverter::Utf8);
    const QString text = decode(file.read(limits::catalogueBytes + 1));
    if (decode.hasError()) {
        const auto line = text.left(text.indexOf(QChar::ReplacementCharacter)).count('\n') + 1;
        throw InputError(say("line {line}: This is not Unicode text. Save the file as UTF-8.", line));
    }
    return text;
}

} // namespace

QStringList shippedLanguages() {
    return QStringList{"en"} + QDir(":/languages").entryList({"*.po"}).replaceInStrings(".po", QString());
}

void useLanguage(const QString& language) {
    const bool isFile = language.endsWith(".po", Qt::CaseInsensitive);
    LanguageInUse next{language, isFile ? QString() : shippedCodeFor(language)};
    if (!isFile && next.code.isEmpty()) {
        throw InputError(say("There is no language {name}. Give {codes}, or a .po file.",
                             inQuotes(language.toStdString()), shippedLanguages().join(", ")));
    }
    Language words;
    try {
        if (next.code != "en") {
            next.po = catalogueAt(isFile ? language : ":/languages/" + next.code + ".po");
            const Catalogue catalogue(next.po.toStdString());
            next.code = isFile ? fromUtf8(catalogue.language()) : next.code;
            words = catalogue;
        }
    } catch (const InputError& error) {
        throw InputError(say("{place}: {reason}", QDir::toNativeSeparators(language), error.what()));
    }
    setLanguage(std::move(words));
    delete languageInUse().ofQt;
    next.ofQt = new QTranslator(QCoreApplication::instance());
    if (next.ofQt->load("qtbase_" + next.code, QLibraryInfo::path(QLibraryInfo::TranslationsPath))) {
        QCoreApplication::installTranslator(next.ofQt);
    }
    languageInUse() = std::move(next);
}

QString presentLanguage() {
    return languageInUse().name;
}

QString presentLanguageTag() {
    return QString(languageInUse().code).replace(u'_', u'-');
}

QString translationCredits() {
    // Translators: a sentence on who made this translation, and who has checked it.
    constexpr auto credits = Phrase("translator-credits");
    return languageInUse().po.isEmpty() || std::string_view(credits) == credits.english() ? QString() : qSay(credits);
}

QByteArray catalogueOfEngine() {
    // A page fits no data and works no steps. Its scene is translated already, all but its names, which are short.
    static const QRegularExpression isOfEngine(
        R"(^#:.* (core/(?!measured|view/working)|web/)|^msgctxt.*\nmsgid ".{1,20}"$)",
        QRegularExpression::MultilineOption);
    static const QRegularExpression comment(R"(^#[.:].*\n)", QRegularExpression::MultilineOption);
    QStringList entries = languageInUse().po.split("\n\n");
    entries.removeIf([](const QString& entry) { return entry.contains("#: ") && !entry.contains(isOfEngine); });
    return entries.join("\n\n").remove(comment).toUtf8();
}

QString chosenLanguage() {
    return QSettings().value(languageSetting).toString();
}

void setChosenLanguage(const QString& language) {
    QSettings().setValue(languageSetting, language);
}

QString systemLanguage() {
    for (const QString& tag : QLocale::system().uiLanguages()) {
        if (const QString code = shippedCodeFor(tag); !code.isEmpty()) {
            return code;
        }
    }
    return "en";
}

} // namespace impetus::ui
