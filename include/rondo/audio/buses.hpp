// Groups of sounds that are turned up and down together. Every bus feeds another, and in the end "master".
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rondo::audio {

/// A number on its way to another, in a straight line.
class Ramp {
public:
    Ramp() = default;
    explicit Ramp(float value) : value_(value), target_(value) {}

    void moveTo(float target, double seconds);
    void advance(double seconds);
    [[nodiscard]] float value() const { return value_; }
    [[nodiscard]] float target() const { return target_; }

private:
    float value_ = 1, target_ = 1;
    double left_ = 0;
};

struct BusSettings {
    static constexpr float kOpen = 20'000;

    float volume = 1;
    float lowpassHz = kOpen;
    float reverb = 0; ///< The share that also goes to the reverb.
};

/// Lowers `bus` while anything plays on `when`, or on a bus that feeds it.
struct Ducking {
    std::string bus, when;
    float gain = 0.35F;
    float attack = 0.1F, release = 0.5F; ///< In seconds.
};

/// At first there are "master", and under it "music", "sfx", "voice" and "ui".
/// A change to a bus that is not there does nothing.
class Buses {
public:
    using Index = std::size_t;

    Buses();

    /// Adds a bus, or moves one. It stays where it is if `parent` is unknown or feeds it.
    void add(std::string_view name, std::string_view parent = "master");
    void setDucking(std::vector<Ducking> rules);

    // A bus's gain is the product of what these three set.

    /// The author's mix.
    void set(std::string_view name, const BusSettings& settings, double seconds = 0);
    /// A fader, such as a menu's.
    void setLevel(std::string_view name, float level, double seconds = 0);
    /// Lowers it quickly, and lets it back up after `seconds`.
    void duck(std::string_view name, float level, double seconds);
    void endDucks();

    [[nodiscard]] std::vector<std::string_view> names() const;

    // For the mixer

    /// That of "sfx" if the name is unknown.
    [[nodiscard]] Index find(std::string_view name) const;
    /// What a sound on the bus gets, from it and from those that it feeds.
    [[nodiscard]] BusSettings effectOn(Index index) const;
    /// Counts for the next `advance`.
    void notePlaying(Index index);
    void advance(double seconds);

private:
    struct Bus {
        std::string name;
        Index parent = 0;
        Ramp volume, level, ducked, duckedByRule;
        Ramp octavesCut{0}, reverb{0};
        double duckLeft = 0;
        float ruleRelease = 0;
        bool playing = false;
    };

    [[nodiscard]] Bus* named(std::string_view name);
    void followRules(Bus& bus);

    std::vector<Bus> buses_;
    std::vector<Ducking> rules_;
};

} // namespace rondo::audio
