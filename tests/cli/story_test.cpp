// From a bug report to its fix, in each kind of script: docs/time-travel.md tells the same story.
//
// Poison costs the hero 1 of 500 hit points a tick. A potion should give back 30, and takes 30 away.
#include "command.hpp"

#include <rondo/core/json_access.hpp>
#include <rondo/core/text.hpp>

namespace rondo::cli {
namespace {

struct Plot {
    std::string kind;
    std::string gameKeys, heroKeys;
    std::string file, source;
    int buggyLine;
    std::string field;
};

const Plot kClass{.kind = "ScriptClass",
                  .heroKeys = R"("scripts": [{"file": "hero.mjs"}])",
                  .file = "hero.mjs",
                  .source = R"(import { Script } from 'rondo';
                      export class Hero extends Script {
                          static scriptName = 'hero';
                          #hp = 500;
                          update() {
                              if (this.app.keyboard.wasPressed(69)) this.#hp -= 30;
                              this.#hp -= 1;
                          }
                      })",
                  .buggyLine = 6,
                  .field = "scripts.hero.#hp"};

const Plot kBehavior{.kind = "Behavior",
                     .heroKeys = R"("behaviors": [{"kind": "script", "file": "hero.js"}])",
                     .file = "hero.js",
                     .source = R"(({
                         onStart: () => ({ state: { hp: 500 } }),
                         onUpdate({ state, justPressed }) {
                             if (justPressed.includes('drink')) state.hp -= 30;
                             state.hp -= 1;
                         },
                     }))",
                     .buggyLine = 4,
                     .field = "behaviors[0].state.hp"};

const Plot kSystem{.kind = "System",
                   .gameKeys = R"("systems": ["hero.drs"],)",
                   .heroKeys = R"("components": {"Hero": {"hp": 500}})",
                   .file = "hero.drs",
                   .source = R"(import { pressed } from "drift/input"
                       component Hero { hp: i32 }
                       system Live {
                           uses actions: Actions
                           update {
                               let drinks = input.pressed(actions, "drink")
                               for hero in query<Hero>() {
                                   if drinks { hero.Hero.hp -= 30 }
                                   hero.Hero.hp -= 1
                               }
                           }
                       })",
                   .buggyLine = 8,
                   .field = "components.Hero.hp"};

/// The player drinks in ticks 31 and 71 of 100.
constexpr std::string_view kInputs = R"([{"ticks": 30},
    {"justPressed": ["drink"], "events": [{"kind": "keydown", "code": "KeyE"}], "ticks": 20},
    {"events": [{"kind": "keyup", "code": "KeyE"}], "ticks": 20},
    {"justPressed": ["drink"], "events": [{"kind": "keydown", "code": "KeyE"}], "ticks": 30}])";

class Story : public Command, public testing::WithParamInterface<Plot> {
protected:
    void writeGame(const std::string& name, const std::string& source) {
        folder.write(name + "/game.json",
                     format(R"({{{} "scenes": [{{"id": "main", "entities": [{{"id": "hero", {}}}]}}]}})", plot.gameKeys,
                            plot.heroKeys));
        folder.write(name + "/" + plot.file, source);
    }

    Json run(std::vector<std::string> arguments, int status = 0) {
        arguments.emplace_back("--json");
        const test::ProcessResult result = rondo(arguments);
        EXPECT_EQ(result.status, status) << result.err;
        return parse(result);
    }

    Json why(const std::string& replay, int tick) {
        return run({"why", replay, "--tick", std::to_string(tick), "--entity", "hero", "--field", plot.field});
    }

    /// The write before the poison's, in the tick that was asked about.
    void expectPotion(const Json& answer, int line, int change, std::string_view code) const {
        const Json& write = child(answer, "writes").items.at(1);
        EXPECT_EQ(child(write, "tick").number, child(answer, "tick").number);
        EXPECT_EQ(child(write, "new").number - child(write, "old").number, change);
        EXPECT_EQ(child(write, "file").text, plot.file);
        EXPECT_EQ(child(write, "line").number, line);
        EXPECT_TRUE(child(write, "source").text.contains(code)) << write.dump();
    }

    const Plot& plot = GetParam();
};

TEST_P(Story, FromABugReportToItsFix) {
    writeGame("game", plot.source);
    folder.write("inputs.json", kInputs);
    const Json played = run({"simulate", "game", "--inputs", "inputs.json", "--record", "bug.replay"});

    // The fix moves the line too. The report needs nothing of the folder that has changed since.
    std::string fixed = "// Potions heal.\n" + plot.source;
    fixed.replace(fixed.find("-= 30"), 1, "+");
    writeGame("game", fixed);
    const Json replayed = run({"replay", "bug.replay"});
    EXPECT_TRUE(child(replayed, "verified").boolean);
    EXPECT_EQ(child(replayed, "fingerprint").text, child(played, "fingerprint").text);

    const Json answer = why("bug.replay", 31);
    EXPECT_EQ(child(answer, "value").number, 439);
    expectPotion(answer, plot.buggyLine, -30, "hp -= 30");

    const std::string difference =
        format(R"({{"tick":31,"entity":"hero","field":"{}","first":"439","second":"499"}})", plot.field);
    EXPECT_EQ(child(run({"diff", "bug.replay", "game"}, 1), "difference").dump(), difference);
    EXPECT_EQ(child(run({"replay", "bug.replay", "--game", "game"}, 1), "difference").dump(), difference);

    // The same input, with the fix made between the two potions.
    writeGame("old", plot.source);
    run({"simulate", "old", "--inputs", "bug.replay", "--reload", "50:game", "--record", "fix.replay"});
    EXPECT_TRUE(child(run({"replay", "fix.replay"}), "verified").boolean);
    EXPECT_EQ(child(child(run({"diff", "bug.replay", "fix.replay"}, 1), "difference"), "tick").number, 71);
    EXPECT_EQ(child(why("fix.replay", 100), "value").number, 400);
    expectPotion(why("fix.replay", 31), plot.buggyLine, -30, "hp -= 30");
    expectPotion(why("fix.replay", 71), plot.buggyLine + 1, 30, "hp += 30");

    // One answer that spans the reload quotes each write from its own version.
    const Json both = run({"why", "fix.replay", "--entity", "hero", "--field", "hp", "--last", "100"});
    std::vector<std::string> potions;
    for (const Json& write : child(both, "writes").items)
        if (const std::string& line = child(write, "source").text; line.contains("= 30"))
            potions.push_back(line.substr(line.find("= 30") - 1, 5));
    EXPECT_EQ(potions, (std::vector<std::string>{"+= 30", "-= 30"}));
}

INSTANTIATE_TEST_SUITE_P(Each, Story, testing::Values(kClass, kBehavior, kSystem),
                         [](const auto& each) { return each.param.kind; });

} // namespace
} // namespace rondo::cli
