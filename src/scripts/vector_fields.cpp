#include "vector_fields.hpp"

#include <cstdint>

namespace rondo::scripts {

VectorFields::VectorFields(JSContext* context, JSValueConst sample, std::span<const JSAtom> keys) {
    // Both words must point into the heap that the sample is in before either can be followed.
    constexpr std::intptr_t kNear = 64 << 20;
    const auto near = [&](const void* pointer) {
        const std::intptr_t distance =
            reinterpret_cast<std::intptr_t>(pointer) - reinterpret_cast<std::intptr_t>(JS_VALUE_GET_PTR(sample));
        return distance > -kNear && distance < kNear;
    };
    const Layout layout = layoutOf(sample);
    if (!near(layout.shape) || !near(layout.values)) return;

    for (std::size_t index = 0; index < keys.size(); index++) {
        const double mark = 0.5 + static_cast<double>(index);
        if (JS_SetProperty(context, sample, keys[index], JS_NewFloat64(context, mark)) < 0) return;
        const JSValue stored = layout.values[index];
        if (!JS_TAG_IS_FLOAT64(JS_VALUE_GET_TAG(stored)) || JS_VALUE_GET_FLOAT64(stored) != mark) return;
    }
    shape_ = layout.shape;
}

} // namespace rondo::scripts
