#include "input_log.hpp"

#include <rondo/sim/coding.hpp>

#include <algorithm>

namespace rondo::sim {
namespace {

constexpr std::size_t kPageBytes = sizeof(Page::bytes), kBytesPerMark = 2048;

// Backwards, the bits of a round number make a small one. All are kept, since a script can tell 0 from -0.

void codeNumber(Encoder& out, double value) {
    out.whole(std::byteswap(std::bit_cast<std::uint64_t>(value)));
}

void codeNumber(Decoder& in, double& value) {
    std::uint64_t bits = 0;
    in.whole(bits);
    value = std::bit_cast<double>(std::byteswap(bits));
}

void codePointer(Encoder& out, const std::optional<ViewPoint>& pointer) {
    out.whole(pointer.has_value());
}

void codePointer(Decoder& in, std::optional<ViewPoint>& pointer) {
    bool present = false;
    in.whole(present);
    if (present) pointer.emplace();
}

void codeEvent(auto& coder, auto& event) {
    auto& [kind, code, x, y, value, index, pad] = event;
    coder.whole(kind);
    coder.text(code);
    for (auto* number : {&x, &y, &value}) codeNumber(coder, *number);
    coder.whole(index);
    coder.whole(pad);
}

template <class Frame>
void codeFrame(auto& coder, Frame& frame) {
    const auto each = [&](auto& list, const auto& codeItem) {
        coder.length(list, SIZE_MAX);
        for (auto& item : list) codeItem(item);
    };
    // A new member stops this compiling, until it has been given a place.
    auto& [events, pressed, justPressed, axes, lookX, lookY, loaded, saves, edits, absent, pointer, labels, others] =
        frame;
    each(events, [&](auto& event) { codeEvent(coder, event); });
    for (auto* texts : {&pressed, &justPressed, &edits}) each(*texts, [&](auto& text) { coder.text(text); });
    each(axes, [&](auto& axis) {
        coder.text(axis.name);
        codeNumber(coder, axis.value);
    });
    for (auto* look : {&lookX, &lookY}) codeNumber(coder, *look);
    each(loaded, [&](auto& found) {
        for (auto* text : {&found.scope, &found.slot, &found.data}) coder.text(*text);
    });
    coder.whole(saves);
    coder.whole(absent);
    codePointer(coder, pointer);
    if (pointer)
        for (auto* coordinate : {&pointer->x, &pointer->y}) codeNumber(coder, *coordinate);
    each(labels, [&](auto& label) {
        for (auto* text : {&label.name, &label.label}) coder.text(*text);
    });
    each(others, [&](Frame& other) { codeFrame(coder, other); });
}

void encode(const InputFrame& frame, std::string& bytes) {
    bytes.clear();
    Encoder out(bytes);
    codeFrame(out, frame);
}

} // namespace

InputLog::InputLog(PagePool& pool) : pool_(pool) {
    encode({}, last_);
}

void InputLog::put(std::uint64_t tick, const InputFrame& frame) {
    cutFrom(tick);
    encode(frame, scratch_);
    if (scratch_ == last_) return;
    last_ = scratch_;

    const Entry entry{{tick, last_.size()}, size_ + sizeof(Head)};
    if (marks_.empty() || entry.start - marks_.back().start >= kBytesPerMark) marks_.push_back(entry);
    append(std::as_bytes(std::span(&entry.head, 1)));
    append(std::as_bytes(std::span(last_)));
    nextTick_ = tick + 1;
}

InputFrame InputLog::at(std::uint64_t tick) const {
    InputFrame frame;
    if (const std::optional<Entry> entry = find(tick)) {
        std::string bytes;
        readFrame(*entry, bytes);
        Decoder in(bytes);
        codeFrame(in, frame);
    }
    return frame;
}

std::optional<InputLog::Entry> InputLog::find(std::uint64_t tick) const {
    const auto after = std::ranges::upper_bound(marks_, tick, {}, [](const Entry& mark) { return mark.head.tick; });
    if (after == marks_.begin()) return std::nullopt;
    Entry found = *std::prev(after);
    while (found.end() < size_) {
        Entry next{.start = found.end() + sizeof(Head)};
        read(found.end(), std::as_writable_bytes(std::span(&next.head, 1)));
        if (next.head.tick > tick) break;
        found = next;
    }
    return found;
}

void InputLog::cutFrom(std::uint64_t tick) {
    if (tick >= nextTick_) return;
    const std::optional<Entry> kept = tick > 0 ? find(tick - 1) : std::nullopt;
    kept ? readFrame(*kept, last_) : encode({}, last_);
    size_ = kept ? kept->end() : 0;
    nextTick_ = kept ? kept->head.tick + 1 : 0;
    while (!marks_.empty() && marks_.back().head.tick >= tick) marks_.pop_back();
    for (; pages_.size() * kPageBytes >= size_ + kPageBytes; pages_.pop_back()) pool_.release(pages_.back());
}

void InputLog::append(std::span<const std::byte> data) {
    while (!data.empty()) {
        if (size_ == pages_.size() * kPageBytes) pages_.push_back(pool_.take());
        const std::span<std::byte> room = std::span(pages_.back()->bytes).subspan(size_ % kPageBytes);
        const std::size_t size = std::min(data.size(), room.size());
        std::ranges::copy(data.first(size), room.begin());
        size_ += size;
        data = data.subspan(size);
    }
}

void InputLog::read(std::size_t offset, std::span<std::byte> data) const {
    while (!data.empty()) {
        const std::span<std::byte> rest = std::span(pages_[offset / kPageBytes]->bytes).subspan(offset % kPageBytes);
        const std::size_t size = std::min(data.size(), rest.size());
        std::ranges::copy(rest.first(size), data.begin());
        offset += size;
        data = data.subspan(size);
    }
}

void InputLog::readFrame(const Entry& entry, std::string& bytes) const {
    bytes.resize(entry.head.size);
    read(entry.start, std::as_writable_bytes(std::span(bytes)));
}

} // namespace rondo::sim
