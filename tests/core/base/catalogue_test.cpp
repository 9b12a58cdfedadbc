#include "core/base/text/catalogue.h"
#include "core/base/text/number_text.h"
#include "core/base/text/plural_rule.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

namespace impetus::test {

class CatalogueTest : public QObject {
    Q_OBJECT

private slots:

    void cleanup() { setLanguage({}); }

    void readsWhatAnEditorWrites() {
        setLanguage(Catalogue("#, fuzzy\r\nmsgid \"\"\r\nmsgstr \"\"\r\n\"Language: cs\\n\"\r\n"
                              "\"Plural-Forms: nplurals=3; plural=(n==1) ? 0 : (n>=2 && n<=4) ? 1 : 2;\\n\"\r\n"
                              R"(
#: a.cpp
msgid "Mass"
msgstr ""
"Hmot"
"nost \"m\""
#, fuzzy
msgid "Speed"
msgstr "a guess"

#, fuzzy
#~ msgid "Gone"
#~ msgstr "Pryč"

msgctxt "lesson"
msgid "Mass"
msgstr "Těleso"

msgid "Time"
msgstr ""

msgid "One row"
msgid_plural "{count} rows"
msgstr[0] "řádek"
msgstr[1] "{count} řádky"
msgstr[2] "{count} řádků")"));
        QCOMPARE(say("Mass"), "Hmotnost \"m\"");
        QCOMPARE(translated({.english = "Mass", .context = "lesson"}), "Těleso");
        QCOMPARE(say("Speed") + say("Time") + say("Gone"), "SpeedTimeGone");
        const auto rows = [](int count) { return sayCount(count, "One row", "{count} rows"); };
        QCOMPARE(joined({rows(1), rows(3), rows(5)}), "řádek 3 řádky 5 řádků");
    }

    /// From the Unicode CLDR's rules for whole numbers.
    void polishHasThreeForms() {
        for (const auto& [count, form] :
             {std::pair{1, 0U}, {2, 1U}, {4, 1U}, {5, 2U}, {12, 2U}, {22, 1U}, {112, 2U}, {0, 2U}}) {
            QCOMPARE(pluralForm("(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2)", count), form);
        }
    }

    void aFaultNamesItsLine() {
        VERIFY_MENTIONS(refusalOf([] { return Catalogue("msgid \"a\"\nmsgstr \"b\n"); }), "line 2");
        VERIFY_MENTIONS(refusalOf([] { return Catalogue("{\"format\": 2}"); }), "line 1|.po");
        for (const std::string& rule :
             {std::string("n >"), std::string("(n"), std::string("n ? 1"), std::string(100'000, '(')}) {
            VERIFY_MENTIONS(refusalOf([&] { pluralForm(rule, 1); }), "Plural-Forms");
        }
    }

    void aDecimalCommaIsForPeopleAlone() {
        setLanguage(Catalogue("msgid \"0.5\"\nmsgstr \"0,5\""));
        QCOMPARE(numberText(1.2341, 4), "1,234");
        QCOMPARE(parseNumber("1,234"), 1.234);
        QCOMPARE(say("After {time} s.", 0.25), "After 0,25 s.");
        QCOMPARE(numberText(0.25), "0.25");
        QCOMPARE(roundedTo(0.1 + 0.2, 12), 0.3);
    }
};

IMPETUS_SUITE(CatalogueTest)

} // namespace impetus::test

#include "catalogue_test.moc"
