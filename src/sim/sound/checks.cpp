// What `rondo check` says of sound.
#include "game_sounds.hpp"

#include <rondo/assets/shelf.hpp>
#include <rondo/assets/sound.hpp>
#include <rondo/core/json_access.hpp>
#include <rondo/core/text.hpp>
#include <rondo/sim/script_literals.hpp>

#include <set>

namespace rondo::sim {
namespace {

constexpr std::size_t kMostProblems = 50, kMostBuses = 64;

class SoundChecker {
public:
    SoundChecker(const Game& game, assets::Shelf& shelf, Diagnostics& diagnostics)
        : game_(game), shelf_(shelf), diagnostics_(diagnostics) {}

    void checkGameFile() {
        const Json& document = game_.document();
        for (const Json& scene : game_.scenes()) {
            checkMusic(child(scene, "music"));
            for (const Json& entity : child(scene, "entities").items) checkEntity(entity);
        }
        for (const JsonMember& prefab : child(document, "prefabs").members)
            for (const Json& entity : child(prefab.value, "entities").items) checkEntity(entity);
        // Any rule may play these.
        for (const JsonMember& asset : child(document, "assets").members)
            if (assets::isSoundPath(asset.value.text)) report(examine(asset.key), game_.locate(asset.value));
        checkMixer(mixerOf(game_));
    }

    void checkScripts() {
        for (const std::string_view lead : {"playSound(", "playMusic(", "asset: "}) {
            for (const auto& [name, where] : findScriptLiterals(game_, lead)) {
                if (assets::isSoundPath(name))
                    report(examine(name), where, Severity::Warning);
                else if (lead != "asset: ")
                    report(checkName(game_, SoundName::Asset, name), where, Severity::Warning);
            }
        }
    }

private:
    void report(Status status, SourceLocation where, Severity severity = Severity::Error) {
        if (status || problems_++ >= kMostProblems) return;
        // NodeTool's games travel without their files, and play the same unheard.
        status.error().severity = game_.isFromNodeTool() ? Severity::Warning : severity;
        status.error().where = std::move(where);
        diagnostics_.add(std::move(status.error()));
    }

    /// Each file is reported once, at the first place that names it.
    Status examine(std::string_view asset) {
        if (!game_.files().hasFolder() || problems_ >= kMostProblems) return {};
        const std::string path = soundPath(game_, shelf_, asset);
        if (!seen_.insert(path).second) return {};
        Status status = shelf_.examine(path, assets::checkSound).transform([](const auto&) {});
        if (!status) status.error().message = format("cannot load {}: {}", quote(path), status.error().message);
        return status;
    }

    void checkValue(SoundName kind, const Json* name) {
        if (!name || problems_ >= kMostProblems) return;
        Status status = checkName(game_, kind, name->text);
        if (status && kind == SoundName::Asset) status = examine(name->text);
        report(std::move(status), game_.locate(*name));
    }

    void checkKeys(SoundName kind, const Json& object) {
        for (const JsonMember& member : object.members)
            report(checkName(game_, kind, member.key), game_.locateKey(member));
    }

    void refuse(const Json& value, const char* message) {
        report(fail("game.bad-value", message), game_.locate(value));
    }

    void checkMusic(const Json& music) {
        checkValue(SoundName::Asset, music.kind == Json::Kind::String ? &music : music.find("assetId"));
        const Json& loop = child(music, "streaming");
        if (const Json* end = loop.find("loopEndSeconds"); end && end->number <= child(loop, "loopStartSeconds").number)
            refuse(*end, "'loopEndSeconds' must be after 'loopStartSeconds'");
    }

    void checkEntity(const Json& entity) {
        for (const JsonMember& slot : child(child(entity, "sound"), "slots").members) {
            checkValue(SoundName::Asset, slot.value.find("asset"));
            checkValue(SoundName::Bus, slot.value.find("bus"));
        }
        // Behaviors check its name, and every declared path is looked at anyway.
        const Json& source = child(child(entity, "audioSource"), "assetId");
        if (child(child(game_.document(), "assets"), source.text).find("assetId") &&
            checkName(game_, SoundName::Asset, source.text))
            report(examine(source.text), game_.locate(source), Severity::Warning);
    }

    void checkParent(const Json& buses, const JsonMember& bus) {
        const Json* parent = bus.value.find("parent");
        checkValue(SoundName::Bus, parent);
        if (parent && bus.key == "master") return refuse(*parent, "the bus 'master' can have no parent");
        const Json* above = parent;
        for (std::size_t steps = 0; above && above->text != bus.key && steps < buses.members.size(); steps++)
            above = child(buses, above->text).find("parent");
        if (above && above->text == bus.key) refuse(*parent, "a bus cannot feed itself");
    }

    void checkMixer(const Json& mixer) {
        if (child(mixer, "buses").members.size() > kMostBuses)
            return refuse(child(mixer, "buses"), "a mixer can have at most 64 buses");
        for (const JsonMember& bus : child(mixer, "buses").members) checkParent(child(mixer, "buses"), bus);
        checkKeys(SoundName::Asset, child(mixer, "assetBuses"));
        for (const JsonMember& asset : child(mixer, "assetBuses").members) checkValue(SoundName::Bus, &asset.value);
        for (const JsonMember& snapshot : child(mixer, "snapshots").members) {
            if (snapshot.key == kBaseMix) refuse(snapshot.value, "'base' is the name of the mix with no snapshot");
            checkKeys(SoundName::Bus, child(snapshot.value, "buses"));
        }
        for (const Json& rule : child(mixer, "ducking").items) {
            for (const std::string_view key : {"bus", "when"}) checkValue(SoundName::Bus, rule.find(key));
            if (child(rule, "bus").text == child(rule, "when").text) refuse(rule, "a bus cannot duck itself");
        }
        for (const Json& transition : child(mixer, "transitions").items) {
            checkValue(SoundName::Snapshot, transition.find("snapshot"));
            const Json& on = child(transition, "on");
            const std::string& kind = child(on, "kind").text;
            if (on.members.size() != (kind == "win" ? 1 : 2) ||
                (kind != "win" && !on.find(kind == "scene" ? "sceneId" : "event")))
                refuse(on, "a 'trigger' takes an 'event', a 'scene' takes a 'sceneId', and a 'win' neither");
            else if (const Json* id = on.find("sceneId"); id && !game_.findScene(id->text))
                report(fail("game.unknown-scene", format("there is no scene {}", quote(id->text))), game_.locate(*id));
        }
    }

    const Game& game_;
    assets::Shelf& shelf_;
    Diagnostics& diagnostics_;
    std::set<std::string> seen_;
    std::size_t problems_ = 0;
};

} // namespace

void checkSounds(const Game& game, assets::Shelf& shelf, Diagnostics& diagnostics) {
    SoundChecker(game, shelf, diagnostics).checkGameFile();
}

void checkSoundsInScripts(const Game& game, assets::Shelf& shelf, Diagnostics& diagnostics) {
    SoundChecker(game, shelf, diagnostics).checkScripts();
}

} // namespace rondo::sim
