#include "input_coding.hpp"

#include <rondo/core/json.hpp>
#include <rondo/sim/saved_game.hpp>
#include <rondo/world/input_names.hpp>

#include <tuple>
#include <utility>

namespace rondo::sim {
namespace {

constexpr std::size_t kParts = std::to_underlying(InputPart::Count);
/// A tick begins with a bit for each part that follows. With this bit, the others count ticks that have none, less one.
constexpr std::uint8_t kQuiet = 0x80;
constexpr std::uint32_t kMostQuietTicks = 128;

constexpr std::size_t kMostItems = 4096, kMostNames = 65'536, kMostNameBytes = 256;
constexpr double kMostMagnitude = 1e12;
constexpr std::string_view kTooManyNames = "there are too many different names";

bool lasts(std::size_t part) {
    return part >= std::to_underlying(InputPart::Pressed);
}

class NamingEncoder : public Encoder {
public:
    NamingEncoder(std::string& out, InputEncoder::Names& names) : Encoder(out), names_(names) {}

    /// Its number in order of first use; that first time, its text too.
    void name(const std::string& value) {
        const auto [entry, isNew] = names_.try_emplace(value, names_.size());
        whole(entry->second);
        if (isNew && require(names_.size() <= kMostNames, kTooManyNames)) text(value, kMostNameBytes);
    }

private:
    InputEncoder::Names& names_;
};

/// Its kind in the low four bits, then a bit for each member that is not zero.
std::uint32_t shapeOf(const InputEvent& event) {
    const auto isSet = [](double value) { return std::bit_cast<std::uint64_t>(value) != 0; };
    std::uint32_t shape = std::to_underlying(event.kind);
    for (int bit = 4; const bool present : {!event.code.empty(), isSet(event.x), isSet(event.y), isSet(event.value),
                                            event.index != 0, event.pad != 0})
        shape |= std::uint32_t{present} << bit++;
    return shape;
}

void codeEvent(auto& coder, auto& event) {
    std::uint32_t shape = shapeOf(event);
    coder.whole(shape, 0x3ff);
    if (!coder.require((shape & 0xf) < kInputKindNames.size(), "an input event is of no known kind")) return;
    if constexpr (std::is_same_v<decltype(event), InputEvent&>) event.kind = static_cast<InputEvent::Kind>(shape & 0xf);
    if (shape & 0x10) coder.name(event.code);
    if (shape & 0x20) coder.number(event.x, kMostMagnitude);
    if (shape & 0x40) coder.number(event.y, kMostMagnitude);
    if (shape & 0x80) coder.number(event.value, kMostMagnitude);
    if (shape & 0x100) coder.whole(event.index, UINT8_MAX);
    if (shape & 0x200) coder.whole(event.pad, 7);
}

void codeLoaded(auto& coder, auto& loaded) {
    coder.text(loaded.scope);
    coder.text(loaded.slot);
    coder.text(loaded.data, SavedGame::kMaxFileSize);
    coder.require(loaded.data.empty() || parseJson(loaded.data).has_value(), "loaded data is not JSON");
}

void codePart(auto& coder, auto& frame, std::size_t part) {
    const auto each = [&](auto& list, const auto& codeItem) {
        coder.length(list, kMostItems);
        for (auto& item : list) codeItem(item);
    };
    const auto name = [&](auto& item) { coder.name(item); };
    switch (static_cast<InputPart>(part)) {
    case InputPart::Events: return each(frame.events, [&](auto& event) { codeEvent(coder, event); });
    case InputPart::JustPressed: return each(frame.justPressed, name);
    case InputPart::Loaded: return each(frame.loaded, [&](auto& loaded) { codeLoaded(coder, loaded); });
    case InputPart::Pressed: return each(frame.pressed, name);
    case InputPart::Axes:
        return each(frame.axes, [&](auto& axis) {
            coder.name(axis.name);
            coder.number(axis.value, 1);
        });
    case InputPart::Look: coder.number(frame.lookX, kMostMagnitude); return coder.number(frame.lookY, kMostMagnitude);
    case InputPart::Saves: return coder.whole(frame.saves, std::to_underlying(SaveProgress::Failed));
    case InputPart::Count: std::unreachable();
    }
}

} // namespace

decltype(InputEncoder::lasting_) InputEncoder::unchanged() {
    // A new member of either needs a place in the file: this stops compiling until it has been given one.
    const InputFrame empty;
    [[maybe_unused]] const auto& [events, pressed, justPressed, axes, lookX, lookY, loaded, saves, edits, absent,
                                  others] = empty;
    [[maybe_unused]] const auto [kind, code, x, y, value, index, pad] = InputEvent{};

    decltype(lasting_) parts;
    Names none;
    for (std::size_t part = 0; part < kParts; part++) {
        NamingEncoder encoder(parts[part], none);
        codePart(encoder, empty, part);
    }
    return parts;
}

std::string_view InputEncoder::add(const InputFrame& frame) {
    const std::size_t start = bytes_.size();
    std::uint8_t given = 0;
    bytes_ += '\0';
    for (std::size_t part = 0; part < kParts; part++) {
        part_.clear();
        NamingEncoder encoder(part_, names_);
        codePart(encoder, frame, part);
        if (!encoder.ok()) {
            bytes_.resize(start);
            return encoder.problem();
        }
        if (part_ == lasting_[part]) continue; // bytes, unlike numbers, tell 0 from -0
        given |= 1U << part;
        bytes_ += part_;
        if (lasts(part)) lasting_[part] = part_;
    }

    if (given != 0) {
        bytes_[start] = static_cast<char>(given);
        quietTicks_ = 0;
        return {};
    }
    if (quietTicks_ == kMostQuietTicks) quietTicks_ = 0;
    if (quietTicks_ > 0) bytes_.pop_back();
    bytes_.back() = static_cast<char>(kQuiet | quietTicks_++);
    return {};
}

void InputEncoder::moveTo(std::string& out) {
    out += bytes_;
    bytes_.clear();
    quietTicks_ = 0;
}

void InputEncoder::goBack(std::size_t nameCount, const InputFrame& last) {
    std::erase_if(names_, [&](const auto& name) { return name.second >= nameCount; });
    // What lasts depends on the latest frame alone.
    std::ignore = add(last);
    bytes_.clear();
    quietTicks_ = 0;
}

void InputDecoder::next() {
    frame_.events.clear();
    frame_.justPressed.clear();
    frame_.loaded.clear();
    if (quietTicks_ > 0) return void(quietTicks_--);

    std::uint8_t given = 0;
    fixed(given);
    if (given & kQuiet) return void(quietTicks_ = given - kQuiet);
    for (std::size_t part = 0; part < kParts; part++)
        if (given & (1U << part)) codePart(*this, frame_, part);
}

void InputDecoder::name(std::string& value) {
    std::size_t index = 0;
    whole(index, names_.size());
    if (index == names_.size() && require(index < kMostNames, kTooManyNames))
        text(names_.emplace_back(), kMostNameBytes);
    if (ok()) value = names_[index];
}

} // namespace rondo::sim
