// Colours text with the editors' grammar, whose patterns keep to what ECMAScript and Oniguruma share.
#include "support/testing.hpp"
#include "syntax/lexer.hpp"

#include <rondo/core/json.hpp>

#include <regex>

namespace rondo::drift {
namespace {

struct Rule {
    std::regex pattern;
    std::vector<std::string> scopes; ///< Of the whole match, then of each group.
};

std::vector<Rule> readRules() {
    const Json grammar =
        parseJson(test::readFile(test::sourcePath("editors/vscode/driftscript.tmLanguage.json"))).value();
    std::vector<Rule> rules;
    for (const Json& rule : grammar.find("patterns")->items) {
        const Json *match = rule.find("match"), *name = rule.find("name"), *captures = rule.find("captures");
        rules.push_back(
            {std::regex(match ? match->text : format("{}.*?(?:{})", rule.find("begin")->text, rule.find("end")->text)),
             {name ? name->text : ""}});
        if (!captures) continue;
        for (const JsonMember& group : captures->members) rules.back().scopes.push_back(group.value.find("name")->text);
    }
    return rules;
}

/// The scope of the first piece of `line` that is exactly `word`. The earliest match wins, and then the first rule.
std::string scopeOf(std::string_view word, const std::string& line) {
    static const std::vector<Rule> rules = readRules();
    for (auto at = line.begin(); at != line.end();) {
        using namespace std::regex_constants;
        const auto flags = at == line.begin() ? match_continuous : match_continuous | match_prev_avail;
        std::smatch match;
        const auto rule = std::ranges::find_if(
            rules, [&](const Rule& each) { return std::regex_search(at, line.end(), match, each.pattern, flags); });
        if (rule == rules.end()) {
            at++;
            continue;
        }
        for (std::size_t group = 0; group < rule->scopes.size(); group++)
            if (match.str(group) == word && !rule->scopes[group].empty()) return rule->scopes[group];
        at += match.length();
    }
    return {};
}

bool isKeyword(std::string_view word, const std::string& line) {
    const std::string scope = scopeOf(word, line);
    return scope.starts_with("keyword.") || scope.starts_with("storage.") || scope.starts_with("support.type") ||
           scope.starts_with("constant.language");
}

TEST(TextMate, KnowsEveryReservedWordAndUnit) {
    for (const std::string_view word : reservedWords()) {
        EXPECT_TRUE(isKeyword(word, std::string(word))) << word;
        EXPECT_FALSE(isKeyword(word, format("x{0} {0}x", word))) << word;
    }
    for (const std::string_view unit : unitNames())
        EXPECT_EQ(scopeOf(unit, format("1.5{}", unit)), "keyword.other.unit.drs") << unit;
}

TEST(TextMate, ASoftKeywordIsOneOnlyInItsPlace) {
    const std::string places =
        "data A {} component B from host {} entity C { require B } prefab D {} state E { enter { become E } } "
        "system F { reads B writes B after G uses h: H update at 10Hz { for i in xs { emit I {} } } } "
        "on I as i { match i {} } task j() { scope k {} }";
    for (const std::string_view word : softKeywords()) {
        EXPECT_TRUE(isKeyword(word, places)) << word;
        EXPECT_FALSE(isKeyword(word, format("fn f({0}: f32) {{ let {0} = e.{0} }}", word))) << word;
        EXPECT_EQ(isKeyword(word, format("{0} = {0} + 1", word)), word == "match") << word;
    }
}

TEST(TextMate, ColoursTheRest) {
    const std::string line = R"(@pure fn f() { for i in 0..n { a +| g("if") /* b */ } } // c)";
    EXPECT_EQ(scopeOf("@pure", line), "storage.modifier.annotation.drs");
    EXPECT_EQ(scopeOf("f", line), "entity.name.function.drs");
    EXPECT_EQ(scopeOf("0", line), "constant.numeric.drs");
    EXPECT_EQ(scopeOf("n", line), "");
    EXPECT_EQ(scopeOf("+|", line), "keyword.operator.drs");
    EXPECT_EQ(scopeOf("\"if\"", line), "string.quoted.double.drs");
    EXPECT_EQ(scopeOf("/* b */", line), "comment.block.drs");
    EXPECT_EQ(scopeOf("// c", line), "comment.line.double-slash.drs");
}

} // namespace
} // namespace rondo::drift
