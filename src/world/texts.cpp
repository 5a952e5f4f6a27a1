#include <rondo/world/texts.hpp>

#include <algorithm>
#include <utility>

namespace rondo {
namespace {

constexpr std::size_t kFirstSweep = 16 << 10;

} // namespace

TextPool::TextPool() : entries_(1), buckets_(16), sweepAt_(kFirstSweep) {}

std::size_t TextPool::probe(std::string_view text, std::uint64_t hash) const {
    const std::size_t mask = buckets_.size() - 1;
    std::size_t bucket = hash & mask;
    while (buckets_[bucket] != TextId::Empty && (hashOf(buckets_[bucket]) != hash || (*this)[buckets_[bucket]] != text))
        bucket = (bucket + 1) & mask;
    return bucket;
}

TextId TextPool::find(std::string_view text) const {
    return buckets_[probe(text, hashText(text))];
}

TextId TextPool::intern(std::string_view text) {
    if (text.empty()) return TextId::Empty;
    const std::uint64_t hash = hashText(text);
    const std::size_t bucket = probe(text, hash);
    if (buckets_[bucket] != TextId::Empty) return buckets_[bucket];

    if (free_.empty()) {
        free_.push_back(static_cast<TextId>(entries_.size()));
        entries_.emplace_back();
    }
    const TextId id = buckets_[bucket] = free_.back();
    free_.pop_back();
    entries_[static_cast<std::size_t>(id)] = {hash, characters_.size(), static_cast<std::uint32_t>(text.size())};
    characters_ += text;
    if (++count_ * 2 > buckets_.size()) reindex(buckets_.size() * 2);
    return id;
}

TextId TextPool::pin(std::string_view text) {
    const TextId id = intern(text);
    if (!std::exchange(entries_[static_cast<std::size_t>(id)].pinned, true)) pinned_.push_back(id);
    return id;
}

void TextPool::reindex(std::size_t bucketCount) {
    buckets_.assign(bucketCount, TextId::Empty);
    for (std::size_t index = 1; index < entries_.size(); index++) {
        const auto id = static_cast<TextId>(index);
        if (entries_[index].size > 0) buckets_[probe((*this)[id], hashOf(id))] = id;
    }
}

void TextPool::sweep() {
    for (TextHolder* holder : holders_) holder->markTexts();
    spare_.clear();
    for (std::size_t index = 1; index < entries_.size(); index++) {
        Entry& entry = entries_[index];
        if (entry.marked || entry.pinned) {
            const std::size_t offset = spare_.size();
            spare_ += (*this)[static_cast<TextId>(index)];
            entry.offset = offset;
            entry.marked = false;
        } else if (entry.size > 0) {
            entry = {};
            free_.push_back(static_cast<TextId>(index));
            count_--;
        }
    }
    characters_ = spare_;
    reindex(buckets_.size());
    sweepAt_ = std::max(kFirstSweep, 2 * weight());
}

void TextPool::save(SnapshotWriter& out) const {
    out.list(characters_);
    out.list(entries_);
    out.list(free_);
    out.list(pinned_);
    out.list(buckets_);
    out.value(count_);
    out.value(sweepAt_);
}

void TextPool::restore(SnapshotReader& in) {
    in.list(characters_);
    in.list(entries_);
    in.list(free_);
    in.list(pinned_);
    in.list(buckets_);
    in.value(count_);
    in.value(sweepAt_);
}

} // namespace rondo
