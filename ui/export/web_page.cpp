#include "ui/export/web_page.h"

#include "core/scene/json/scene_writer.h"
#include "core/view/controls/control_words.h"
#include "core/view/drawing/theme.h"
#include "core/view/drawing/typeset.h"
#include "core/view/homework/homework.h"
#include "ui/export/export_choices.h"
#include "ui/files/languages.h"
#include "ui/files/lessons.h"
#include "ui/files/scene_file.h"
#include "ui/text/notes_html.h"
#include "ui/theme/plain_text.h"

#include <QCoreApplication>
#include <QDir>
#include <QRegularExpression>
#include <QUrl>

namespace impetus::ui {
namespace {

using Holes = QHash<QString, QString>;

QByteArray contentOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// In one pass, so that nothing that fills a {{hole}} is taken for another.
QString filledIn(const QString& name, const Holes& holes) {
    static const QRegularExpression braces(R"(\{\{|\}\})");
    QStringList parts = QString::fromUtf8(contentOf(":/page/" + name)).split(braces);
    for (qsizetype i = 1; i < parts.size(); i += 2) {
        parts[i] = holes.value(parts[i]);
    }
    return parts.join(QString());
}

QString coloursOf(ThemeKind kind) {
    const Theme theme(kind);
    QString rule =
        QString("html{--theme:%1;color-scheme:%2;").arg(int(kind)).arg(kind == ThemeKind::Dark ? "dark" : "light");
    for (const auto& [name, colour] : {std::pair{"window", theme.window},
                                       {"surface", theme.surface},
                                       {"text", theme.text},
                                       {"muted", theme.mutedText},
                                       {"border", theme.border},
                                       {"accent", theme.accent},
                                       {"warning", theme.warning}}) {
        rule += QString("--%1:%2;").arg(name, fromUtf8(cssOf(colour)));
    }
    return rule + u'}';
}

QString licenceHtml() {
    const QString address = QString(IMPETUS_SOURCE_URL).toHtmlEscaped();
    const QString source =
        address.isEmpty()
            ? qSay("Its source is in the folders core and web of that release of Impetus.").toHtmlEscaped()
            : qSay("Its source is at {address}.", QString(R"(<a href="%1" rel="noreferrer">%1</a>)").arg(address));
    return qSay("Made with Impetus {version}, which is free software under the GNU General Public License, version 3.",
                IMPETUS_VERSION)
               .toHtmlEscaped() +
           u' ' + source + u' ' +
           qSay("It holds Eigen (Mozilla Public License 2.0), JSON for Modern C++ and parts of Emscripten (MIT "
                "License).")
               .toHtmlEscaped() +
           u' ' + translationCredits().toHtmlEscaped();
}

QByteArray framed(const QString& title, const QString& content, bool sharesPlayer) {
    const QString style = coloursOf(ThemeKind::Light) + "@media (prefers-color-scheme:dark){" +
                          coloursOf(ThemeKind::Dark) + "}@media (prefers-contrast:more){" +
                          coloursOf(ThemeKind::HighContrast) + "}\n" + contentOf(":/page/page.css");
    return filledIn("frame.html", {{"version", IMPETUS_VERSION},
                                   {"language", presentLanguageTag().toHtmlEscaped()},
                                   {"script_sources", sharesPlayer ? "'self' file:" : ""},
                                   {"title", title.toHtmlEscaped()},
                                   {"icon", contentOf(":/icons/impetus.svg").toBase64()},
                                   {"style", style},
                                   {"content", content},
                                   {"licence", licenceHtml()}})
        .toUtf8();
}

Holes pageWords() {
    Holes words{
        {"explain", qSay("Explain")},
        {"explanation", qSay("Explanation")},
        {"homework", qSay("Homework")},
        {"variant", qSay("Variant")},
        {"given", qSay("Given")},
        {"check", qSay("Check")},
        {"stage", qSay("The scene in motion, once for each lane. Shift and the arrow keys pull the charted body.")},
        {"charts", qSay("Charts")},
        {"methods", qSay("Methods")},
        {"forces", qSay("Forces")},
        {"body", qSay("Chart of")},
        {"predict", qSay("Predict first")},
        {"unsketch", qSay("Clear the sketch")},
        {"reset", qSay("Start again")},
        {"rewind", qSay("Rewind")},
        {"back", qSay("Step back")},
        {"play", qSay("Play")},
        {"pause", qSay("Pause")},
        {"forward", qSay("Step forward")},
        {"speed", qSay("Playback speed")},
        {"time", qSay("Time")},
        {"drive", qSay("A and D drive, S brakes")},
        {"left", qSay("Left")},
        {"brake", qSay("Brake")},
        {"right", qSay("Right")},
        {"help",
         qSay("Drag a body while it plays, or touch a chart to read it. Space plays, and the arrow keys step.")},
        {"chart_to_save", qSay("Chart to save")},
        {"all_charts", qSay("All charts")},
        {"save_chart", qSay("Save chart")},
        {"save_data", qSay("Download data")},
        {"too_old",
         qSay("This page could not start. Open it in a browser with JavaScript: Chrome or Edge 99, Firefox 116, "
              "Safari 16.4, or a later one.")},
        {"failure", qSay("The scene could not be run: {reason}", "{reason}")},
    };
    for (QString& text : words) {
        text = text.toHtmlEscaped();
    }
    return words;
}

/// Real time, unless a pupil would then wait for minutes.
double firstSpeedOf(const Scene& scene) {
    const auto suits = [&](double speed) {
        return speed >= 1 && (scene.duration <= 60 * speed * paceOf(scene) || !scene.until.empty());
    };
    return *std::find_if(playbackSpeeds.begin(), playbackSpeeds.end() - 1, suits);
}

/// With no player of its own, it takes the one beside it.
QByteArray pageOf(const Scene& scene, const QByteArray& player, int variant = 0) {
    const QString title = scene.title.empty() ? qSay("Untitled") : fromUtf8(spelledOut(scene.title)).simplified();
    Holes holes = pageWords();
    const double first = firstSpeedOf(scene);
    for (const double speed : playbackSpeeds) {
        holes["speeds"] += QString(R"(<option value="%1"%2>%3</option>)")
                               .arg(speed * paceOf(scene))
                               .arg(speed == first ? " selected" : "", fromUtf8(speedText(speed * paceOf(scene))));
    }
    const bool asks = !trimmed(scene.question).empty();
    holes.insert({
        {"topic", labelHtml(asks ? joined({scene.topic, scene.title}, " · ") : scene.topic)},
        {"question", asks || !scene.title.empty() ? labelHtml(asks ? scene.question : scene.title) : title},
        // Measured data is what a question is asked about, so it is not hidden.
        {"checked_with_question", asks && scene.data.runs.empty() ? "checked" : ""},
        {"notes", notesHtml(fromUtf8(scene.notes))},
        {"hidden_without_notes", trimmed(scene.notes).empty() ? "hidden" : ""},
        {"first_variant", QString::number(std::max(variant, 1))},
        {"hidden_without_tasks", scene.tasks.empty() ? "hidden" : ""},
        {"opens_on_tasks", !scene.tasks.empty() && (variant > 0 || isHomework(scene)) ? "true" : "false"},
        // Qt puts the length before zlib's own bytes.
        {"catalogue",
         catalogueOfEngine().isEmpty() ? QByteArray() : qCompress(catalogueOfEngine(), 9).mid(4).toBase64()},
        {"file_name", suggestedName(title.toStdString(), {}).toHtmlEscaped()},
        {"scene", fromUtf8(writeScene(scene)).toHtmlEscaped()},
        {"player", player.isEmpty() ? R"(<script src="player.js"></script>)" : "<script>" + player + "</script>"},
    });
    return framed(title, filledIn("page.html", holes), player.isEmpty());
}

QByteArray indexPage(const QString& folder) {
    QString html;
    const Lesson* before = nullptr;
    for (const Lesson& lesson : shippedLessons()) {
        const bool beginsCourse = before == nullptr || before->course != lesson.course;
        if (beginsCourse || before->topic != lesson.topic) {
            html += before == nullptr ? "" : "</ul>";
            html += beginsCourse ? "<h2>" + lesson.course.toHtmlEscaped() + "</h2>" : "";
            html += "<h3>" + lesson.topic.toHtmlEscaped() + "</h3><ul>";
        }
        const auto words = [](const QString& text) { return fromUtf8(spelledOut(text.toStdString())).toHtmlEscaped(); };
        const QString link = QUrl::toPercentEncoding(QDir::cleanPath(folder + u'/' + lesson.id + ".html"), "/");
        html += QString(R"(<li><a class="card" href="%1"><strong>%2</strong> %3</a></li>)")
                    .arg(link, words(lesson.title), words(lesson.question));
        before = &lesson;
    }
    const QString title = qSay("Lessons in mechanics");
    return framed(title, R"(<main class="course"><h1>)" + title.toHtmlEscaped() + "</h1>" + html + "</ul></main>",
                  false);
}

/// Beside the program in a bundle or a package, or in the checkout that it was built in. Empty if there is none.
QString playerPath() {
    QStringList places{"player.js", "../Resources/player.js", "../share/impetus/player.js", "../build-web/player.js"};
    for (QString& place : places) {
        place = QDir(QCoreApplication::applicationDirPath()).filePath(place);
    }
    if (qEnvironmentVariableIsSet("IMPETUS_PLAYER")) {
        places = {qEnvironmentVariable("IMPETUS_PLAYER")};
    }
    const auto found = std::ranges::find_if(places, [](const QString& place) { return QFileInfo(place).isReadable(); });
    return found == places.end() ? QString() : *found;
}

QByteArray webPlayer() {
    if (const QString obstacle = whyNoWebPages(); !obstacle.isEmpty()) {
        throw std::runtime_error(obstacle.toStdString());
    }
    return contentOf(playerPath());
}

} // namespace

QString whyNoWebPages() {
    return playerPath().isEmpty() ? qSay("A web page needs the player, which has not been built. In the folder of the "
                                         "source, run scripts/web or pixi run web.")
                                  : QString();
}

QByteArray webPage(const Scene& scene, int variant) {
    return pageOf(scene, webPlayer(), variant);
}

Words remarksOnPage(const Scene& scene, const StopToken& stop) {
    constexpr int largeClass = 40;
    return sentencesOn(doubtfulVariants(scene, largeClass, stop));
}

void saveWebSite(const QString& indexPath, const QString& folder) {
    const QDir pages(folder);
    std::vector<std::pair<QString, QByteArray>> files{{pages.filePath("player.js"), webPlayer()}};
    for (const Lesson& lesson : shippedLessons()) {
        files.emplace_back(pages.filePath(lesson.id + ".html"), pageOf(loadScene(lesson.path), {}));
    }
    files.emplace_back(
        indexPath, indexPage(QFileInfo(indexPath).absoluteDir().relativeFilePath(pages.absolutePath()).prepend("./")));
    for (const auto& [path, content] : files) {
        const QByteArray start = contentOf(path).left(200);
        const bool isOwn = start.contains(R"(content="Impetus )") || start.startsWith("// The player of Impetus");
        if (QFileInfo(path).dir() == pages && !start.isEmpty() && !isOwn) {
            throw WriteError(path, qSay("Impetus did not write the file that is there. Choose an empty folder."));
        }
    }
    pages.mkpath(".");
    for (const auto& [path, content] : files) {
        safeWrite(path, content);
    }
}

} // namespace impetus::ui
