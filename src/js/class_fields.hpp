// Finds the fields that a class gives its instances, from its tokens.
#pragma once

#include "tokenizer.hpp"

#include <optional>

namespace rondo::js {

/// Each member is an index among the tokens.
struct ClassField {
    std::size_t name;
    std::size_t first, end; ///< Its initializer, which is empty if it has none.
    bool assigned;          ///< By `this.name = …` in the constructor, from none of its parameters.
};

/// `open` is the brace that starts the class's body. Fields with computed names are left out. Gives nothing for a body
/// that is not well formed.
[[nodiscard]] std::optional<std::vector<ClassField>> findFields(const Tokens& tokens, std::size_t open);
/// The token after the bracket that closes the one at `open`.
[[nodiscard]] std::size_t skipBrackets(const Tokens& tokens, std::size_t open);

} // namespace rondo::js
