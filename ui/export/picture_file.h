#pragma once

#include "core/scene/schema/picture_size.h"
#include "core/view/sheets/sheet.h"

#include <QImage>

namespace impetus::ui {

/// By the ending of a file's name, in any letter case.
bool isPictureFile(const QString& path);
/// Throws an InputError that lists the endings, if it is not.
void requirePictureFile(const QString& path);
/// A sentence, if the style's typeface is not installed.
QString typefaceCaution(const FigureStyle& style);

/// As JPEG if the name says so, and otherwise as PNG. Throws WriteError.
void saveImage(const QString& path, const QImage& image);

/// The painter measures in the size's pixels.
QImage paintedImage(const PictureSize& size, const std::function<void(QPainter&)>& paint);

/// Its style's, which must be valid.
PictureSize sizeOf(const Sheet& sheet);
/// With as many dots for each pixel as its size has, unless `density` is given.
QImage sheetImage(const Sheet& sheet, std::optional<double> density = {});

/// Draws the sheet, and returns the slow remainder, which any thread may run: it writes the file, or throws WriteError
/// and leaves the old one whole. Throws InputError for a wrong ending.
std::function<void()> drawSheetFor(const QString& path, const Sheet& sheet);
/// Both at once.
void saveSheet(const QString& path, const Sheet& sheet);

} // namespace impetus::ui
