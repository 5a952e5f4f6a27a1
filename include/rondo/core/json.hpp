// JSON as people write it, with the position of every key and value kept for error messages.
#pragma once

#include <rondo/core/source.hpp>
#include <rondo/core/state.hpp>

namespace rondo {

struct JsonMember;

struct Json {
    enum class Kind : std::uint8_t { Null, Boolean, Number, String, Array, Object };
    static constexpr int kMaxDepth = 128;

    Kind kind = Kind::Null;
    bool boolean = false;
    std::uint32_t offset = 0, size = 0; ///< The bytes of the source that it was read from.
    double number = 0;
    std::string text; ///< A string's value, or a number as it was written.
    std::vector<Json> items;
    std::vector<JsonMember> members; ///< In the order written.

    /// The member with this key, or null.
    [[nodiscard]] const Json* find(std::string_view key) const;
    /// "a number", "an array": for messages.
    [[nodiscard]] std::string_view kindName() const;
    void describe(Visitor& visitor, std::string_view name = {}) const;
    /// As compact, strict JSON.
    [[nodiscard]] std::string dump() const;
};

struct JsonMember {
    std::string key;
    std::uint32_t keyOffset = 0, keySize = 0;
    Json value;
};

/// Accepts comments and trailing commas. A repeated key, or nesting past `Json::kMaxDepth`, is an error.
[[nodiscard]] Result<Json> parseJson(const SourceFile& file);
[[nodiscard]] Result<Json> parseJson(std::string_view text);

/// Writes a description as compact JSON. NaN and the infinities, which JSON lacks, become null.
class JsonWriter final : public Visitor {
public:
    void null(std::string_view name) override;
    void boolean(std::string_view name, bool value) override;
    void integer(std::string_view name, std::int64_t value) override;
    void unsignedInteger(std::string_view name, std::uint64_t value) override;
    void number(std::string_view name, double value) override;
    void single(std::string_view name, float value) override;
    void text(std::string_view name, std::string_view value) override;
    void beginObject(std::string_view name) override;
    void beginList(std::string_view name) override;
    void end() override;

    [[nodiscard]] const std::string& json() const { return json_; }

private:
    void beginValue(std::string_view name);
    void appendString(std::string_view value);
    template <class Number>
    void appendNumber(std::string_view name, Number value);

    std::string json_;
    std::string closers_; ///< The bracket that will end each open object or list.
};

/// A state's description as a JSON object.
[[nodiscard]] std::string toJson(const State& state);

} // namespace rondo
