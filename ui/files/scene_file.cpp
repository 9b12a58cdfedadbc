#include "ui/files/scene_file.h"

#include "core/base/limits.h"
#include "core/base/text/words.h"
#include "core/scene/json/comments.h"
#include "core/scene/json/scene_reader.h"
#include "core/scene/json/scene_writer.h"
#include "core/scene/schema/lesson_words.h"
#include "ui/files/lessons.h"

#include <QDir>
#include <QFileInfo>
#include <QStringDecoder>

namespace impetus::ui {
namespace {

std::string readText(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw InputError(file.errorString().toStdString());
    }
    const QByteArray bytes = file.read(limits::fileBytesWithData + 1);
    checkFileSize({bytes.constData(), static_cast<std::size_t>(bytes.size())});
    QStringDecoder decode(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
    const QString text = decode(bytes);
    if (decode.hasError()) {
        const auto line = text.left(text.indexOf(QChar::ReplacementCharacter)).count('\n') + 1;
        throw InputError(say("line {line}: This is not Unicode text. Save the file as UTF-8.", line));
    }
    return text.toStdString();
}

/// A file that has gone, or is no longer text, has no comments to keep.
std::string textIfAny(const QString& path) {
    try {
        return QFileInfo(path).isFile() ? readText(path) : std::string();
    } catch (const InputError&) {
        return {};
    }
}

} // namespace

QString scenePath(const QString& pathOrLesson) {
    const QFileInfo info(pathOrLesson);
    if (info.exists() && !info.isDir()) {
        return pathOrLesson;
    }
    std::vector<std::string> ids;
    for (const QString& id : shippedIds()) {
        if (id.compare(pathOrLesson, Qt::CaseInsensitive) == 0) {
            return shippedPath(id);
        }
        ids.push_back(id.toStdString());
    }
    const QString name = QDir::toNativeSeparators(pathOrLesson);
    throw InputError((info.isDir() ? say("{file}: This is a folder, not a scene file.", name)
                                   : say("{file}: There is no such file or lesson.", name)) +
                     suggestion(pathOrLesson.toStdString(), std::vector<std::string_view>(ids.begin(), ids.end())));
}

Scene loadScene(const QString& pathOrLesson) {
    const QString path = scenePath(pathOrLesson);
    try {
        Scene scene = readScene(readText(path));
        return isShipped(path) ? translatedLesson(std::move(scene)) : scene;
    } catch (const InputError& error) {
        throw InputError(say("{place}: {reason}", QDir::toNativeSeparators(pathOrLesson), error.what()));
    }
}

void saveScene(const Scene& scene, const QString& path, const QString& source) {
    const std::string text = withCommentsOf(textIfAny(source), writeScene(scene));
    try {
        checkFileSize(text);
    } catch (const InputError& error) {
        throw WriteError(path, QString::fromUtf8(error.what()));
    }
    safeWrite(path, QByteArray::fromStdString(text));
}

} // namespace impetus::ui
