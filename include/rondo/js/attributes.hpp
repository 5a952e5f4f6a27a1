// Finds the class fields that a script offers to `game.json`:
//
//     export class Spin extends Script {
//         /** @attribute @type {number} */
//         speed = 70;
//     }
#pragma once

#include <rondo/core/source.hpp>

namespace rondo::js {

struct AttributeComment {
    std::string className; ///< For a class with no name, that of its variable, or "default" for a default export.
    std::string field;     ///< A field, or a getter or setter.
    std::string comment;   ///< All of it, between `/**` and `*/`.
    SourceLocation where;  ///< The field's name.
};

/// In source order. It does not run or check the file, and finds what it can in one with syntax errors.
[[nodiscard]] std::vector<AttributeComment> findAttributes(const SourceFile& file);

} // namespace rondo::js
