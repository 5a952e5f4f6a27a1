// PlayCanvas's API that Rondo lacks, and the declarations of what it has.
#include "game.hpp"

#include <rondo/core/text.hpp>

#include <ranges>
#include <set>

namespace rondo::scripts {
namespace {

/// Runs a statement on line 3.
Status use(std::string_view statement) {
    Game game;
    return game.load(format("import * as pc from 'playcanvas'; import {{ Texture as T, Script }} from 'playcanvas';\n"
                            "export class Main extends Script {{ initialize() {{ const {{ app, entity }} = this;\n"
                            "{}\n}} }}",
                            statement));
}

TEST(Lacking, AUseIsNamedAtItsLine) {
    for (const auto& [statement, name] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
             {"new T();", "Texture"},
             {"new pc.Picker('a');", "Picker"},
             {"const { Mesh } = pc; Mesh.fromGeometry();", "Mesh.fromGeometry"},
             {"class A extends pc.PostEffect {} new A();", "PostEffect"},
             {"pc.PIXELFORMAT_RGBA8 | 1;", "PIXELFORMAT_RGBA8"},
             {"new globalThis.pc.Picker();", "Picker"},
             {"entity.addComponent('scrollbar', { orientation: pc.ORIENTATION_VERTICAL });", "scrollbar component"},
             {"entity.addComponent('render', { type: 'torus' });", "render type 'torus'"},
             {"entity.addComponent('anim'); entity.anim.addLayer('arms');", "anim.addLayer"},
             {"entity.addComponent('rigidbody'); entity.rigidbody.body.setCcdMotionThreshold(1);", "rigidbody.body"},
             {"entity.parent.button.active = true;", "entity.button"},
             {"const area = entity.zone; area.size.set(1, 1, 1);", "entity.zone"},
             {"entity.getParent();", "entity.getParent"},
             {"this.app.loader.getHandler('a');", "app.loader"},
             {"app.systems.zone.enabled = 1;", "app.systems.zone"},
             {"app.drawMesh();", "app.drawMesh"},
             {"app.timeScale = 2;", "app.timeScale"},
             {"app.scene.layers.getLayerByName('UI');", "scene.layers"},
             {"entity.addComponent('camera'); entity.camera.frustum.planes;", "camera.frustum"},
             {"(async () => entity.animation.play('a'))();", "entity.animation"},
         }) {
        const Status status = use(statement);
        ASSERT_FALSE(status) << statement;
        EXPECT_EQ(status.error().code, "scripts.lacking") << statement;
        EXPECT_TRUE(status.error().message.contains(format("Rondo lacks PlayCanvas's {}", name)))
            << status.error().message;
        EXPECT_EQ(status.error().where.line, 3) << statement;
    }
}

TEST(Lacking, ATestForAFeatureIsHarmless) {
    EXPECT_OK(use("if (entity.zone || app.xr?.supported || app.systems.zone || pc.platform.touch ||"
                  " entity instanceof T || entity.findComponent('anim')) throw new Error(); entity.zone?.play();"));
}

TEST(Lacking, AScriptsOwnMistakeIsNotBlamedOnIt) {
    for (const std::string_view statement :
         {"this.zone.play();", "if (!entity.zone) this.bell.ring();", "new pc.Vec33();"})
        EXPECT_EQ(use(statement).error().code, "js.exception") << statement;
    EXPECT_EQ(Game().load("import { Texture, Scripd } from 'rondo';").error().hint, "did you mean 'Script'?");
}

/// The names of the values that a file in types/ declares, or passes on from another.
void addDeclaredNames(std::string_view file, std::set<std::string>& names) {
    const std::string text = test::readFile(test::sourcePath(format("types/{}", file)));
    const auto nameAt = [](std::string_view rest) { return std::string(rest.substr(0, rest.find_first_of(" :(<;,"))); };
    for (const auto range : std::views::split(text, '\n')) {
        std::string_view line(range);
        if (constexpr std::string_view kAll = "export * from './"; line.starts_with(kAll))
            addDeclaredNames(format("{}.d.ts", line.substr(kAll.size(), line.rfind('.') - kAll.size())), names);
        for (const std::string_view prefix : {"export ", "declare "})
            if (line.starts_with(prefix) && std::string_view(range).starts_with("export"))
                line.remove_prefix(prefix.size());
        if (line.size() == range.size() && file != "constants.d.ts") continue;
        for (const std::string_view keyword : {"class ", "function ", "const ", "namespace "})
            if (line.starts_with(keyword)) names.insert(nameAt(line.substr(keyword.size())));
        for (std::size_t at = 0; line.starts_with("const ") && (at = line.find("', ", at + 1)) != line.npos;)
            if (file != "constants.d.ts") names.insert(nameAt(line.substr(at + 3)));
        for (std::size_t at = 0; file == "constants.d.ts" && (at = line.find(" = ", at + 1)) != line.npos;)
            names.insert(nameAt(line.substr(line.rfind(' ', at - 1) + 1)));
    }
}

TEST(Declarations, ListExactlyWhatIsExported) {
    std::set<std::string> declared, exported;
    addDeclaredNames("rondo.d.ts", declared);
    Game game;
    ASSERT_OK(game.load("import * as all from 'rondo'; for (const name in all) console.log(name);"));
    for (std::size_t i = 0; i < game.outbox.lineCount(); i++) exported.emplace(game.outbox.line(i).text);
    ASSERT_GT(exported.size(), 100);
    for (const std::string& name : exported) EXPECT_TRUE(declared.contains(name)) << name << " is not declared";
    for (const std::string& name : declared) EXPECT_TRUE(exported.contains(name)) << name << " is not exported";
}

} // namespace
} // namespace rondo::scripts
