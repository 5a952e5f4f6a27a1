// The small edits that a game's file gets before QuickJS compiles it. None adds or removes a line.
//
//     this.#x      this[$rondo_1f…]            a private key that is the same after a reload
//     while (…)    if(0+0);else while (…)      QuickJS gives a loop no position, so this lends it one
//     while (…) {  while (…) {while(~-1);      once for each step that a long body should cost
//     export let [a]  export{a,};export let [a]  QuickJS does not export what an array pattern declares
//     throw x      throw $rondo_throw().value= x    notes the place, which only an error object would carry
//
// A traced run adds those of write_marks.hpp.
#pragma once

#include <rondo/core/source.hpp>

namespace rondo::js {

/// The global function behind the last edit.
inline constexpr const char* kThrowMarker = "$rondo_throw";

class Rewrite {
public:
    /// A global variable that the new text expects to hold a private symbol.
    struct PrivateKey {
        std::string variable; ///< Depends only on the names of the file, the class and the member.
        std::string name;     ///< "#x".
    };

    explicit Rewrite(const SourceFile& file);

    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] const std::vector<PrivateKey>& privateKeys() const { return privateKeys_; }
    /// The offset in the file of a line and column of the new text.
    [[nodiscard]] std::size_t original(std::uint32_t line, std::uint32_t column) const;

    struct Edit {
        std::uint32_t offset, removed;
        std::string inserted;
    };

private:
    std::vector<Edit> edits_; ///< In order.
    std::vector<PrivateKey> privateKeys_;
    std::string text_;
};

} // namespace rondo::js
