#include "tests/support/suite.h"

#include <QSettings>
#include <QStandardPaths>
#include <QTemporaryDir>

#include <iostream>

#ifdef QT_WIDGETS_LIB
#include <QApplication>
using Application = QApplication;
#else
#include <QCoreApplication>
using Application = QCoreApplication;
#endif

int main(int argc, char** argv) {
    // Tests need no display, and must not touch the user's settings or recovery files.
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"}) {
        qputenv(variable, home.path().toLocal8Bit());
    }
#if defined(Q_OS_WIN) || defined(Q_OS_MACOS)
    QStandardPaths::setTestModeEnabled(true);
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, home.path());
#endif
#ifdef Q_OS_WIN
    // There the offscreen platform finds no fonts by itself.
    qputenv("QT_QPA_FONTDIR", qgetenv("WINDIR") + "/Fonts");
#endif
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const Application application(argc, argv);
    QCoreApplication::setOrganizationName("Impetus");

    QStringList arguments = QCoreApplication::arguments();
    const auto& suites = impetus::test::suites();
    const auto suite = arguments.size() > 1 ? suites.find(arguments.takeAt(1).toStdString()) : suites.end();
    if (suite == suites.end()) {
        std::cerr << "Give a suite, then any Qt Test options. The suites are:\n";
        for (const auto& entry : suites) {
            std::cerr << "  " << entry.first << '\n';
        }
        return 2;
    }
    return QTest::qExec(suite->second().get(), arguments);
}
