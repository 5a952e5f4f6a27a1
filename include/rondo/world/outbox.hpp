// The only way out of the simulation. Effects wait here until whoever runs the game collects them.
#pragma once

#include <rondo/core/error.hpp>

#include <array>
#include <span>

namespace rondo {

enum class LogLevel : std::uint8_t { Log, Warning, Error };

/// A use of the player's saves. What a load finds comes back in a later `InputFrame`.
struct StorageRequest {
    enum class Action : std::uint8_t { Save, Load };

    Action action = Action::Save;
    std::string scope, slot;
    std::string data;          ///< To save: a JSON object.
    bool withSnapshot = false; ///< Whether to keep the state after this tick beside the data.

    bool operator==(const StorageRequest&) const = default;
};

/// Something to be seen or heard once, such as a burst of particles.
struct Cue {
    std::string kind;
    std::string details; ///< A JSON object.
    /// In its place, for the kinds that come by the hundred and so must not allocate. See <rondo/world/effects.hpp>.
    std::uint64_t subject = 0;
    std::array<double, 9> numbers{};

    bool operator==(const Cue&) const = default;
};

/// A line that a rule asks to have drawn until the next tick.
struct DebugLine {
    std::array<double, 3> from{}, to{};
    std::uint32_t color = 0xffffffff; ///< sRGB, as `0xRRGGBBAA`.

    bool operator==(const DebugLine&) const = default;
};

class Outbox {
public:
    /// Past either limit, a tick's further lines are counted and dropped.
    static constexpr std::size_t kMostLines = 100'000, kMostBytes = 16 << 20;
    /// Further ones in a tick are dropped.
    static constexpr std::size_t kMostDebugLines = 65'536;

    struct Line {
        LogLevel level;
        std::string_view text;
    };

    void log(LogLevel level, std::string_view text);
    /// A warning, or an error that the game kept going after.
    void report(Error error);
    void request(StorageRequest request);
    void cue(Cue cue);
    void draw(const DebugLine& line);

    [[nodiscard]] std::size_t lineCount() const { return lines_.size(); }
    [[nodiscard]] Line line(std::size_t index) const;
    [[nodiscard]] std::size_t droppedLines() const { return dropped_; }
    [[nodiscard]] std::span<const Error> reports() const { return reports_; }
    [[nodiscard]] std::span<const StorageRequest> requests() const { return requests_; }
    [[nodiscard]] std::span<const Cue> cues() const { return cues_; }
    [[nodiscard]] std::span<const DebugLine> debugLines() const { return debugLines_; }

    void clear();
    /// A tick that is undone keeps its lines and reports, and nothing else.
    void dropUndone();
    /// A tick that runs again has already had its effects.
    void setMuted(bool muted) { muted_ = muted; }
    [[nodiscard]] bool muted() const { return muted_; }

private:
    struct Record {
        LogLevel level;
        std::size_t offset, size;
    };

    std::string text_;
    std::vector<Record> lines_;
    std::vector<Error> reports_;
    std::vector<StorageRequest> requests_;
    std::vector<Cue> cues_;
    std::vector<DebugLine> debugLines_;
    std::size_t dropped_ = 0;
    bool muted_ = false;
};

} // namespace rondo
