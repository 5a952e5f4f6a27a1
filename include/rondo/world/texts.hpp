// Interned strings, so that a text field is four bytes of plain data.
#pragma once

#include <rondo/core/state.hpp>

namespace rondo {

/// Equal texts have equal ids, and zero is the empty text. The number itself must never affect a game.
enum class TextId : std::uint32_t { Empty };

/// Holds ids from tick to tick outside the world's fields and events.
class TextHolder {
public:
    /// Calls `TextPool::mark` for each.
    virtual void markTexts() = 0;

protected:
    ~TextHolder() = default;
};

class TextPool {
public:
    TextPool();

    /// The id lasts until the end of the tick, and after that for as long as a field or an event holds it.
    [[nodiscard]] TextId intern(std::string_view text);
    /// The id lasts for ever: for the literals of a program.
    [[nodiscard]] TextId pin(std::string_view text);
    /// In the order in which they were pinned. A restore unpins those since the snapshot.
    [[nodiscard]] std::span<const TextId> pinned() const { return pinned_; }
    /// The id of a text that is already here, else `TextId::Empty`.
    [[nodiscard]] TextId find(std::string_view text) const;

    /// Valid until the next `intern` or `pin`.
    [[nodiscard]] std::string_view operator[](TextId id) const {
        const Entry& entry = entries_[static_cast<std::size_t>(id)];
        return std::string_view(characters_).substr(entry.offset, entry.size);
    }
    /// Depends on the text alone.
    [[nodiscard]] std::uint64_t hashOf(TextId id) const { return entries_[static_cast<std::size_t>(id)].hash; }
    /// Bytes in use, texts that are no longer held included.
    [[nodiscard]] std::size_t weight() const { return characters_.size() + count_ * sizeof(Entry); }

    // The world collects unused texts between ticks: it marks the ones that it holds, then sweeps.
    [[nodiscard]] bool wantsSweep() const { return weight() > sweepAt_; }
    void mark(TextId id) { entries_[static_cast<std::size_t>(id)].marked = true; }
    void sweep();
    /// Each sweep asks the holder, until it is removed.
    void addHolder(TextHolder& holder) { holders_.push_back(&holder); }
    void removeHolder(TextHolder& holder) { std::erase(holders_, &holder); }

    void save(SnapshotWriter& out) const;
    void restore(SnapshotReader& in);

private:
    struct Entry {
        std::uint64_t hash = 0;
        std::size_t offset = 0;
        std::uint32_t size = 0; ///< Zero in a free entry.
        bool pinned = false, marked = false;
    };

    /// Where `text` is in `buckets_`, or the empty place where it would go.
    [[nodiscard]] std::size_t probe(std::string_view text, std::uint64_t hash) const;
    void reindex(std::size_t bucketCount);

    std::string characters_;
    std::vector<Entry> entries_;
    std::vector<TextId> free_, pinned_;
    std::vector<TextId> buckets_;
    std::size_t count_ = 0;
    std::size_t sweepAt_;
    std::vector<TextHolder*> holders_;
    std::string spare_; ///< What `sweep` copies into.
};

} // namespace rondo
