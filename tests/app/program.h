#pragma once

#include <QProcess>
#include <QTemporaryDir>

namespace impetus::test {

/// Runs the built program as a user would, in a folder of its own and with no display.
class Program {
public:
    struct Result {
        /// -1 if it crashed or hung.
        int status = -1;
        QByteArray output;
        QString errors;
    };

    Program() {
        for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_RUNTIME_DIR"}) {
            environment.remove(variable);
        }
    }

    QString path(const QString& name) const { return m_folder.filePath(name); }
    Result run(const QStringList& arguments) const { return start(environment.value("IMPETUS_PROGRAM"), arguments); }
    /// For pipes and limits. The script finds the program in $IMPETUS_PROGRAM.
    Result shell(const QString& script) const { return start("bash", {"-c", script}); }

    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();

private:
    Result start(const QString& program, const QStringList& arguments) const {
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(m_folder.path());
        process.start(program, arguments);
        const bool ended = process.waitForFinished(600'000) && process.exitStatus() == QProcess::NormalExit;
        return {ended ? process.exitCode() : -1, process.readAllStandardOutput(),
                QString::fromUtf8(process.readAllStandardError())};
    }

    QTemporaryDir m_folder;
};

} // namespace impetus::test
