// Finds the expressions of a script that can write to an object, or that make one. In a traced run, `Rewrite` passes
// the value of each through a function that looks at what has changed:
//
//     this.hp -= 1        $rondo_mark(this.hp -= 1)        also `++`, `--`, `delete` and destructuring
//     list.push(item)     $rondo_mark(list.push(item))     the last call of a chain
//     {kind: "heal"}      $rondo_mark({kind: "heal"})
//
// Where the tokens leave any doubt about an expression's extent it stays unmarked, and the next mark sees its write.
#pragma once

#include "tokenizer.hpp"

namespace rondo::js {

inline constexpr const char* kWriteMarker = "$rondo_mark";

/// The bytes of one expression.
struct MarkedSpan {
    std::uint32_t begin, end;
};

/// Any two are apart, or one lies inside the other.
[[nodiscard]] std::vector<MarkedSpan> findWrites(const Tokens& tokens);

/// If an object literal starts at `offset`, the innermost of its keys that `path` leads through. Otherwise `offset`.
[[nodiscard]] std::size_t findKey(const Tokens& tokens, std::size_t offset, std::string_view path);

} // namespace rondo::js
