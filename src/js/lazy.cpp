// QuickJS makes a string property of a function list on first use, by calling `JS_NewAtomString`, which it calls for
// nothing else. The build sends that call here (see CMakeLists.txt).
#include <rondo/js/lazy.hpp>

namespace rondo::js {

LazyProperty::LazyProperty(const char* name, Make make) noexcept
    : ticket_{.make = make},
      entry_{.name = name, .prop_flags = JS_PROP_C_W_E, .def_type = JS_DEF_PROP_STRING, .u = {.str = &ticket_.mark}} {}

} // namespace rondo::js

// NOLINTBEGIN(readability-*): these are QuickJS's names
extern "C" {

JSValue rondo_original_JS_NewAtomString(JSContext*, const char*);

JSValue JS_NewAtomString(JSContext* context, const char* text) {
    using Ticket = rondo::js::LazyProperty::Ticket;
    if (*text == Ticket::kMark) return reinterpret_cast<const Ticket*>(text)->make(context);
    return rondo_original_JS_NewAtomString(context, text);
}
}
// NOLINTEND(readability-*)
