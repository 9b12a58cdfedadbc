#pragma once

#include <QString>

#include <string_view>

// Qt reads & in a button or a menu as a mnemonic, and markup in a tooltip as HTML. These keep a user's text as text.
namespace impetus {

/// For a button, a check box or a menu entry: on one line, and cut short if it is long.
QString buttonText(const QString& text, qsizetype longest = 60);
QString tipText(const QString& text);

QString fromUtf8(std::string_view text);
/// A number for people to read.
QString shortNumber(double value, int digits = 3);

} // namespace impetus
