// The small edits that a game's file gets before QuickJS compiles it. None adds or removes a line.
//
//     this.#x      this[$rondo_1f…]            a private key that is the same after a reload
//     while (…)    if(0+0);else while (…)      QuickJS gives a loop no position, so this lends it one
//     while (…) {  while (…) {while(~-1);      once for each step that a long body should cost
//     export let [a]  export{a,};export let [a]  QuickJS does not export what an array pattern declares
//     throw x      throw $rondo_throw().value= x    notes the place, which only an error object would carry
//
// A traced run adds those of write_marks.hpp.
//
// For a host that reloads, a file also says that it has begun, and each class that it exists and what its fields are:
//
//     class A {x = 1}   class A {static{$rondo_reload.declare(this,"a.mjs","A")}x = 1
//                           ;[$rondo_fields]($rondo){$rondo("x",()=>(1),false);}}
#pragma once

#include <rondo/core/source.hpp>

namespace rondo::js {

/// The global function behind the last edit.
inline constexpr const char* kThrowMarker = "$rondo_throw";
/// The global object, which the host defines, that hears of files and classes.
inline constexpr const char* kReloadHooks = "$rondo_reload";

struct Tokens;

class Rewrite {
public:
    /// A global variable that the new text expects to hold a private symbol.
    struct PrivateKey {
        std::string variable; ///< Depends only on the names of the file, the class and the member.
        std::string name;     ///< "#x".
    };

    enum class Form : std::uint8_t {
        Silent,
        Announced,
        ScriptRunAgain, ///< Also put in a block, as a global `let` or `class` cannot be declared twice.
    };

    explicit Rewrite(const SourceFile& file, Form form = Form::Silent);

    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] const std::vector<PrivateKey>& privateKeys() const { return privateKeys_; }
    /// The offset in the file of a line and column of the new text.
    [[nodiscard]] std::size_t original(std::uint32_t line, std::uint32_t column) const;

    struct Edit {
        std::uint32_t offset, removed;
        std::string inserted;
        std::optional<std::uint32_t> origin; ///< Where in the file the inserted text is from, if it is a copy.
    };

private:
    void announce(const SourceFile& file, const Tokens& tokens, Form form);

    std::vector<Edit> edits_; ///< In order.
    std::vector<PrivateKey> privateKeys_;
    std::string text_;
};

} // namespace rondo::js
