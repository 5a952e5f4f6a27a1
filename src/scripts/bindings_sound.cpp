// What js/sound/ needs. It has checked the numbers.
#include "bindings.hpp"
#include "director.hpp"

#include <rondo/core/text.hpp>
#include <rondo/world/sound_slots.hpp>

namespace rondo::scripts {
namespace {

constexpr std::uint64_t kSoundWork = 200, kWakeWork = 10;

TickContext& tickOf(const Call& call) {
    return call.bridge.director().context();
}

double number(const Call& call, std::size_t index) {
    return asNumber(call[index]).value_or(0);
}

float single(const Call& call, std::size_t index) {
    return static_cast<float>(number(call, index));
}

/// A script can catch what goes wrong here.
JSValue refuse(const Call& call, const Error& error) {
    return throwError(call.context, ErrorKind::Plain,
                      error.hint.empty() ? error.message : format("{}; {}", error.message, error.hint));
}

JSValue finish(const Call& call, const Status& status) {
    return status ? JS_UNDEFINED : refuse(call, status.error());
}

/// For a function whose first argument is a name.
template <JSValue Body(const Call&, std::string_view)>
JSValue onName(const Call& call) {
    const js::Text name(call.context, call[0]);
    return call.accept(name, "a name") && call.charge(kSoundWork) ? Body(call, name.view()) : JS_EXCEPTION;
}

/// For one whose first are an entity, and a slot's name or null. It costs more the more there is to read.
template <JSValue Body(const Call&, Entity, std::optional<std::string_view>)>
JSValue onSlot(const Call& call) {
    const EntityData* data = call.entity(call[0]);
    if (!data) return JS_EXCEPTION;
    const Entity entity = data->entity;
    const js::Text slot(call.context, call[1]);
    const auto sound = call.world().read<SoundComponent>(entity).value_or(SoundComponent{});
    const std::size_t size = call.world().texts()[sound.slots].size() + call.world().texts()[sound.voices].size();
    if (!call.accept(slot, "a slot's name") || !call.charge(kSoundWork + size / 2)) return JS_EXCEPTION;
    return Body(call, entity, JS_IsNull(call[1]) ? std::nullopt : std::optional(slot.view()));
}

JSValue soundIds(const Call& call) {
    return newNumbers(call.context, std::array<double, 3>{std::to_underlying(SoundComponent::kId),
                                                          std::to_underlying(AudioListener::kId),
                                                          std::to_underlying(MusicTrack::kId)});
}

JSValue checkName(const Call& call, std::string_view name) {
    return finish(call, checkSoundName(tickOf(call), call.flag(1) ? SoundName::Bus : SoundName::Asset, name));
}

/// A string says why it cannot be played.
JSValue soundSeconds(const Call& call, std::string_view asset) {
    SoundCatalog* catalog = tickOf(call).sounds;
    const Result<double> seconds =
        catalog ? catalog->secondsOf(asset) : fail("file.missing", "this game has no sounds");
    if (seconds) return JS_NewFloat64(call.context, *seconds);
    return js::newString(call.context, format("{} [{}]", seconds.error().message, seconds.error().code));
}

/// (asset, bus, volume, pitch, pan, player, and perhaps x, y, z, the model, refDistance, maxDistance, rollOffFactor)
JSValue playOnce(const Call& call, std::string_view asset) {
    const js::Text bus(call.context, call[1]);
    if (!call.accept(bus, "a bus's name")) return JS_EXCEPTION;
    SoundEffect effect{asset, bus.view(), number(call, 2), number(call, 3), number(call, 4)};
    if (call.place(5) != UINT32_MAX) effect.player = call.place(5);
    if (asNumber(call[6])) {
        effect.position = {number(call, 6), number(call, 7), number(call, 8)};
        effect.falloff = {static_cast<DistanceModel>(call.place(9) % kDistanceModelNames.size()), single(call, 10),
                          single(call, 11), single(call, 12)};
    }
    return finish(call, playSound(tickOf(call), effect));
}

/// (asset, volume, loop, loopStart, loopEnd, fadeIn, crossFade)
JSValue changeMusic(const Call& call, std::string_view asset) {
    return finish(call, playMusic(tickOf(call), asset,
                                  {.volume = single(call, 1),
                                   .loop = call.flag(2),
                                   .loopStart = number(call, 3),
                                   .loopEnd = number(call, 4),
                                   .fadeIn = single(call, 5),
                                   .crossFade = single(call, 6)}));
}

/// (bus, level, seconds)
template <Status Change(TickContext&, std::string_view, double, double)>
JSValue changeBus(const Call& call, std::string_view bus) {
    return finish(call, Change(tickOf(call), bus, number(call, 1), number(call, 2)));
}

JSValue busLevel(const Call& call, std::string_view bus) {
    const Status known = checkSoundName(tickOf(call), SoundName::Bus, bus);
    return known ? JS_NewFloat64(call.context, fadeOf(call.world(), bus).to) : refuse(call, known.error());
}

JSValue changeMix(const Call& call, std::string_view snapshot) {
    return finish(call, recallMix(tickOf(call), snapshot, number(call, 1)));
}

/// Gives whether the component is switched on, on an active entity.
JSValue wake(const Call& call) {
    const EntityData* data = call.entity(call[0]);
    if (!data || !call.charge(kWakeWork)) return JS_EXCEPTION;
    return JS_NewBool(call.context, wakeSound(tickOf(call), data->entity).value_or(SoundComponent{}).awake);
}

JSValue startSlot(const Call& call, Entity entity, std::optional<std::string_view> slot) {
    const Result<std::uint32_t> id = playSlot(tickOf(call), entity, slot.value_or(""));
    return id ? JS_NewUint32(call.context, *id) : refuse(call, id.error());
}

/// (entity, slot, id, a `VoiceOrder`)
JSValue steer(const Call& call, Entity entity, std::optional<std::string_view> slot) {
    steerVoices(tickOf(call), entity, static_cast<VoiceOrder>(call.place(3)), {slot, call.place(2)});
    return JS_UNDEFINED;
}

/// (entity, slot, id, volume, pitch, loop, seconds): the last four may be undefined.
JSValue change(const Call& call, Entity entity, std::optional<std::string_view> slot) {
    const auto loop = JS_IsBool(call[5]) ? std::optional(call.flag(5)) : std::nullopt;
    changeVoices(call.world(), entity, {slot, call.place(2)},
                 {asNumber(call[3]), asNumber(call[4]), loop, asNumber(call[6])});
    return JS_UNDEFINED;
}

} // namespace

void addSoundBindings(Bindings& bindings) {
    bindings.function<soundIds>("soundIds");
    bindings.function<onName<checkName>>("checkSoundName");
    bindings.function<onName<soundSeconds>>("soundSeconds");
    bindings.function<onName<playOnce>>("playSound");
    bindings.function<onName<changeMusic>>("playMusic");
    bindings.function<onName<changeBus<fadeBus>>>("fadeBus");
    bindings.function<onName<changeBus<duckBus>>>("duckBus");
    bindings.function<onName<busLevel>>("busLevel");
    bindings.function<onName<changeMix>>("recallMix");
    bindings.function<wake>("wakeSound");
    bindings.function<onSlot<startSlot>>("playSlot");
    bindings.function<onSlot<steer>>("steerVoices");
    bindings.function<onSlot<change>>("changeVoices");
}

} // namespace rondo::scripts
