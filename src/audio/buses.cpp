#include "bounds.hpp"

#include <rondo/audio/buses.hpp>

#include <cmath>

namespace rondo::audio {
namespace {

constexpr Buses::Index kMaster = 0, kEffects = 2;
constexpr double kDuckAttack = 0.05, kDuckRelease = 0.3;

} // namespace

void Ramp::moveTo(float target, double seconds) {
    target_ = target;
    left_ = within(seconds, 0.0, 1e9);
    advance(0);
}

void Ramp::advance(double seconds) {
    value_ = seconds < left_ ? std::lerp(value_, target_, static_cast<float>(seconds / left_)) : target_;
    left_ = std::max(0.0, left_ - seconds);
}

Buses::Buses() {
    for (const char* name : {"master", "music", "sfx", "voice", "ui"}) buses_.push_back({name});
}

Buses::Bus* Buses::named(std::string_view name) {
    const auto found = std::ranges::find(buses_, name, &Bus::name);
    return found == buses_.end() ? nullptr : &*found;
}

Buses::Index Buses::find(std::string_view name) const {
    const auto found = std::ranges::find(buses_, name, &Bus::name);
    return found == buses_.end() ? kEffects : found - buses_.begin();
}

std::vector<std::string_view> Buses::names() const {
    std::vector<std::string_view> all(buses_.size());
    std::ranges::transform(buses_, all.begin(), &Bus::name);
    return all;
}

void Buses::add(std::string_view name, std::string_view parent) {
    if (!named(name)) buses_.push_back({std::string(name)});
    const Index moved = find(name);
    if (moved == kMaster || !named(parent)) return;
    for (Index above = find(parent); above != kMaster; above = buses_[above].parent)
        if (above == moved) return;
    buses_[moved].parent = find(parent);
}

void Buses::setDucking(std::vector<Ducking> rules) {
    rules_ = std::move(rules);
}

void Buses::set(std::string_view name, const BusSettings& settings, double seconds) {
    Bus* bus = named(name);
    if (!bus) return;
    bus->volume.moveTo(within(settings.volume, 0.0F, kMostGain), seconds);
    bus->octavesCut.moveTo(std::log2(BusSettings::kOpen / within(settings.lowpassHz, 20.0F, BusSettings::kOpen)),
                           seconds);
    bus->reverb.moveTo(within(settings.reverb, 0.0F, 1.0F), seconds);
}

void Buses::setLevel(std::string_view name, float level, double seconds) {
    if (Bus* bus = named(name)) bus->level.moveTo(within(level, 0.0F, kMostGain), seconds);
}

void Buses::duck(std::string_view name, float level, double seconds) {
    Bus* bus = named(name);
    if (!bus) return;
    // Of two that overlap, the deeper and the longer count.
    bus->ducked.moveTo(std::min(bus->ducked.target(), within(level, 0.0F, 1.0F)), kDuckAttack);
    bus->duckLeft = std::max(bus->duckLeft, within(seconds, kDuckAttack, 1e9));
}

void Buses::endDucks() {
    for (Bus& bus : buses_) bus.duckLeft = 0, bus.ducked = Ramp();
}

BusSettings Buses::effectOn(Index index) const {
    BusSettings effect;
    float octavesCut = 0;
    for (;; index = buses_[index].parent) {
        const Bus& bus = buses_[index];
        effect.volume *= bus.volume.value() * bus.level.value() * bus.ducked.value() * bus.duckedByRule.value();
        effect.reverb = std::max(effect.reverb, bus.reverb.value());
        octavesCut = std::max(octavesCut, bus.octavesCut.value());
        if (index == kMaster) break;
    }
    effect.lowpassHz /= std::exp2(octavesCut);
    return effect;
}

void Buses::notePlaying(Index index) {
    for (; !buses_[index].playing; index = buses_[index].parent) buses_[index].playing = true;
}

void Buses::followRules(Bus& bus) {
    const Ducking* deepest = nullptr;
    for (const Ducking& rule : rules_) {
        const Bus* cause = rule.bus == bus.name ? named(rule.when) : nullptr;
        if (cause && cause->playing && (!deepest || rule.gain < deepest->gain)) deepest = &rule;
    }
    const float gain = deepest ? within(deepest->gain, 0.0F, 1.0F) : 1, target = bus.duckedByRule.target();
    if (gain == target) return;
    bus.duckedByRule.moveTo(gain, deepest && gain < target ? deepest->attack : bus.ruleRelease);
    if (deepest) bus.ruleRelease = deepest->release;
}

void Buses::advance(double seconds) {
    for (Bus& bus : buses_) {
        followRules(bus);
        if (bus.duckLeft > 0) {
            bus.duckLeft -= seconds;
            if (bus.duckLeft <= 0) bus.ducked.moveTo(1, kDuckRelease);
        }
        for (Ramp* ramp : {&bus.volume, &bus.level, &bus.ducked, &bus.duckedByRule, &bus.octavesCut, &bus.reverb})
            ramp->advance(seconds);
    }
    for (Bus& bus : buses_) bus.playing = false;
}

} // namespace rondo::audio
