// JSON values as flat bytes: the form in which scripts' state is kept, and in which values pass to and from scripts.
//
// A value is a `Tag` and what goes with it. Equal values have equal bytes, so state is saved and hashed as it lies.
#pragma once

#include <rondo/core/json.hpp>

#include <array>
#include <cmath>
#include <cstring>

namespace rondo::behaviors::script {

enum class Tag : std::uint8_t {
    Null,
    False,
    True,
    Number,   ///< Then a double.
    Text,     ///< Then a 32-bit size and UTF-8.
    JsonText, ///< Likewise: a value that is still JSON.
    List,     ///< Then values, and `End`.
    Object,   ///< Then pairs of a `Text` or a `Key` and a value, and `End`.
    Key,      ///< Then a `Key`.
    End,
};

// clang-format off
/// The names that the engine itself gives to scripts, which need no lookup.
enum class Key : std::uint8_t {
    Id, Source, X, Y, Z, VelocityX, VelocityY, Touching, Down, Up, Left, Right, Position, Velocity, Grounded,
    Tags, Props, Rotation, Active, Health, OtherId, Phase, Sensor, State, Length, ToJson, Then, Next,
};
inline constexpr std::array kKeyNames{
    "id", "source", "x", "y", "z", "velocityX", "velocityY", "touching", "down", "up", "left", "right", "position",
    "velocity", "grounded", "tags", "props", "rotation", "active", "health", "otherId", "phase", "sensor", "state",
    "length", "toJSON", "then", "next",
};
// clang-format on

/// Appends to a string.
class Packer {
public:
    explicit Packer(std::string& bytes) : bytes_(bytes) {}

    Packer& tag(Tag tag) {
        bytes_ += static_cast<char>(tag);
        return *this;
    }
    Packer& key(Key key) {
        tag(Tag::Key);
        bytes_ += static_cast<char>(key);
        return *this;
    }
    Packer& boolean(bool value) { return tag(value ? Tag::True : Tag::False); }
    /// As in JSON, -0 becomes 0, and what is not finite becomes null.
    Packer& number(double value) { return std::isfinite(value) ? tagged(Tag::Number, value + 0.0) : tag(Tag::Null); }
    /// A string or a key.
    Packer& text(std::string_view value, Tag as = Tag::Text) {
        tagged(as, static_cast<std::uint32_t>(value.size()));
        bytes_ += value;
        return *this;
    }
    Packer& end() { return tag(Tag::End); }

private:
    template <class T>
    Packer& tagged(Tag tag, T value) {
        char both[1 + sizeof value] = {static_cast<char>(tag)};
        std::memcpy(both + 1, &value, sizeof value);
        bytes_.append(both, sizeof both);
        return *this;
    }

    std::string& bytes_;
};

/// Packs a description.
class PackingVisitor final : public Visitor {
public:
    explicit PackingVisitor(std::string& bytes) : packer_(bytes) {}

    void null(std::string_view name) override { named(name).tag(Tag::Null); }
    void boolean(std::string_view name, bool value) override { named(name).boolean(value); }
    void integer(std::string_view name, std::int64_t value) override { number(name, static_cast<double>(value)); }
    void unsignedInteger(std::string_view name, std::uint64_t value) override {
        number(name, static_cast<double>(value));
    }
    void number(std::string_view name, double value) override { named(name).number(value); }
    void text(std::string_view name, std::string_view value) override { named(name).text(value); }
    void beginObject(std::string_view name) override { begin(name, Tag::Object); }
    void beginList(std::string_view name) override { begin(name, Tag::List); }
    void end() override;

private:
    Packer& named(std::string_view name);
    void begin(std::string_view name, Tag tag);

    Packer packer_;
    std::string open_; ///< The tag of each open list or object.
};

/// Takes values off the front of well-formed bytes.
class PackedReader {
public:
    explicit PackedReader(std::string_view bytes) : at_(bytes.data()) {}

    [[nodiscard]] Tag peek() const { return static_cast<Tag>(*at_); }
    Tag tag() { return take<Tag>(); }
    /// Whether the list or object that is being read has more. If not, this takes its end.
    bool more() {
        if (peek() != Tag::End) return true;
        at_++;
        return false;
    }
    /// An object's next key.
    std::string_view name() { return tag() == Tag::Key ? kKeyNames[static_cast<std::size_t>(key())] : text(); }
    /// A whole value, as its bytes.
    std::string_view value();
    /// "a number", "an array": the next value, for messages.
    [[nodiscard]] std::string_view kindName() const;

    // What follows a tag.
    Key key() { return take<Key>(); }
    double number() { return take<double>(); }
    std::string_view text() {
        const auto size = take<std::uint32_t>();
        at_ += size;
        return {at_ - size, size};
    }

    // These take a whole value.
    void describe(Visitor& visitor, std::string_view name);
    /// Reuses the memory of `json`, and returns how many values it now holds. There must be no `JsonText`.
    std::size_t unpack(Json& json);

private:
    template <class T>
    T take() {
        T value;
        std::memcpy(&value, at_, sizeof value);
        at_ += sizeof value;
        return value;
    }

    const char* at_;
};

/// The end of a buffer that nested users share. It gives back what was appended to it meanwhile.
class Scratch {
public:
    explicit Scratch(std::string& buffer) : buffer_(buffer), start_(buffer.size()) {}
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() { buffer_.erase(start_); }

    [[nodiscard]] std::string& buffer() const { return buffer_; }
    /// Valid until the buffer next grows.
    [[nodiscard]] std::string_view bytes() const { return std::string_view(buffer_).substr(start_); }

private:
    std::string& buffer_;
    std::size_t start_;
};

} // namespace rondo::behaviors::script
