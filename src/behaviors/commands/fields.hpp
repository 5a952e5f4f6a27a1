// Reads the fields of a command, each against what it must be. After the first fault every read gives a default, so
// a reader is a plain list of reads and one question at the end.
//
//     const double x = in.number("x");
//     const std::optional<double> size = in.optionalNumber("size", {.least = 0, .most = 256, .aboveLeast = true});
//     if (!in.done()) return;
#pragma once

#include <rondo/behaviors/presentation.hpp>
#include <rondo/core/assert.hpp>
#include <rondo/core/math.hpp>

#include <array>

namespace rondo::behaviors {

struct Range {
    double least = -1e15, most = 1e15;
    bool aboveLeast = false, whole = false;
};

inline constexpr Range kUnitRange{0, 1};

[[nodiscard]] constexpr Range positiveUpTo(double most) {
    return {.least = 0, .most = most, .aboveLeast = true};
}
[[nodiscard]] constexpr Range wholeFrom(double least, double most) {
    return {.least = least, .most = most, .whole = true};
}

/// Bounds on a value of the game's own: a payload, a prop or saved data.
struct DataLimits {
    std::size_t bytes = 0;
    std::size_t keys = SIZE_MAX; ///< At every depth together.
};

/// The first thing found wrong with a command. Only then is its `Error` made.
using Fault = std::unique_ptr<Error>;

class Fields {
public:
    static constexpr std::size_t kLongestId = 1024;
    static constexpr int kMaxDataDepth = 16;

    /// `fault` is shared with the readers of the objects inside this one.
    Fields(const Json& object, Fault& fault, std::string_view path = {})
        : object_(object), fault_(fault), path_(path) {}

    // Views last as long as the object. Keys must be literals.

    [[nodiscard]] double number(std::string_view key, const Range& range = {}) {
        return toNumber(key, optionalValue(key), range);
    }
    [[nodiscard]] std::optional<double> optionalNumber(std::string_view key, const Range& range = {}) {
        const Json* json = optionalValue(key);
        return json ? std::optional(toNumber(key, json, range)) : std::nullopt;
    }
    [[nodiscard]] std::optional<bool> optionalFlag(std::string_view key);
    /// Lengths are JavaScript's.
    [[nodiscard]] std::string_view text(std::string_view key, std::size_t longest);
    [[nodiscard]] std::optional<std::string_view> optionalText(std::string_view key, std::size_t longest);
    /// A text that is not empty.
    [[nodiscard]] std::string_view name(std::string_view key, std::size_t longest = kLongestId);
    /// Empty if it is absent.
    [[nodiscard]] std::string_view optionalName(std::string_view key, std::size_t longest = kLongestId);
    /// The place of the value among `choices`.
    [[nodiscard]] std::size_t choice(std::string_view key, std::span<const std::string_view> choices);
    [[nodiscard]] std::optional<std::size_t> optionalChoice(std::string_view key,
                                                            std::span<const std::string_view> choices);
    [[nodiscard]] std::optional<Rgb> optionalColor(std::string_view key);
    [[nodiscard]] Vec3 vector(std::string_view key, const Range& range = {});
    [[nodiscard]] std::optional<Vec3> optionalVector(std::string_view key, const Range& range = {});
    [[nodiscard]] std::optional<Quat> optionalRotation(std::string_view key);
    /// Null if it is absent. Inlined, a literal key is compared with no call.
    [[gnu::always_inline]] [[nodiscard]] const Json* optionalValue(std::string_view key) {
        RONDO_ASSERT(askedCount_ < asked_.size());
        asked_[askedCount_++] = key.data();
        for (const JsonMember& member : object_.members) {
            if (member.key != key) continue;
            read_++;
            return &member.value;
        }
        return nullptr;
    }
    /// `expected` is for the message if it is absent.
    [[nodiscard]] const Json* value(std::string_view key, std::string_view expected);
    /// Whether `value`, the field `key`, is an object. If not, that is a fault.
    bool isObject(std::string_view key, const Json& value, std::string_view expected);
    /// Checks `value`, the field `key`, and writes it as JSON in place of what `out` held.
    void writeData(std::string_view key, const Json& value, const DataLimits& limits, std::string& out);

    /// Counts a key as read.
    void skip(const char* key) { read_++, asked_[askedCount_++] = key; }
    /// To be called after the last read: any other key is a fault. True if there is none of any kind.
    bool done() { return (read_ == object_.members.size() || refuseUnknownKey()) && !fault_; }

    /// "'key' must be `expected`, not `found`".
    [[gnu::cold]] void expect(std::string_view key, std::string_view expected, const Json* found);
    [[gnu::cold]] void refuse(Error error);
    [[nodiscard]] const Json& object() const { return object_; }
    [[nodiscard]] Fault& fault() const { return fault_; }

private:
    [[nodiscard]] double toNumber(std::string_view key, const Json* json, const Range& range);
    [[nodiscard]] std::string_view toText(std::string_view key, const Json* json, bool mayBeEmpty, std::size_t longest);
    [[nodiscard]] std::size_t toChoice(std::string_view key, const Json* json,
                                       std::span<const std::string_view> choices);
    [[nodiscard]] Vec3 toVector(std::string_view key, const Json* json, const Range& range);
    void checkData(std::string_view key, const Json& value, int depth, std::size_t& keys);
    [[gnu::cold]] bool refuseUnknownKey();
    [[nodiscard]] std::string nameOf(std::string_view key) const;

    const Json& object_;
    Fault& fault_;
    std::string_view path_;
    std::array<const char*, 12> asked_;
    std::size_t askedCount_ = 0, read_ = 0;
    bool lacksKey_ = false; ///< Whether the fault is a key missing from this object.
};

/// Whether a key could reach an object's prototype in a careless script.
[[nodiscard]] bool isForbiddenKey(std::string_view key);

} // namespace rondo::behaviors
