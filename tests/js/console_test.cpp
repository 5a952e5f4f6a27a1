// The expected text is what Node prints, except where a test says otherwise.
#include "sandbox.hpp"

namespace rondo::js {
namespace {

std::string shown(const std::string& arguments) {
    return logOf("console.log(" + arguments + ");");
}

TEST(Console, EachMethodHasALevel) {
    Sandbox box;
    using enum LogLevel;
    for (const auto& [method, level] :
         {std::pair{"debug", Debug}, {"log", Info}, {"warn", Warning}, {"info", Info}, {"error", Error}}) {
        box.eval(std::string("console.") + method + "('x')");
        EXPECT_EQ(box.lastLevel, level) << method;
    }
    EXPECT_EQ(logOf("console.assert(true, 'no'); console.assert(0, 'n = %d', 1);"), "Assertion failed: n = 1");
}

TEST(Console, ShowsPrimitives) {
    EXPECT_EQ(shown("1, -0, 2n, 'a b', null, undefined, true, Symbol('s'), 1e21, NaN"),
              "1 -0 2n a b null undefined true Symbol(s) 1e+21 NaN");
    EXPECT_EQ(shown(R"(["it's", 'a\n'])"), R"([ "it's", 'a\n' ])");
}

TEST(Console, FillsInFormats) {
    EXPECT_EQ(shown("'%s is %d%% %i %f %o %j%c %x', 'it', '42', 4.7, '1.5em', {}, { a: [1] }, 'css', 'rest'"),
              R"(it is 42% 4 1.5 {} {"a":[1]} %x rest)");
    EXPECT_EQ(shown("'%s and %s', 1"), "1 and %s");
    EXPECT_EQ(shown("'100%', 1"), "100% 1");
    EXPECT_EQ(shown("'%%'"), "%%");
    EXPECT_EQ(shown("'%s %s', new (class { toString() { return 'mine'; } })(), { a: 1 }"), "mine { a: 1 }");
    EXPECT_EQ(outcomeOf("console.log('%d', { valueOf() {\nthrow 1; } });"), "js.exception main.mjs:2:1");
}

TEST(Console, ShowsObjects) {
    EXPECT_EQ(shown("{ a: { b: { c: { d: 1 }, e: [], f: [1] } } }"),
              "{ a: { b: { c: [Object], e: [], f: [Array] } } }");
    EXPECT_EQ(shown("{ 'x-y': 1, [Symbol('k')]: 2, get g() { for (;;); } }"),
              "{ 'x-y': 1, g: [Getter], Symbol(k): 2 }");
    EXPECT_EQ(shown("new (class Vec3 { x = 1; })(), class B extends Map {}, () => {}, Math.max"),
              "Vec3 { x: 1 } [class B extends Map] [Function (anonymous)] [Function: max]");
    EXPECT_EQ(shown("new Map([['a', {}]]), new Set([1]), new Date(0), /a+/gi, new Uint8Array(2), Promise.resolve(1)"),
              "Map(1) { 'a' => {} } Set(1) { 1 } 1970-01-01T00:00:00.000Z /a+/gi Uint8Array(2) [ 0, 0 ] Promise { 1 }");
    EXPECT_EQ(shown("(c => (c.self = [c], c))({}), [1, , , 4], new Array(4e9)"),
              "<ref *1> { self: [ [Circular *1] ] } [ 1, <2 empty items>, 4 ] [ <4000000000 empty items> ]");
}

TEST(Console, BreaksLongValuesIntoLines) {
    EXPECT_EQ(
        shown("{ name: 'a long name that takes room', position: { x: 1.25, y: 2.5, z: 3.75 }, tags: ['enemy'] }"),
        "{\n  name: 'a long name that takes room',\n  position: { x: 1.25, y: 2.5, z: 3.75 },\n  tags: [ 'enemy' ]\n}");
    EXPECT_EQ(shown("[1, 2, 3, 4, 5, 6, 7]"), "[\n  1, 2, 3, 4,\n  5, 6, 7\n]");
    EXPECT_TRUE(shown("new Array(120).fill(0)").ends_with("0, 0,\n  ... 20 more items\n]"));
}

TEST(Console, UnlikeNodeShowsAnErrorWithoutItsTrace) {
    EXPECT_EQ(shown("new TypeError('no'), [new Error('inner')]"), "TypeError: no [ [Error: inner] ]");
}

} // namespace
} // namespace rondo::js
