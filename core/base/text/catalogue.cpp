#include "core/base/text/catalogue.h"

#include "core/base/limits.h"
#include "core/base/text/plural_rule.h"

#include <impetus/input_error.h>
#include <nlohmann/json.hpp>

#include <map>
#include <utility>

namespace impetus::base {
namespace {

std::string keyIn(std::string_view context, std::string_view english) {
    return std::string(context).append(1, '\0').append(english);
}

/// What follows a name in the header, up to a semicolon or the line's end.
std::string fieldOf(std::string_view header, std::string_view name) {
    const std::size_t start = header.find(name);
    const std::string_view rest = start == std::string_view::npos ? "" : header.substr(start + name.size());
    return std::string(trimmed(rest.substr(0, rest.find_first_of(";\n"))));
}

struct Entry {
    /// By keyword: msgctxt, msgid, msgid_plural, and msgstr or msgstr[0], msgstr[1] and so on.
    std::map<std::string, std::string, std::less<>> texts;
    bool isFuzzy = false;

    Words forms() const {
        Words found;
        for (auto text = texts.lower_bound("msgstr"); text != texts.end(); ++text) {
            found.push_back(text->second);
        }
        return found;
    }
};

std::vector<Entry> entriesOf(std::string_view po) {
    std::vector<Entry> entries(1);
    std::string keyword;
    for (std::size_t start = 0, number = 1; start < po.size(); ++number) {
        const std::size_t end = std::min(po.find('\n', start), po.size());
        const std::string_view line = trimmed(po.substr(start, end - start));
        start = end + 1;
        if (keyword.starts_with("msgstr") && !line.starts_with('"') && !line.starts_with("msgstr")) {
            entries.emplace_back();
            keyword.clear();
        }
        if (line.empty() || line.starts_with('#')) {
            // A flag before an obsolete entry is not meant for the next live one.
            const bool flagsFuzzy = line.starts_with("#,") && line.find("fuzzy") != std::string_view::npos;
            entries.back().isFuzzy = flagsFuzzy || (entries.back().isFuzzy && !line.starts_with("#~"));
            continue;
        }
        const std::size_t quote = std::min(line.find('"'), line.size());
        if (quote > 0) {
            keyword = trimmed(line.substr(0, quote));
        }
        // Its strings are written as JSON's are.
        const auto text = nlohmann::json::parse(line.substr(quote), nullptr, false);
        if (!keyword.starts_with("msg") || !text.is_string()) {
            throw InputError(say("line {number}: This is not a line of a .po file in UTF-8, such as {example}.", number,
                                 R"(msgstr "Masa")"));
        }
        entries.back().texts[keyword] += text.get<std::string>();
    }
    return entries;
}

} // namespace

Catalogue::Catalogue(std::string_view po) {
    if (po.size() > limits::catalogueBytes) {
        throw InputError(say("The file is larger than the limit of {most} MB.", limits::catalogueBytes >> 20));
    }
    for (Entry& entry : entriesOf(po)) {
        const Words forms = entry.forms();
        if (!forms.empty() && entry.texts["msgid"].empty()) {
            readHeader(forms.front());
        } else if (!forms.empty() && !entry.isFuzzy) {
            m_forms[keyIn(entry.texts["msgctxt"], entry.texts["msgid"])] = forms;
        }
    }
}

void Catalogue::readHeader(std::string_view header) {
    m_language = fieldOf(header, "Language:");
    // A file that was only copied from the template still has its placeholder.
    if (const std::string rule = fieldOf(header, "plural="); !rule.empty() && rule != "EXPRESSION") {
        pluralForm(rule, 1);
        m_pluralRule = rule;
    }
}

std::string_view Catalogue::operator()(const Message& message) const {
    const auto entry = m_forms.find(keyIn(message.context, message.english));
    if (entry == m_forms.end()) {
        return {};
    }
    const auto form = message.many.empty() ? 0 : pluralForm(m_pluralRule, message.count);
    return form < entry->second.size() ? entry->second[static_cast<std::size_t>(form)] : std::string_view();
}

} // namespace impetus::base
