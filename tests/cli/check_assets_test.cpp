// What `rondo check` says of a picture, a sound or a font that is missing or broken, wherever a game can name one.
#include "command.hpp"
#include "sim/sound_fixture.hpp"

#include <rondo/core/text.hpp>

namespace rondo::cli {
namespace {

class CheckAssets : public Command {
protected:
    static std::string inScene(std::string_view keys) {
        return format(R"({{"scenes": [{{"id": "main", {}}}]}})", keys);
    }

    /// `text`, as the file `path`, must get a `severity` whose place is the quote before its `@`.
    void expectNamed(const std::string& path, std::string text, const std::string& asset, std::string_view severity) {
        const std::size_t at = text.find('@');
        folder.write("g/" + path, text.replace(at, 1, asset));
        const auto result = rondo({"check", "g"}, {"XDG_CACHE_HOME=" + folder.path() + "/cache"});
        const std::string first = result.err.substr(0, result.err.find('\n'));
        EXPECT_TRUE(first.starts_with(format("g/{}:1:{}: {}: ", path, at, severity)) && first.contains(quote(asset)))
            << text << '\n'
            << result.err;
        EXPECT_EQ(result.status, severity == "error" ? 1 : 0) << text;
    }

    void expectAllNamed(std::string_view ending, std::string_view start, const std::vector<std::string>& games,
                        const std::vector<std::string_view>& statements) {
        folder.write(format("g/cut.{}", ending), start);
        folder.write(format("g/text.{}", ending), "<html>Not found</html>");
        for (const char* name : {"gone", "cut", "text"}) {
            const std::string asset = format("{}.{}", name, ending);
            for (const std::string& game : games) expectNamed("game.json", game, asset, "error");
            folder.write("g/game.json", inScene(R"("entities": [{"id": "a", "scripts": [{"file": "a.mjs"}]}])"));
            for (const std::string_view statement : statements) {
                expectNamed("a.mjs", format("export class A extends pc.Script {{ later(app) {{ {} }} }}", statement),
                            asset, "warning");
            }
        }
    }

    static std::string flat(std::string_view keys) { return inScene(keys).insert(1, R"("dimension": "2d", )"); }
    static std::string flatEntity(std::string_view keys) {
        return flat(format(R"("entities": [{{"id": "a", {}}}])", keys));
    }

    const std::string declared = inScene(R"("entities": [])").insert(1, R"("assets": {"later": "@"}, )");
};

TEST_F(CheckAssets, NamesAPictureWhereItIsNamed) {
    expectAllNamed("png", test::readFile(test::sourcePath("examples/garden/art/paving-orm.png")).substr(0, 200),
                   {declared, flatEntity(R"("sprite": {"assetId": "@"})"),
                    flatEntity(R"("tilemap": {"assetId": "@", "rows": ["#"], "legend": {"#": {}}})"),
                    flatEntity(R"("particles": {"emitters": [{"id": "e", "sprite": {"assetId": "@"}}]})"),
                    flat(R"("backgrounds": [{"id": "sky", "assetId": "@"}])"),
                    inScene(R"("ui": {"nodes": [{"id": "logo", "kind": "image", "assetId": "@"}]})"),
                    inScene(R"("entities": [{"id": "a", "primitive": {"material": {"baseColorTexture": "@"}}}])")},
                   {"app.assets.loadFromUrl('@', 'texture');", "app.hud.add({ kind: 'image', assetId: '@' });"});
}

TEST_F(CheckAssets, NamesASoundWhereItIsNamed) {
    expectAllNamed("wav", sim::toneFile(440, 0.1).substr(0, 999),
                   {declared, inScene(R"("music": "@")"),
                    inScene(R"("entities": [{"id": "a", "sound": {"slots": {"hum": {"asset": "@"}}}}])")},
                   {"app.playSound('@');"});
}

TEST_F(CheckAssets, NamesAFontWhereItIsNamed) {
    expectAllNamed("ttf", std::string_view("\0\1\0\0\0\x12\1\0\0\4\0\x20GPOS", 16),
                   {declared, inScene(R"("ui": {"styles": {"text": {"fontId": "@"}}, "nodes": []})"),
                    inScene(R"("ui": {"nodes": [{"id": "t", "kind": "text", "text": "Hi", "fontId": "@"}]})")},
                   {"app.hud.label('a', 'Hi', { fontId: '@' });"});
}

} // namespace
} // namespace rondo::cli
