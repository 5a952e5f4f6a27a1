#include "support/testing.hpp"

#include <rondo/core/json.hpp>

#include <limits>

namespace rondo {
namespace {

Result<Json> parse(std::string_view text) {
    return parseJson(*SourceFile::decode("a.json", text));
}

TEST(Json, ReadsWhatPeopleWrite) {
    const auto json = parse(
        "\xef\xbb\xbf{ // note\r\n \"a\": [1, -2.5e2, true, null,], /* b */ \"b\": \"\\u00e9\\ud83d\\ude00\\n\", }");
    ASSERT_OK(json);
    EXPECT_EQ(json->dump(), R"({"a":[1,-250,true,null],"b":"é😀\n"})");
}

TEST(Json, KeepsThePlaceOfKeysAndValues) {
    const auto file = SourceFile::decode("a.json", "{\n  \"é\": [10, 200]\n}");
    const auto json = parseJson(*file);
    ASSERT_OK(json);
    const JsonMember& member = json->members[0];
    EXPECT_EQ(file->locate(member.keyOffset, member.keySize), (SourceLocation{"a.json", 2, 3, 3}));
    const Json& item = member.value.items[1];
    EXPECT_EQ(file->locate(item.offset, item.size), (SourceLocation{"a.json", 2, 13, 3}));
}

TEST(Json, NamesThePlaceOfEachMistake) {
    const std::pair<std::string_view, std::string_view> cases[] = {
        {"", "json.syntax a.json:1:1"},
        {"{\"a\": 1\n \"b\": 2}", "json.syntax a.json:2:2"},
        {"{\"a\": [1, 2\n\n", "json.syntax a.json:1:12"},
        {"{a: 1}", "json.syntax a.json:1:2"},
        {"['a']", "json.syntax a.json:1:2"},
        {"[1,,2]", "json.syntax a.json:1:4"},
        {"[.5]", "json.syntax a.json:1:2"},
        {"[01]", "json.syntax a.json:1:2"},
        {"[1e999]", "json.syntax a.json:1:2"},
        {"[NaN]", "json.syntax a.json:1:2"},
        {"[\"a\nb\"]", "json.syntax a.json:1:2"},
        {R"(["a\q"])", "json.syntax a.json:1:4"},
        {R"(["\ud83d"])", "json.syntax a.json:1:3"},
        {"[\"a\\", "json.syntax a.json:1:4"},
        {"[] /* open", "json.syntax a.json:1:4"},
        {"{} {}", "json.syntax a.json:1:4"},
        {R"({"a": 1, "b": 2, "a": 3})", "json.duplicate-key a.json:1:18"},
    };
    for (const auto& [text, expected] : cases) EXPECT_EQ(test::outcome(parse(text)), expected) << text;
}

TEST(Json, RefusesDeepNesting) {
    EXPECT_OK(parse(std::string(128, '[') + std::string(128, ']')));
    EXPECT_EQ(test::outcome(parse(std::string(1'000'000, '['))), "json.too-deep a.json:1:129");
}

TEST(JsonWriter, AlwaysWritesValidJson) {
    JsonWriter writer;
    writer.beginObject({});
    writer.text("k\"[", "\x01\xff{");
    writer.single("single", 0.35F);
    writer.number("zero", -0.0);
    writer.number("nan", std::numeric_limits<double>::quiet_NaN());
    writer.unsignedInteger("big", std::numeric_limits<std::uint64_t>::max());
    writer.beginList("empty");
    writer.end();
    writer.end();
    EXPECT_EQ(writer.json(), R"({"k\"[":"\u0001\ufffd{","single":0.35,"zero":0,"nan":null,)"
                             R"("big":18446744073709551615,"empty":[]})");
}

} // namespace
} // namespace rondo
