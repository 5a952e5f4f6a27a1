#include "input_coding.hpp"

#include <rondo/core/json.hpp>
#include <rondo/sim/saved_game.hpp>
#include <rondo/world/input_names.hpp>

#include <tuple>
#include <utility>

namespace rondo::sim {
namespace {

constexpr std::size_t kParts = std::to_underlying(InputPart::Count);
/// A tick begins with a bit for each of the first player's first seven parts that follows. With this bit, the others
/// count ticks that have none, less one.
constexpr std::uint8_t kQuiet = 0x80;
/// Where that is not enough it begins with this, then has the count of players, and each one's bits and parts.
constexpr std::uint8_t kEveryone = 0;
constexpr std::uint32_t kMostQuietTicks = 128;

constexpr std::size_t kMostItems = 4096, kMostNames = 65'536, kMostNameBytes = 256, kMostEditBytes = 1 << 20;
constexpr double kMostMagnitude = 1e12;
constexpr std::string_view kTooManyNames = "there are too many different names";

bool lasts(std::size_t part) {
    return part >= std::to_underlying(InputPart::Pressed) && part <= std::to_underlying(InputPart::Absent);
}

void forgetPassing(InputFrame& frame) {
    frame.events.clear();
    frame.justPressed.clear();
    frame.loaded.clear();
    frame.labels.clear();
    frame.edits.clear();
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

void codePointer(auto& coder, auto& pointer) {
    bool present = pointer.has_value();
    coder.whole(present, 1);
    if constexpr (std::is_same_v<decltype(pointer), std::optional<ViewPoint>&>)
        pointer = present ? std::optional(ViewPoint{}) : std::nullopt;
    if (!pointer) return;
    coder.number(pointer->x, kMostMagnitude);
    coder.number(pointer->y, kMostMagnitude);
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
    case InputPart::Pointer: return codePointer(coder, frame.pointer);
    case InputPart::Absent: return coder.whole(frame.absent, 1);
    case InputPart::Labels:
        return each(frame.labels, [&](auto& label) {
            coder.name(label.name);
            coder.name(label.label);
        });
    case InputPart::Edits: return each(frame.edits, [&](auto& edit) { coder.text(edit, kMostEditBytes); });
    case InputPart::Count: std::unreachable();
    }
}

} // namespace

const InputEncoder::Parts& InputEncoder::unchanged() {
    static const Parts kUnchanged = [] {
        // A new member of either needs a place in the file: this stops compiling until it has been given one.
        const InputFrame empty;
        [[maybe_unused]] const auto& [events, pressed, justPressed, axes, lookX, lookY, loaded, saves, edits, absent,
                                      pointer, labels, others] = empty;
        [[maybe_unused]] const auto [kind, code, x, y, value, index, pad] = InputEvent{};

        Parts parts;
        Names none;
        for (std::size_t part = 0; part < kParts; part++) {
            NamingEncoder encoder(parts[part], none);
            codePart(encoder, empty, part);
        }
        return parts;
    }();
    return kUnchanged;
}

std::string_view InputEncoder::addPlayer(const InputFrame& frame, Parts& lasting) {
    std::uint32_t given = 0;
    parts_.clear();
    for (std::size_t part = 0; part < kParts; part++) {
        part_.clear();
        NamingEncoder encoder(part_, names_);
        codePart(encoder, frame, part);
        if (!encoder.ok()) return encoder.problem();
        if (part_ == lasting[part]) continue; // bytes, unlike numbers, tell 0 from -0
        given |= 1U << part;
        parts_ += part_;
        if (lasts(part)) lasting[part] = part_;
    }
    Encoder(tick_).whole(given);
    tick_ += parts_;
    return {};
}

std::string_view InputEncoder::add(const InputFrame& frame) {
    const std::size_t count = frame.playerCount();
    if (count > kMaxPlayers) return "there are too many players";
    const bool sameCount = count == lasting_.size();
    lasting_.resize(count, unchanged());
    tick_.clear();
    bool othersChanged = false;
    for (std::size_t player = 0; player < count; player++) {
        const std::size_t start = tick_.size();
        if (const std::string_view problem = addPlayer(frame.player(player), lasting_[player]); !problem.empty())
            return problem;
        othersChanged = othersChanged || (player > 0 && tick_[start] != 0);
    }

    const auto first = static_cast<std::uint8_t>(tick_[0]);
    if (!sameCount || othersChanged || first >= kQuiet) {
        bytes_.append({static_cast<char>(kEveryone), static_cast<char>(count)}).append(tick_);
        quietTicks_ = 0;
    } else if (first != 0) {
        bytes_.append(tick_, 0, tick_.size() - frame.others.size());
        quietTicks_ = 0;
    } else {
        if (quietTicks_ == kMostQuietTicks) quietTicks_ = 0;
        if (quietTicks_ > 0) bytes_.pop_back();
        bytes_ += static_cast<char>(kQuiet | quietTicks_++);
    }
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
    forgetPassing(frame_);
    for (InputFrame& other : frame_.others) forgetPassing(other);
    if (quietTicks_ > 0) return void(quietTicks_--);

    std::uint8_t first = 0;
    fixed(first);
    if (first & kQuiet) return void(quietTicks_ = first - kQuiet);
    if (first != kEveryone) return readParts(frame_, first);

    std::size_t count = 0;
    whole(count, kMaxPlayers);
    if (!require(count > 0, "a tick has no players")) return;
    frame_.others.resize(count - 1);
    for (std::size_t player = 0; player < count; player++) {
        std::uint32_t given = 0;
        whole(given, (1U << kParts) - 1);
        readParts(frame_.addPlayer(player), given);
    }
}

void InputDecoder::readParts(InputFrame& frame, std::uint32_t given) {
    for (std::size_t part = 0; part < kParts; part++)
        if (given & (1U << part)) codePart(*this, frame, part);
}

void InputDecoder::name(std::string& value) {
    std::size_t index = 0;
    whole(index, names_.size());
    if (index == names_.size() && require(index < kMostNames, kTooManyNames))
        text(names_.emplace_back(), kMostNameBytes);
    if (ok()) value = names_[index];
}

} // namespace rondo::sim
