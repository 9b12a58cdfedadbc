#include "core/measured/text_table.h"

#include "core/measured/cell_number.h"
#include "core/schema/wording.h"

#include <algorithm>
#include <functional>

namespace impetus {
namespace {

/// In the order of preference.
constexpr std::string_view separators = "\t;,| ";

/// Takes the first line off the text. A line break in quotes, as in a heading of two lines, does not end it.
std::string_view takeLine(std::string_view& text, std::size_t& lineNumber) {
    const auto endFrom = [&](std::size_t start) {
        return static_cast<std::size_t>(
            std::find_if(text.begin() + start, text.end(), [](char c) { return c == '\n' || c == '\r'; }) -
            text.begin());
    };
    const auto lengthOfBreak = [&](std::size_t at) -> std::size_t {
        return text.substr(at, 2) == "\r\n" ? 2 : at < text.size() ? 1 : 0;
    };
    // A quote that follows a digit stands for inches, and opens nothing.
    const auto hasOpenQuote = [&](std::size_t end) {
        const std::size_t last = text.substr(0, end).rfind('"');
        return last != std::string_view::npos && std::ranges::count(text.substr(0, end), '"') % 2 == 1 &&
               (last == 0 || separators.find(text[last - 1]) != std::string_view::npos);
    };
    std::size_t end = endFrom(0);
    for (std::size_t more = 1, further = end; more <= 20 && hasOpenQuote(further); ++more) {
        further = endFrom(further + lengthOfBreak(further));
        if (!hasOpenQuote(further)) {
            end = further;
            lineNumber += more;
        }
    }
    const std::string_view line = text.substr(0, end);
    text.remove_prefix(end + lengthOfBreak(end));
    ++lineNumber;
    // Arduino's monitor stamps each line, as in "12:01:03.050 -> 50,987". The stamp is needed only beside a lone value.
    const bool isStamped = line.size() > 16 && line[2] == ':' && line.substr(12, 4) == " -> ";
    return isStamped && line.find_first_of(separators, 16) != std::string_view::npos ? line.substr(16) : line;
}

/// Among spaces, a unit stays with its name, as in "t (s)" and "x / cm".
std::size_t endOfWord(std::string_view line) {
    for (std::size_t end = 0;;) {
        end = line.find_first_of(" \t", end);
        const std::size_t next = line.find_first_not_of(" \t", end);
        if (next == std::string_view::npos || line[0] == '(' || line[0] == '[' ||
            std::string_view("([/").find(line[next]) == std::string_view::npos) {
            return end;
        }
        end = line[next] == '/' ? line.find_first_not_of(" \t", next + 1) : line.find_first_of(")]", next);
    }
}

void splitLine(std::string_view line, char separator, const std::function<void(std::string_view)>& add) {
    for (std::string unquoted;;) {
        line.remove_prefix(std::min(line.find_first_not_of(separator == ' ' ? " \t" : " "), line.size()));
        std::size_t from = 0;
        unquoted.clear();
        // Two quotes within quotes stand for one.
        for (std::size_t close = 0;
             from < line.size() && line[from] == '"' && (close = line.find('"', from + 1)) != std::string_view::npos;
             from = close + 1) {
            unquoted.append(from > 0 ? "\"" : "").append(line.substr(from + 1, close - from - 1));
        }
        line.remove_prefix(from);
        const std::size_t end = separator == ' ' ? endOfWord(line) : line.find(separator);
        add(from > 0 ? unquoted.append(line.substr(0, end)) : line.substr(0, end));
        if (end == std::string_view::npos) {
            return;
        }
        line.remove_prefix(end + 1);
    }
}

/// Of the lines that have a digit and are no comment, the share that is in rows of two or more numbers.
double scoreOf(std::string_view text, char separator) {
    double score = 0;
    for (std::size_t number = 0; !text.empty();) {
        const std::string_view line = takeLine(text, number);
        int numbers = 0;
        int cells = 0;
        splitLine(line.starts_with('#') ? "" : line, separator, [&](std::string_view cell) {
            cell = trimmedCell(cell);
            numbers += readCell(cell).isNumber() ? 1 : 0;
            cells += cell.find_first_of("0123456789") != std::string_view::npos ? 1 : 0;
        });
        score += numbers >= 2 ? static_cast<double>(numbers) / cells : 0;
    }
    return score;
}

char separatorOf(std::string_view text) {
    const std::string_view sample = text.substr(0, 50'000);
    // Under a decimal comma, a wrong cut by commas can leave more numbers than the right one does in a faulty row.
    const auto score = [&](char separator) {
        return scoreOf(sample, separator) * (separator == '\t' || separator == ';' ? 1.3 : 1);
    };
    const char best = std::ranges::max(separators, {}, score);
    const std::size_t any = separators.find_first_of(sample);
    return score(best) > 0 || any == std::string_view::npos ? best : separators[any];
}

/// A logger's comment may name the columns, as in "# units: s, m", and need not part them as the rows do.
void addComment(Grid& grid, std::string_view line) {
    line = trimmedCell(line.substr(std::min(line.find_first_not_of("#%/"), line.size())));
    const std::string word = lowerCase(line.substr(0, line.find(':')));
    if (word.size() < line.size() &&
        (word.starts_with("unit") || word == "columns" || word == "names" || word == "fields")) {
        line.remove_prefix(word.size() + 1);
    }
    const char separator = line.find(grid.separator) != std::string_view::npos && grid.separator != ' ' ? grid.separator
                           : line.find(',') != std::string_view::npos                                   ? ','
                                                                                                        : ' ';
    splitLine(line.substr(0, 500), separator, [&](std::string_view cell) { grid.add(cell); });
}

} // namespace

Grid gridOfText(std::string_view text) {
    Grid grid;
    grid.separator = separatorOf(text);
    const std::function<void(std::string_view)> add = [&](std::string_view cell) { grid.add(cell); };
    for (std::size_t number = 0; !text.empty();) {
        const std::size_t first = number + 1;
        const std::string_view line = takeLine(text, number);
        const bool isComment = line.starts_with('#') || line.starts_with('%') || line.starts_with("//");
        grid.beginRow(first, isComment);
        isComment ? addComment(grid, line) : splitLine(line, grid.separator, add);
    }
    return grid;
}

} // namespace impetus
