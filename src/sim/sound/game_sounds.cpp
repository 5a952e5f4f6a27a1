#include "game_sounds.hpp"

#include <rondo/assets/shelf.hpp>
#include <rondo/assets/sound.hpp>
#include <rondo/behaviors/behaviors.hpp>
#include <rondo/core/json_access.hpp>
#include <rondo/core/text.hpp>
#include <rondo/world/sound_slots.hpp>

#include <algorithm>

namespace rondo::sim {
namespace {

const Json& assetsOf(const Game& game) {
    return child(game.document(), "assets");
}

std::unexpected<Error> unknown(std::string_view what, std::string_view name, std::span<const std::string_view> known,
                               std::string_view remedy) {
    return std::unexpected(Error{format("sound.unknown-{}", what == "sound" ? "asset" : what),
                                 format("there is no {} {}", what, quote(name)),
                                 {},
                                 nearestWord(name, known) ? suggestWord(name, known) : std::string(remedy)});
}

Status checkAssetName(const Game& game, std::string_view name) {
    const Json* declared = assetsOf(game).find(name);
    if (declared ? isSoundAsset(*declared) : assets::isSoundPath(name)) return {};
    if (declared) return fail("sound.wrong-asset", format("the asset {} is not a sound", quote(name)));
    std::vector<std::string_view> known;
    for (const JsonMember& asset : assetsOf(game).members)
        if (isSoundAsset(asset.value)) known.push_back(asset.key);
    return unknown("sound", name, known,
                   "add it to the game's 'assets', or give the path of a .wav, .ogg or .mp3 file");
}

bool hasHappened(const Json& on, const World& world, const behaviors::Behaviors* behaviors) {
    using behaviors::GameEvent;
    const std::string& kind = child(on, "kind").text;
    if (kind == "win")
        return behaviors && std::ranges::contains(behaviors->events().all(), GameEvent::Kind::Win, &GameEvent::kind);
    const auto isIt = [&](const Event& event) { return world.texts()[event.name] == child(on, "event").text; };
    return kind == "trigger" && std::ranges::any_of(world.events(), isIt);
}

} // namespace

const Json& mixerOf(const Game& game) {
    return child(child(game.document(), "audio"), "mixer");
}

bool isSoundAsset(const Json& declared) {
    if (declared.kind != Json::Kind::Object) return assets::isSoundPath(declared.text);
    return child(declared, "mediaKind").text == "audio";
}

std::string soundPath(const Game& game, assets::Shelf& shelf, std::string_view asset) {
    const Json* declared = assetsOf(game).find(asset);
    if (!declared || declared->kind != Json::Kind::Object) {
        const std::string path(declared ? declared->text : asset);
        return resolvePath({}, path).value_or(path);
    }
    // NodeTool keeps an asset under its id, and does not say in which format.
    const auto pathWith = [&](const char* ending) {
        return format("assets/{}.{}", child(*declared, "assetId").text, ending);
    };
    for (const char* ending : {"ogg", "mp3"})
        if (shelf.read(pathWith(ending))) return pathWith(ending);
    return pathWith("wav");
}

Status checkName(const Game& game, SoundName kind, std::string_view name) {
    if (kind == SoundName::Asset) return checkAssetName(game, name);
    static constexpr std::array<std::string_view, 5> kBuses{"master", "music", "sfx", "voice", "ui"};
    const bool isBus = kind == SoundName::Bus;
    const std::span<const std::string_view> builtIn =
        isBus ? std::span<const std::string_view>(kBuses) : std::span(&kBaseMix, 1);
    const std::string_view key = isBus ? "buses" : "snapshots";
    if (std::ranges::contains(builtIn, name) || child(mixerOf(game), key).find(name)) return {};
    std::vector<std::string_view> known = keysOf(child(mixerOf(game), key));
    known.append_range(builtIn);
    return unknown(isBus ? "bus" : "snapshot", name, known, format("add it to the game's 'audio.mixer.{}'", key));
}

Status GameSounds::check(SoundName kind, std::string_view name) {
    RONDO_TRY(checkName(*game_, kind, name));
    // What is declared was looked at as the game loaded, so a replay needs no file for it.
    if (kind != SoundName::Asset || assetsOf(*game_).find(name)) return {};
    return secondsOf(name).transform([](double) {});
}

Result<double> GameSounds::secondsOf(std::string_view asset) {
    RONDO_TRY(checkAssetName(*game_, asset));
    const std::string path = soundPath(*game_, shelf_, asset);
    const Result<std::uint64_t> length = shelf_.measure(path, assets::soundMicroseconds);
    if (length) return static_cast<double>(*length) / 1e6;
    const Error& error = length.error();
    return fail(error.code, format("cannot load {}: {}", quote(path), error.message), {}, error.hint);
}

void GameSounds::finishTick(TickContext& context, const behaviors::Behaviors* behaviors) const {
    advanceSounds(context, context.world.dt());
    for (const Json& transition : child(mixerOf(*game_), "transitions").items)
        if (hasHappened(child(transition, "on"), context.world, behaviors)) followTransition(context.world, transition);
}

} // namespace rondo::sim
