// Scoped ownership of QuickJS values, for local variables. None may be alive across `Runtime::restore`.
#pragma once

#include <quickjs/quickjs.h>

#include <string_view>
#include <utility>

namespace rondo::js {

/// Owns one reference to a value.
class Value {
public:
    Value() = default;
    /// Takes over `owned`, which may be `JS_EXCEPTION`.
    Value(JSContext* context, JSValue owned) : context_(context), value_(owned) {}
    Value(Value&& other) noexcept : context_(other.context_), value_(other.release()) {}
    Value& operator=(Value&& other) noexcept {
        std::swap(context_, other.context_);
        std::swap(value_, other.value_);
        return *this;
    }
    ~Value() { JS_FreeValue(context_, value_); }

    [[nodiscard]] JSValueConst get() const { return value_; }
    /// Hands the reference to the caller.
    [[nodiscard]] JSValue release() { return std::exchange(value_, JS_UNDEFINED); }
    [[nodiscard]] bool isException() const { return JS_IsException(value_); }

private:
    JSContext* context_ = nullptr;
    JSValue value_ = JS_UNDEFINED;
};

/// A value converted to a string, as UTF-8. Converting an object runs its `toString`.
class Text {
public:
    Text(JSContext* context, JSValueConst value) : context_(context), data_(JS_ToCStringLen(context, &size_, value)) {}
    Text(const Text&) = delete;
    Text& operator=(const Text&) = delete;
    ~Text() { JS_FreeCString(context_, data_); }

    /// False if the conversion threw.
    explicit operator bool() const { return data_ != nullptr; }
    /// Followed by a NUL. Empty if the conversion threw.
    [[nodiscard]] std::string_view view() const { return data_ ? std::string_view(data_, size_) : ""; }

private:
    JSContext* context_;
    std::size_t size_ = 0;
    const char* data_;
};

[[nodiscard]] inline JSValue newString(JSContext* context, std::string_view text) {
    return JS_NewStringLen(context, text.data(), text.size());
}

} // namespace rondo::js
