// What a script's source yields: a function, or an object with hooks.
#pragma once

#include <rondo/js/runtime.hpp>

#include <array>
#include <utility>

namespace rondo::behaviors::script {

enum class Hook : std::uint8_t {
    Start,
    SceneEnter,
    Contact,
    TriggerEnter,
    TriggerExit,
    Event,
    Update,
    FixedUpdate,
    Destroy
};

inline constexpr std::array<std::string_view, 9> kHookNames{"onStart",        "onSceneEnter",  "onContact",
                                                            "onTriggerEnter", "onTriggerExit", "onEvent",
                                                            "onUpdate",       "onFixedUpdate", "onDestroy"};

struct Shape {
    std::uint16_t hooks = 0; ///< A bit for each. A function has none.

    [[nodiscard]] bool isLifecycle() const { return hooks != 0; }
    [[nodiscard]] bool has(Hook hook) const { return (hooks >> std::to_underlying(hook) & 1) != 0; }
};

class ShapeReader {
public:
    explicit ShapeReader(js::Runtime& runtime);

    [[nodiscard]] JSAtom atom(Hook hook) const { return atoms_[std::to_underlying(hook)]; }
    /// Refuses what is neither. It may run getters, and needs a scope. Its own errors have no place.
    [[nodiscard]] Result<Shape> read(JSValueConst script) const;

private:
    [[nodiscard]] Status checkPlain(JSValueConst function, std::string_view name) const;
    [[nodiscard]] Status checkKeys(JSValueConst object) const;

    js::Runtime& runtime_;
    JSContext* context_;
    std::array<JSAtom, kHookNames.size()> atoms_;
    std::array<JSClassID, 3> suspending_; ///< Those of async and generator functions.
};

/// "a number", "undefined": for messages.
[[nodiscard]] std::string_view kindName(JSContext* context, JSValueConst value);

} // namespace rondo::behaviors::script
