#pragma once

#include <QString>

namespace impetus::ui {

// For a web page. A user's text stays text. A formula is spelled out, and carries its TeX for the player to set.

/// Notes as NotesDocument reads them.
QString notesHtml(const QString& markdown);
/// One line, which may have mathematics.
QString labelHtml(std::string_view label);

} // namespace impetus::ui
