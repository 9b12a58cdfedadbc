#include "core/scene/json/data_json.h"

#include "core/base/text/number_text.h"
#include "core/scene/json/item_reader.h"
#include "core/scene/schema/wording.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace impetus::scene {
namespace {

/// The members of one object, each of which may be left out.
class Members {
public:
    Members(const Json& json, std::string location, std::initializer_list<std::string_view> keys)
        : m_json(asObject(json, location)), m_location(std::move(location)) {
        refuseUnknownKeys(m_json, m_location, keys);
    }

    void read(std::string_view key, std::string& text) const {
        take(key, &Json::is_string, text, Phrase("{key} is {value}, but must be text in quotes."));
    }
    void read(std::string_view key, bool& flag) const {
        take(key, &Json::is_boolean, flag, Phrase("{key} is {value}, but must be true or false."));
    }
    void read(std::string_view key, double& number) const {
        take(key, &Json::is_number, number, Phrase("{key} is {value}, but must be a number."));
    }

    void read(std::string_view key, std::optional<double>& number) const {
        if (memberOf(m_json, key) != nullptr) {
            read(key, number.emplace());
        }
    }

    void read(std::string_view key, SharedNumbers& list) const {
        std::string text;
        take(key, &Json::is_string, text,
             Phrase("{key} is {value}, but must be numbers in one pair of quotes, with spaces between them."));
        std::vector<double> numbers;
        for (std::size_t start = 0, end = 0; (start = text.find_first_not_of(' ', end)) != std::string::npos;) {
            end = text.find(' ', start);
            const std::string_view word = std::string_view(text).substr(start, end - start);
            numbers.push_back(decimalIn(word).value_or(NAN));
            if (!(std::abs(numbers.back()) <= 1e30) || numbers.size() > limits::dataRows) {
                throw Refused(
                    below(m_location, key),
                    say("Entry {number} is {value}, but must be one of at most {most} numbers from -1e30 to 1e30.",
                        numbers.size(), inQuotes(word), limits::dataRows));
            }
        }
        list = numbers.empty() ? list : SharedNumbers(std::move(numbers));
    }

    /// Calls `visit` with each entry of a list, and its location.
    template <class Visit>
    void forEach(std::string_view key, std::size_t most, Visit visit) const {
        const Json* list = memberOf(m_json, key);
        const std::string location = below(m_location, key);
        const std::size_t count = list != nullptr ? asList(*list, location).size() : 0;
        requireAtMost(location, count, most, Phrase("The number of entries is {number}, but must be at most {most}."));
        for (std::size_t i = 0; i < count; ++i) {
            visit((*list)[i], location + '[' + std::to_string(i) + ']');
        }
    }

private:
    template <class Type>
    void take(std::string_view key, bool (Json::*isOfType)() const noexcept, Type& value, Phrase refusal) const {
        if (const Json* given = memberOf(m_json, key)) {
            if (!(given->*isOfType)()) {
                throw Refused(below(m_location, key), say(refusal, key, excerptOf(*given)));
            }
            value = given->get<Type>();
        }
    }

    const Json& m_json;
    std::string m_location;
};

DataRun readDataRun(const Json& json, const std::string& location) {
    DataRun run;
    const Members members(json, location, {"name", "from", "to", "origin", "columns"});
    members.read("name", run.name);
    members.read("from", run.from);
    members.read("to", run.to);
    members.read("origin", run.origin);
    members.forEach("columns", limits::dataColumns, [&](const Json& entry, const std::string& place) {
        DataColumn column{.times = run.columns.empty() ? SharedNumbers() : run.columns.back().times};
        const Members own(entry, place, {"name", "unit", "t", "values", "uncertainties"});
        own.read("name", column.name);
        own.read("unit", column.unit);
        own.read("t", column.times);
        own.read("values", column.values);
        refuseIf(column.values.size() == 0 || column.times.size() != column.values.size() ||
                     !std::ranges::is_sorted(column.times.all()),
                 place, say("A column needs values, and as many times t, which never fall."));
        own.read("uncertainties", column.uncertainties);
        const std::span<const double> sizes = column.uncertainties.all();
        refuseIf(!sizes.empty() && (sizes.size() != column.values.size() || std::ranges::min(sizes) < 1e-30),
                 below(place, "uncertainties"),
                 say("A column needs one uncertainty for each value, of at least 1e-30."));
        run.columns.push_back(std::move(column));
    });
    return run;
}

Match readMatch(const Json& json, const std::string& location) {
    Match match;
    const Members members(json, location, {"column", "formula", "fitted", "reversed", "offset"});
    members.read("column", match.column);
    members.read("formula", match.formula);
    members.read("fitted", match.isFitted);
    members.read("reversed", match.isReversed);
    members.read("offset", match.offset);
    return match;
}

std::string numbersAsText(const SharedNumbers& numbers) {
    std::string text;
    for (const double number : numbers.all()) {
        appendNumber(text.append(text.empty() ? "" : " "), number);
    }
    return text;
}

Json jsonOf(const DataRun& run) {
    Json json{{"name", run.name}};
    for (const auto& [key, time] : {std::pair("from", run.from), {"to", run.to}, {"origin", run.origin}}) {
        if (time) {
            json[key] = *time;
        }
    }
    for (const DataColumn& column : run.columns) {
        Json& entry = json["columns"].emplace_back(Json{{"name", column.name}, {"unit", column.unit}});
        if (&column == run.columns.data() || column.times != (&column - 1)->times) {
            entry["t"] = numbersAsText(column.times);
        }
        entry["values"] = numbersAsText(column.values);
        if (column.uncertainties.size() > 0) {
            entry["uncertainties"] = numbersAsText(column.uncertainties);
        }
    }
    return json;
}

} // namespace

Measurements readData(const Json& json) {
    Measurements data;
    const Members members(json, "data", {"source", "label", "matches", "free", "every_run", "run", "runs"});
    members.read("source", data.source);
    members.read("label", data.label);
    members.read("every_run", data.everyRun);
    members.forEach("matches", limits::dataColumns, [&](const Json& entry, const std::string& place) {
        data.matches.push_back(readMatch(entry, place));
    });
    members.forEach("runs", limits::dataRuns, [&](const Json& entry, const std::string& place) {
        data.runs.push_back(readDataRun(entry, place));
    });
    members.forEach("free", limits::freeValues, [&](const Json& entry, const std::string& place) {
        if (!entry.is_string()) {
            throw Refused(place, say("What is free is {value}, but must be a path in quotes.", excerptOf(entry)));
        }
        data.free.push_back(entry.get<std::string>());
    });
    double run = 1;
    members.read("run", run);
    refuseIf(run < 1 || run > static_cast<double>(data.runs.size()) || run != std::floor(run), "data.run",
             say("run is {number}, but must be the number, from 1, of an entry in \"runs\".", run));
    data.run = static_cast<std::size_t>(run) - 1;
    return data;
}

std::vector<DataRun> readRuns(const Json& list, const std::string& location) {
    std::vector<DataRun> runs;
    for (const Json& entry : asList(list, location)) {
        runs.push_back(readDataRun(entry, location + '[' + std::to_string(runs.size()) + ']'));
    }
    return runs;
}

std::string runsText(const std::vector<DataRun>& runs) {
    Json list = Json::array();
    std::ranges::transform(runs, std::back_inserter(list), [](const DataRun& run) { return jsonOf(run); });
    return list.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string dataText(const Measurements& data) {
    Json json{{"source", data.source}, {"label", data.label},        {"matches", Json::array()},
              {"free", data.free},     {"every_run", data.everyRun}, {"run", data.run + 1}};
    for (const Match& match : data.matches) {
        json["matches"].push_back({{"column", match.column},
                                   {"formula", match.formula},
                                   {"fitted", match.isFitted},
                                   {"reversed", match.isReversed},
                                   {"offset", match.offset}});
    }
    for (const DataRun& run : data.runs) {
        json["runs"].push_back(jsonOf(run));
    }
    std::string text;
    for (const char c : json.dump(2, ' ', false, Json::error_handler_t::replace)) {
        c == '\n' ? text += "\n  " : text += c;
    }
    return text;
}

} // namespace impetus::scene
