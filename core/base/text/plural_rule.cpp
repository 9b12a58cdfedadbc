#include "core/base/text/plural_rule.h"

#include "core/base/text/words.h"

#include <impetus/input_error.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace impetus::base {
namespace {

using Count = unsigned long long;

struct Operator {
    std::string_view sign;
    int precedence;
    Count (*apply)(Count, Count);
};

constexpr std::array<Operator, 9> operators{{{"||", 1, [](Count a, Count b) { return Count(a != 0 || b != 0); }},
                                             {"&&", 2, [](Count a, Count b) { return Count(a != 0 && b != 0); }},
                                             {"==", 3, [](Count a, Count b) { return Count(a == b); }},
                                             {"!=", 3, [](Count a, Count b) { return Count(a != b); }},
                                             {"<=", 4, [](Count a, Count b) { return Count(a <= b); }},
                                             {">=", 4, [](Count a, Count b) { return Count(a >= b); }},
                                             {"<", 4, [](Count a, Count b) { return Count(a < b); }},
                                             {">", 4, [](Count a, Count b) { return Count(a > b); }},
                                             {"%", 5, [](Count a, Count b) { return b == 0 ? 0 : a % b; }}}};

/// Works the rule out as it reads it.
class RuleReader {
public:
    RuleReader(std::string_view rule, Count count) : m_rule(rule), m_rest(rule), m_count(count) {}

    Count whole() {
        // No language needs more, and it bounds the depth of the brackets.
        require(m_rule.size() < 500);
        const Count value = choice();
        require(trimmed(m_rest).empty());
        return value;
    }

private:
    Count choice() {
        const Count condition = operation(1);
        if (!take("?")) {
            return condition;
        }
        const Count ifSo = choice();
        require(take(":"));
        const Count otherwise = choice();
        return condition != 0 ? ifSo : otherwise;
    }

    Count operation(int least) {
        const auto comesNext = [&](const Operator& one) { return one.precedence >= least && take(one.sign); };
        for (Count value = operand();;) {
            const auto next = std::ranges::find_if(operators, comesNext) - operators.begin();
            if (next == std::ssize(operators)) {
                return value;
            }
            value = operators[next].apply(value, operation(operators[next].precedence + 1));
        }
    }

    Count operand() {
        if (take("(")) {
            const Count value = choice();
            require(take(")"));
            return value;
        }
        if (take("n")) {
            return m_count;
        }
        Count number = 0;
        const auto [end, error] = std::from_chars(m_rest.data(), m_rest.data() + m_rest.size(), number);
        require(error == std::errc());
        m_rest.remove_prefix(end - m_rest.data());
        return number;
    }

    bool take(std::string_view sign) {
        m_rest = trimmed(m_rest);
        const bool isThere = m_rest.starts_with(sign);
        m_rest.remove_prefix(isThere ? sign.size() : 0);
        return isThere;
    }

    void require(bool isSo) const {
        if (!isSo) {
            throw InputError(say("Plural-Forms has the rule {rule}, but needs one such as n != 1.", inQuotes(m_rule)));
        }
    }

    std::string_view m_rule;
    std::string_view m_rest;
    Count m_count;
};

} // namespace

unsigned long long pluralForm(std::string_view rule, long long count) {
    return RuleReader(rule, static_cast<Count>(count)).whole();
}

} // namespace impetus::base
