#include "support/testing.hpp"

#include <rondo/core/field_picker.hpp>

#include <cmath>

namespace rondo {
namespace {

FieldText pick(std::string_view path) {
    FieldPicker picker(path);
    parseJson(R"({"ab": 0, "skip": {"a": 1}, "a": {"list": [[7], {"x": 2}, 3], "b.c": "dot"}, "x": null})")
        .value()
        .describe(picker);
    return picker.picked();
}

TEST(FieldPicker, FollowsKeysAndIndices) {
    EXPECT_EQ(pick("ab"), "0");
    EXPECT_EQ(pick("x"), "null");
    EXPECT_EQ(pick("a.list"), R"([[7],{"x":2},3])");
    EXPECT_EQ(pick("a.list[0][0]"), "7");
    EXPECT_EQ(pick("a.list[1].x"), "2");
    EXPECT_EQ(pick("a.list[2]"), "3");
    EXPECT_EQ(pick("a.b.c"), R"("dot")");
    for (const char* absent : {"a.x", "a.", "a.list[3]", "a.list.x", "ab.a", "list", "a.list[1"})
        EXPECT_EQ(pick(absent), std::nullopt) << absent;
}

TEST(FieldPicker, KeepsTheNumbersThatJsonLacks) {
    FieldPicker picker("");
    picker.beginList({});
    picker.number({}, NAN);
    picker.single({}, -INFINITY);
    picker.single({}, 0.35F);
    picker.end();
    EXPECT_EQ(picker.picked(), R"(["NaN","-Infinity",0.35])");
}

} // namespace
} // namespace rondo
