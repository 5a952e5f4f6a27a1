// The texts that systems keep between games. They are state, and a copy of one slot of the player's saves: the slot
// arrives as input, and a tick that changes them saves it.
#pragma once

#include <rondo/core/state.hpp>
#include <rondo/world/input.hpp>
#include <rondo/world/outbox.hpp>

#include <map>

namespace rondo::drift {

class Store {
public:
    /// As JSON. It is what a slot holds.
    static constexpr std::size_t kMostBytes = 16 << 10;

    /// The variants of `SaveStatus`.
    enum class Standing : std::uint8_t { Idle, Pending, Saving, Failed };

    static void requestLoad(Outbox& outbox);
    void beginTick(const InputFrame& input);
    void endTick(Outbox& outbox);

    /// Valid until the next change.
    [[nodiscard]] std::optional<std::string_view> read(std::string_view key) const;
    Status write(std::string_view key, std::string_view value);
    void remove(std::string_view key);

    [[nodiscard]] std::uint32_t pendingChanges() const { return counters_.unsent + counters_.underway; }
    [[nodiscard]] Standing standing(SaveProgress progress) const;

    void save(SnapshotWriter& out) const;
    void restore(SnapshotReader& in);
    void describe(Visitor& visitor) const;

private:
    void takeIn(const LoadedData& slot);
    /// False, and nothing changes, if it does not fit.
    bool put(std::string_view key, std::string_view value);
    void describeValues(Visitor& visitor) const;

    std::map<std::string, std::string, std::less<>> values_;
    struct Counters {
        std::size_t bytes = 1; ///< The JSON's opening brace, and each member with the character that follows it.
        std::uint32_t unsent = 0, underway = 0; ///< Changes.
        bool hasLoaded = false;
    } counters_;
};

} // namespace rondo::drift
