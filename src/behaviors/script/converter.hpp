// Turns packed values into JavaScript ones as `JSON.parse` would, and back as `JSON.stringify` would, with no text
// in between.
#pragma once

#include "packed.hpp"

#include <rondo/js/runtime.hpp>

namespace rondo::behaviors::script {

/// An object's own string keys.
class OwnKeys {
public:
    OwnKeys(JSContext* context, JSValueConst object, int flags = 0)
        : context_(context),
          ok_(JS_GetOwnPropertyNames(context, &keys_, &count_, object, JS_GPN_STRING_MASK | flags) == 0) {}
    OwnKeys(const OwnKeys&) = delete;
    OwnKeys& operator=(const OwnKeys&) = delete;
    ~OwnKeys() { JS_FreePropertyEnum(context_, keys_, count_); }

    /// False if listing them threw.
    explicit operator bool() const { return ok_; }
    [[nodiscard]] std::span<const JSPropertyEnum> all() const { return {keys_, count_}; }

private:
    JSContext* context_;
    JSPropertyEnum* keys_ = nullptr;
    std::uint32_t count_ = 0;
    bool ok_;
};

class Converter {
public:
    static constexpr std::size_t kMaxDepth = 256;

    /// Why a value has no JSON form.
    struct Refusal {
        std::string path; ///< "state.items[2]". Empty for the whole value.
        std::string reason;
    };
    /// With no `Refusal`, a script threw or the runtime has stopped.
    using Packed = std::expected<void, std::optional<Refusal>>;

    /// Takes hold of what it needs, before any script can replace it.
    explicit Converter(js::Runtime& runtime);

    [[nodiscard]] JSAtom atom(Key key) const { return atoms_[static_cast<std::size_t>(key)]; }

    /// Runs no script, and fails only if the runtime stops.
    ///
    /// Filling an object costs far less than making one. So the result may be built in `blank`: a value that no script
    /// has seen, and whose every object and list starts as the one in its place in `packed` does.
    [[nodiscard]] JSValue toJs(std::string_view packed, JSValueConst blank = JS_UNDEFINED);
    /// Appends a value, or nothing for one that JSON leaves out. It runs getters and `toJSON`s, and needs a scope.
    [[nodiscard]] Packed pack(JSValueConst value, std::string& bytes);

private:
    class Walk;

    [[nodiscard]] JSValue build(PackedReader& reader, JSValueConst blank);
    [[nodiscard]] JSValue buildMembers(PackedReader& reader, JSValueConst blank, bool named);

    js::Runtime& runtime_;
    JSContext* context_;
    std::array<JSAtom, kKeyNames.size()> atoms_;
    JSClassID objectClass_, numberClass_, stringClass_, booleanClass_, bigIntClass_;
    JSValue booleanValueOf_;
    std::string json_; ///< QuickJS parses only text that ends in a NUL.
};

} // namespace rondo::behaviors::script
