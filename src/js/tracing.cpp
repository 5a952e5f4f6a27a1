#include "parts.hpp"
#include "write_marks.hpp"

#include <rondo/js/tracing.hpp>

namespace rondo::js {

void installWriteMarker(JSContext* context) {
    const auto marker = [](JSContext* caller, JSValueConst, int, JSValueConst* arguments) {
        const Runtime& runtime = Runtime::of(caller);
        runtime.parts().meter.refundCall();
        if (Tracer::active()) runtime.host().marked(arguments[0]);
        return JS_DupValue(caller, arguments[0]);
    };
    const Value global(context, JS_GetGlobalObject(context));
    JS_DefinePropertyValueStr(context, global.get(), kWriteMarker, JS_NewCFunction(context, marker, "mark", 1), 0);
}

Cause findRunningCode(const Runtime& runtime, std::string_view path) {
    Runtime::Parts& parts = runtime.parts();
    const Meter::Pause pause(parts.meter);
    return parts.loader.findCause(stringOf(runtime.context(), parts.meter.captureStack().get()), path);
}

Value peekProperty(const Runtime& runtime, JSValueConst object, const std::string& name) {
    Runtime::Parts& parts = runtime.parts();
    const Meter::Pause pause(parts.meter);
    return parts.reflection.kindOf(object) == Kind::Proxy ? Value() : ownData(runtime.context(), object, name.c_str());
}

} // namespace rondo::js
