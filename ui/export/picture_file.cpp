#include "ui/export/picture_file.h"

#include "ui/export/page_flow.h"
#include "ui/files/safe_write.h"
#include "ui/player/player.h"
#include "ui/theme/plain_text.h"

#include <QBuffer>
#include <QFileInfo>
#include <QFontDatabase>
#include <QFontInfo>
#include <QImageWriter>
#include <QPainter>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>
#include <QtMath>
#include <impetus/input_error.h>

namespace impetus::ui {
namespace {

/// XML has no way to hold most control characters.
QString printable(QString text) {
    static const QRegularExpression controls("[\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f\\x{fffe}\\x{ffff}]");
    return text.remove(controls);
}

QString installedFamilyOf(const FigureStyle& style) {
    return QFontInfo(toQt(themeOf(style, 1).font())).family();
}

QByteArray svgOf(const Sheet& sheet) {
    const Rect whole({}, sizeOf(sheet).pixels);
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setResolution(pixelsPerInch);
    svg.setSize(toQt(whole).size().toSize());
    svg.setViewBox(toQt(whole));
    // Older versions of Qt do not escape these and newer ones do, so they are given nothing that needs it.
    const QRegularExpression markup("[<>&\"]");
    svg.setTitle(fromUtf8(sheet.title).remove(markup));
    svg.setDescription(qSay("Made with Impetus").remove(markup));
    {
        QPainter painter(&svg);
        play(painter, drawingOf(sheet, whole));
    }
    // Qt writes its own name for the default font, which is none to CSS.
    const QString family = QStringLiteral("font-family=\"'%1', %2\"")
                               .arg(installedFamilyOf(sheet.style).remove(markup),
                                    sheet.style.typeface == "serif" ? "serif" : "sans-serif");
    return printable(QString::fromUtf8(buffer.data()))
        .replace(QRegularExpression("font-family=\"[^\"]*\""), family)
        .toUtf8();
}

QByteArray pdfOf(const Sheet& sheet) {
    const Rect whole({}, sizeOf(sheet).pixels);
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    preparePdf(pdf, QString::fromStdString(sheet.title),
               QPageSize(toQt(whole).size() / pixelsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
    {
        QPainter painter(&pdf);
        play(painter, drawingOf(sheet, whole));
    }
    return buffer.data();
}

QString endingOf(const QString& path) {
    return QFileInfo(path).suffix().toLower();
}

} // namespace

bool isPictureFile(const QString& path) {
    return QStringList{"png", "jpg", "jpeg", "svg", "pdf"}.contains(endingOf(path));
}

void requirePictureFile(const QString& path) {
    if (!isPictureFile(path)) {
        throw InputError(say("{file}: a picture's name must end in .png, .jpg, .jpeg, .svg or .pdf.", path));
    }
}

QString typefaceCaution(const FigureStyle& style) {
    const QString wanted = fromUtf8(style.typeface).trimmed();
    const bool isGeneric = QStringList{"", "serif", "sans-serif", "monospace"}.contains(wanted, Qt::CaseInsensitive);
    return isGeneric || QFontDatabase::hasFamily(wanted)
               ? QString()
               : qSay("The typeface {name} is not installed here, so {other} stands in.",
                      inQuotes(wanted.toStdString()), installedFamilyOf(style));
}

PictureSize sizeOf(const Sheet& sheet) {
    return pictureSizeOf(sheet.style.size).value();
}

QImage sheetImage(const Sheet& sheet, std::optional<double> density) {
    PictureSize size = sizeOf(sheet);
    size.density = density.value_or(size.density);
    return paintedImage(size, [&](QPainter& painter) { play(painter, drawingOf(sheet, {{}, size.pixels})); });
}

QImage paintedImage(const PictureSize& size, const std::function<void(QPainter&)>& paint) {
    const Vec2 dots = size.density * size.pixels;
    // With an alpha channel, text is not tinted to suit one screen's subpixels.
    QImage image(std::max(1, qFloor(dots.x + 1e-6)), std::max(1, qFloor(dots.y + 1e-6)),
                 QImage::Format_ARGB32_Premultiplied);
    if (image.isNull()) {
        throw std::bad_alloc();
    }
    {
        QPainter painter(&image);
        painter.scale(size.density, size.density);
        paint(painter);
    }
    const int dotsPerMetre = qRound(size.density * pixelsPerInch / 0.0254);
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    image.reinterpretAsFormat(QImage::Format_RGB32);
    return image;
}

void saveImage(const QString& path, const QImage& image) {
    const bool jpeg = endingOf(path) == "jpg" || endingOf(path) == "jpeg";
    // Encoding apart from the file keeps the codecs' own complaints about a full disk off the terminal.
    QBuffer buffer;
    QImageWriter writer(&buffer, jpeg ? "jpeg" : "png");
    writer.setQuality(jpeg ? 95 : -1);
    if (!writer.write(image)) {
        throw WriteError(path, writer.errorString());
    }
    safeWrite(path, buffer.data());
}

std::function<void()> drawSheetFor(const QString& path, const Sheet& sheet) {
    requirePictureFile(path);
    if (const QString ending = endingOf(path); ending == "svg" || ending == "pdf") {
        return [path, bytes = ending == "svg" ? svgOf(sheet) : pdfOf(sheet)] { safeWrite(path, bytes); };
    }
    return [path, image = sheetImage(sheet)] { saveImage(path, image); };
}

void saveSheet(const QString& path, const Sheet& sheet) {
    drawSheetFor(path, sheet)();
}

} // namespace impetus::ui
