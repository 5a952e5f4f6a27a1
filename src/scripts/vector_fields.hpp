// Reads and writes the x, y, z and w of a Vec3 or a Quat in place.
//
// Setting a property through QuickJS's API costs about 10 ns, and a script that moves its entity has six set for it
// in every update. This goes straight to an object's array of values, but only if the object has the very shape of a
// new vector, and only if a probe has found QuickJS's objects laid out as expected. Otherwise callers use the API.
#pragma once

#include <rondo/js/value.hpp>

#include <cstring>
#include <span>

namespace rondo::scripts {

class VectorFields {
public:
    VectorFields() = default;
    /// `sample` is a new vector with these keys. It must be kept for good and left alone, so that its shape lasts.
    VectorFields(JSContext* context, JSValueConst sample, std::span<const JSAtom> keys);

    /// The object's values, in the order of the keys, or null.
    [[nodiscard]] JSValue* of(JSValueConst object) const {
        const Layout layout = layoutOf(object);
        return shape_ && layout.shape == shape_ ? layout.values : nullptr;
    }

private:
    struct Layout {
        const void* shape;
        JSValue* values;
    };
    static constexpr std::size_t kLayoutOffset = 8 + 3 * sizeof(void*);

    static Layout layoutOf(JSValueConst object) {
        Layout layout{};
        std::memcpy(&layout, static_cast<const char*>(JS_VALUE_GET_PTR(object)) + kLayoutOffset, sizeof layout);
        return layout;
    }

    const void* shape_ = nullptr;
};

} // namespace rondo::scripts
