// Compact JSON written onto the end of a string that is reused, and text measured as JavaScript measures it.
#pragma once

#include <rondo/core/json.hpp>

namespace rondo::behaviors {

void appendJson(std::string& out, const Json& value);
void appendJsonString(std::string& out, std::string_view text);
void appendJsonNumber(std::string& out, double number);

/// The longest start of `text` whose `length` in JavaScript is at most `most`. It ends between characters.
[[nodiscard]] std::string_view firstCharacters(std::string_view text, std::size_t most);

/// A member of an object, as it is written.
struct WrittenMember {
    std::string_view key; ///< With its quotes and escapes.
    std::string_view whole;

    [[nodiscard]] bool hasKey(std::string_view wanted) const;
};

/// Splits the text of a well-formed JSON object, without reading its values.
void splitMembers(std::string_view object, std::vector<WrittenMember>& out);

} // namespace rondo::behaviors
