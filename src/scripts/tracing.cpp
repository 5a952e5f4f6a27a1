// Which script wrote a value, in a traced tick.
#include "bridge.hpp"
#include "director.hpp"

#include <rondo/core/text.hpp>
#include <rondo/js/tracing.hpp>

namespace rondo::scripts {

void Bridge::marked(JSValueConst /*value*/) {
    traceChange([this] { return director_.findCause(); });
}

Cause Director::findCause() const {
    Cause cause = bridge_ ? js::findRunningCode(bridge_->runtime()) : Cause();
    cause.rule = "script classes";
    if (running_ == InstanceId::None) return cause;
    cause.rule = format("script {}", quote(world().texts()[lifecycle_[running_].name]));
    cause.entity = world().label(lifecycle_.entityOf(running_));
    return cause;
}

void Scripts::describeEntity(Entity entity, FieldPicker& picker) const {
    director_->describeEntity(entity, picker);
}

} // namespace rondo::scripts
