#include "sound_fixture.hpp"

#include <rondo/world/sound_slots.hpp>

namespace rondo::sim {
namespace {

const std::string kSlots = R"("sound": {"slots": {"a": {"asset": "beep"}, "b": {"asset": "beep", "overlap": true},
    "loop": {"asset": "hum", "loop": true, "autoPlay": true}}},)";
const std::string kListen = R"(if (tick === 0) for (const name of ['play', 'pause', 'resume', 'stop', 'end'])
    sound.on(name, (slot) => slot.name !== 'loop' && console.log(name, slot.name));)";

std::string storyOf(const std::string& update, int ticks, const std::string& keys = kSlots) {
    return SoundGame(SoundGame::withClass(update, keys)).story(ticks);
}

std::string playingSlots(const World& world, std::string_view id) {
    const SoundComponent sound = world.read<SoundComponent>(world.findById(id)).value();
    std::string names;
    for (const SoundVoice& voice : voicesOf(world, sound))
        if (!voice.hasEnded(sound)) names += voice.slot + (voice.paused ? "(paused) " : " ");
    return names;
}

TEST(Sound, ASlotEndsWhenItsFileDoes) {
    EXPECT_EQ(storyOf(kListen + R"(
        if (tick === 1) sound.play('a');
        if (tick === 12 || tick === 14) console.log(sound.isPlaying('a'), sound.isStopped('a'));
        if (tick === 20) { sound.pitch = 2; sound.play('a'); })",
                      40),
              "1:play a|12:true false|13:end a|14:false true|20:play a|26:end a|");
}

TEST(Sound, PausingHoldsASlotAndStoppingEndsNothing) {
    EXPECT_EQ(storyOf(kListen + R"(
        if (tick === 0) this.it = sound.play('a');
        if (tick === 6) sound.pause('a');
        if (tick === 30) { console.log(sound.isPaused('a'), this.it.currentTime.toFixed(2)); sound.resume(); }
        if (tick === 40 || tick === 42) sound.slot('a').play();
        if (tick === 44) sound.stop();)",
                      70),
              "0:play a|6:pause a|30:true 0.10|30:resume a|36:end a|40:play a|42:stop a|42:play a|44:stop a|");
}

TEST(Sound, OverlappingInstancesAreEachTheirOwn) {
    EXPECT_EQ(storyOf(R"(
        if (tick < 3) sound.play('b').once('end', () => console.log('end', tick));
        if (tick === 3) { const all = sound.slot('b').instances; all[0].loop = true; all[1].currentTime = 0.19; }
        if (tick === 3 || tick === 30) console.log(sound.slot('b').instances.length);
        if (tick === 31) { for (let i = 0; i < 100; i++) sound.play('b'); console.log(sound.slot('b').instances.length, sound.isPlaying('loop')); })",
                      32),
              "3:3|4:end 1|14:end 2|30:1|31:31 true|");
}

TEST(Sound, AutoPlayStartsWithTheComponentAndACloneStartsAfresh) {
    EXPECT_EQ(storyOf(R"(
        if (entity.name !== 'me') return;
        if (tick === 0) { console.log(sound.isPlaying('loop')); sound.play('a'); }
        if (tick === 1) {
            const copy = entity.clone(); copy.name = 'copy'; app.root.addChild(copy);
            console.log(copy.sound.isPlaying('loop'), copy.sound.isPlaying('a'));
        }
        if (tick === 2) { sound.enabled = false; console.log(sound.isPaused('a'), sound.play('b')); }
        if (tick === 50) { sound.enabled = true; console.log(sound.isPlaying('a'), sound.slot('loop').instances.length); })",
                      51),
              "0:true|1:true false|2:true null|50:true 1|");
}

TEST(Sound, AComponentIsMadeAsInPlayCanvas) {
    Files files = SoundGame::withClass(R"(
        if (tick > 0) return;
        const asset = new pc.Asset('tune', 'audio', { url: 'tune.wav' });
        asset.ready(() => {
            entity.addComponent('audiolistener');
            entity.addComponent('sound', { volume: 0.3, distanceModel: pc.DISTANCE_INVERSE });
            const slot = entity.sound.addSlot('tune', { asset: asset.id, autoPlay: true, startTime: 1.5 });
            slot.on('end', () => { console.log('end'); entity.removeComponent('sound'); console.log(entity.sound); });
            console.log(asset.resource.duration, slot.isPlaying, slot.asset === asset.id, entity.sound.volume,
                slot instanceof pc.SoundSlot, entity.sound.addSlot('tune'), entity.audiolistener.enabled);
        });
        app.assets.add(asset);
        app.assets.load(asset);)");
    files["tune.wav"] = toneFile(600, 2);
    EXPECT_EQ(SoundGame(files).story(40), "1:2 true true 0.3 true null true|31:end|31:undefined|");
}

TEST(Sound, MistakesInAClassAreExplained) {
    for (const auto& [statement, part] : std::initializer_list<std::pair<const char*, const char*>>{
             {"app.playSound('bep')", "there is no sound 'bep'; did you mean 'beep'?"},
             {"app.playSound('gone' + '.ogg')", "cannot load 'gone.ogg'"},
             {"app.playSound('../beep.wav')", "cannot load '../beep.wav'"},
             {"app.playSound('beep', { volum: 1 })", "did you mean 'volume'?"},
             {"app.playSound('beep', 0.5)", "takes an object of options"},
             {"app.playSound('beep', { pitch: NaN })", "pitch must be a finite number"},
             {"app.playSound('beep', { bus: 'sf' })", "there is no bus 'sf'"},
             {"app.playMusic()", "must be a sound's name"},
             {"app.systems.sound.recall('cave')", "there is no snapshot 'cave'"},
             {"sound.play('lop')", "no sound slot 'lop'; did you mean 'loop'?"},
             {"sound.addSlot('c', { asset: 'nothing' })", "there is no sound 'nothing'"}}) {
        SoundGame game(SoundGame::withClass(statement, kSlots));
        EXPECT_PRED2([](const std::string& text, const char* wanted) { return text.contains(wanted); }, game.story(1),
                     part);
        EXPECT_EQ(game.status ? 0 : game.status.error().where.line, 4) << statement;
    }
}

TEST(Sound, LoadingNamesThePlaceThatRefersToABadSound) {
    const auto problem = [](const std::string& keys, const std::string& top = "") {
        return test::outcome(
            SoundGame({{"game.json", gameWith(R"({"id": "a")" + keys + "}", top)}, {"bad.ogg", "OggS"}}).status);
    };
    EXPECT_EQ(problem(R"(, "sound": {"slots": {"x": {"asset": "beep.wav"}}})"), "ok");
    EXPECT_EQ(problem(R"(, "sound": {"slots": {"x": {"asset": "gone.wav"}}})"), "file.missing game.json:2:48");
    EXPECT_EQ(problem(R"(, "sound": {"slots": {"x": {"asset": "bad.ogg"}}})"), "sound.damaged game.json:2:48");
    EXPECT_EQ(problem(R"(, "sound": {"slots": {"x": {"asset": "beep"}}})"), "sound.unknown-asset game.json:2:48");
    EXPECT_EQ(problem("", R"("assets": {"x": "bad.ogg"},)"), "sound.damaged game.json:1:18");
    const auto inMixer = [&](const std::string& keys) { return problem("", R"("audio": {"mixer": {)" + keys + "}},"); };
    EXPECT_EQ(inMixer(R"("buses": {"a": {"parent": "b"}})"), "sound.unknown-bus game.json:1:48");
    EXPECT_EQ(inMixer(R"("buses": {"a": {"parent": "b"}, "b": {"parent": "a"}})"), "game.bad-value game.json:1:48");
    EXPECT_EQ(inMixer(R"("transitions": [{"snapshot": "x", "on": {"kind": "win"}}])"),
              "sound.unknown-snapshot game.json:1:51");
}

TEST(Sound, LoadingWarnsOfNamesInCodeThatHasNotRun) {
    Files files =
        SoundGame::withClass("if (tick < 0) app.playSound('bep'); // app.playSound('old')\n"
                             "if (tick < 0) sound.addSlot('a', { asset: 'gone.ogg' }, app.playMusic('so' + 'ng'));",
                             "", R"("systems": ["a.drs"],)");
    files["a.drs"] =
        "import { sound } from \"drift/audio\"\nsystem S { update { if let it = audio.sound(\"humm\") {} } }";
    const SoundGame game(files);
    ASSERT_OK(game.status);
    std::string places;
    for (const Error& warning : game.diagnostics.all())
        places += format("{} {}:{} ", warning.code, warning.where.file, warning.where.line);
    EXPECT_EQ(places, "DS0902 a.drs:2 sound.unknown-asset main.mjs:4 file.missing main.mjs:5 ");
}

TEST(Sound, BehaviorsPlaySoundsSlotsAndMusic) {
    SoundGame game({{"game.json", gameWith(R"({"id": "me", "transform3d": {"position": [1, 2, 3]},)" + kSlots +
                                               R"("behaviors": [{"kind": "script", "file": "a.js"}]})",
                                           SoundGame::kAssets)},
                    {"a.js", R"(({ onUpdate: ({ tick }) => ({ commands: [
                        [{ kind: 'playSound', assetId: 'beep', volume: 0.5, spatial: true }, { kind: 'soundSlot', slot: 'a' },
                         { kind: 'soundSlot', slot: 'loop', action: 'pause' }, { kind: 'playMusic', assetId: 'song', fadeTicks: 30 },
                         { kind: 'setBusVolume', bus: 'sfx', volume: 0, fadeTicks: 4 }],
                        [{ kind: 'stopMusic' }],
                        [{ kind: 'playSound', assetId: 'bep' }]][tick] }) }))"}});
    const World& world = game.simulation.world();
    ASSERT_EQ(game.story(1), "");
    ASSERT_EQ(game.simulation.outbox().cues().size(), 1);
    EXPECT_TRUE(game.simulation.outbox().cues()[0].details.starts_with(
        R"({"assetId":"beep","gain":0.5,"pan":0,"emitter":{"position":{"x":1,"y":2,"z":3})"));
    EXPECT_EQ(playingSlots(world, "me"), "loop(paused) a ");
    EXPECT_EQ(world.read<MusicTrack>(World::root())->fadeIn, 0.5);
    EXPECT_NEAR(fadeOf(world, "sfx").level(world), 0.75, 1e-6);
    ASSERT_EQ(game.story(1), "");
    EXPECT_EQ(world.read<MusicTrack>(World::root())->asset, TextId::Empty);
    EXPECT_TRUE(game.story(1).contains("there is no sound 'bep'"));
}

TEST(Sound, SystemsDoTooFromInsideAQuery) {
    SoundGame game({{"game.json", gameWith(R"({"id": "me",)" + kSlots + R"("components": {"Bell": {}}})",
                                           SoundGame::kAssets + std::string(R"("systems": ["a.drs"],)"))},
                    {"a.drs", R"(import { sound, playAt, playMusic, playSlot, stopSlot, fade } from "drift/audio"
                        component Bell { known: bool, unknown: bool }
                        system Ring { update { for e in query<Bell>() {
                            if let song = audio.sound("song") { audio.playMusic(song, 0.5, 1) audio.playAt(song, 4, 5, 6, 1, 2) }
                            audio.stopSlot(e, "loop")
                            e.Bell.known = audio.playSlot(e, "a") && audio.fade("music", 0, 1)
                            e.Bell.unknown = audio.playSlot(e, "z") || audio.fade("z", 0, 1)
                        } } })"}});
    ASSERT_EQ(game.story(30), "");
    const World& world = game.simulation.world();
    EXPECT_TRUE(toJson(world).contains(R"("known":true,"unknown":false)"));
    EXPECT_TRUE(
        game.simulation.outbox().cues()[0].details.contains(R"("pitch":2,"emitter":{"position":{"x":4,"y":5,"z":6})"));
    EXPECT_EQ(playingSlots(world, "me"), "a ");
    // Asking again in each tick starts neither afresh.
    EXPECT_EQ(world.read<MusicTrack>(World::root())->startTick, 0);
    EXPECT_NEAR(fadeOf(world, "music").level(world), 0.5, 1e-6);
}

TEST(Sound, ASavedGameCarriesOnWhereItWas) {
    const Files files = SoundGame::withClass(R"(
        if (tick === 2) { sound.play('a'); app.playMusic('song'); app.systems.sound.volume = 0.5; }
        if (tick === 13 || tick === 15) console.log(sound.isPlaying('a'), app.systems.sound.music, app.systems.sound.volume);)",
                                             kSlots);
    SoundGame first(files);
    ASSERT_EQ(first.story(8), "");
    SoundGame resumed(files, {.savedGame = first.simulation.saveGame().value()});
    EXPECT_EQ(resumed.story(10), "5:true song 0.5|7:false song 0.5|");
}

TEST(Sound, ATickInWhichSlotsOnlyPlayOnAllocatesNothing) {
    SoundGame game({{"game.json", gameWith("{" + kSlots + R"("id": "me"})", SoundGame::kAssets)}},
                   {.history = {.memoryCap = 0}});
    ASSERT_EQ(game.story(5), "");
    const std::size_t before = test::allocationCount();
    ASSERT_TRUE(game.simulation.step());
    EXPECT_EQ(test::allocationCount(), before);
    EXPECT_EQ(playingSlots(game.simulation.world(), "me"), "loop ");
}

} // namespace
} // namespace rondo::sim
