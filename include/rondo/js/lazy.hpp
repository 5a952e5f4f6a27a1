// A property whose value is made when a script first needs it.
//
//     static const js::LazyProperty kMap("map", buildMap);
//     kMap.defineOn(context, object);
//
// No script can tell it from a writable, enumerable, configurable data property: it has no getter, and it is made
// before it is read, described, overwritten or frozen. QuickJS puts off making its own built-ins in the same way.
#pragma once

#include <rondo/js/value.hpp>

namespace rondo::js {

/// It must outlive every object that it is defined on.
class LazyProperty {
public:
    /// Like a binding, but it may run no script and must leave the property's object alone. If it fails, the property
    /// is undefined from then on.
    using Make = JSValue (*)(JSContext* context);

    LazyProperty(const char* name, Make make) noexcept;
    LazyProperty(const LazyProperty&) = delete;
    LazyProperty& operator=(const LazyProperty&) = delete;

    /// `object` must not have a property of this name.
    void defineOn(JSContext* context, JSValueConst object) const {
        JS_SetPropertyFunctionList(context, object, &entry_, 1);
    }

    /// What QuickJS takes for the text of a string property. No UTF-8 starts with its mark.
    struct Ticket {
        static constexpr char kMark = '\xff';

        char mark = kMark;
        Make make;
    };

private:
    Ticket ticket_;
    JSCFunctionListEntry entry_;
};

} // namespace rondo::js
