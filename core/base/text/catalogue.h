#pragma once

#include "core/base/text/words.h"

#include <unordered_map>

namespace impetus::base {

/// A translation, from the text of a gettext .po file. No gettext library reads one from memory, as the engine of a web
/// page must. Entries that are empty or marked as fuzzy are left out, and so show in English.
class Catalogue {
public:
    /// Throws an InputError that names the line.
    explicit Catalogue(std::string_view po);

    /// As a Language.
    std::string_view operator()(const Message& message) const;
    /// Such as "es" or "pt_BR". Empty if the file does not say.
    const std::string& language() const { return m_language; }

private:
    void readHeader(std::string_view header);

    /// By context and English. A plural has several forms.
    std::unordered_map<std::string, Words> m_forms;
    std::string m_language;
    std::string m_pluralRule = "n != 1";
};

} // namespace impetus::base
