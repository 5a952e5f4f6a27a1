#include <rondo/core/assert.hpp>
#include <rondo/core/tracing.hpp>

namespace rondo {

Tracer::Tracer(bool marksScripts) : marksScripts_(marksScripts) {
    RONDO_CHECK(!present);
    present = this;
}

Tracer::~Tracer() {
    present = watching = nullptr;
}

void traceChangeBy(std::string_view rule) {
    traceChange([rule] { return Cause{std::string(rule)}; });
}

} // namespace rondo
