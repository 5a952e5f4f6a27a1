// What script classes tell a profiler.
#include "bridge.hpp"
#include "director.hpp"

namespace rondo::scripts {
namespace {

std::uint64_t workLimitOf(const Options& options) {
    return options.work.value_or(js::Limits().work);
}

} // namespace

bool Director::runProfiled(InstanceId script, const std::function<bool()>& body) {
    if (script == InstanceId::None) return body();
    const auto workDone = [this] { return bridge_ ? bridge_->runtime().workDone() : 0; };
    Zone zone(ZoneKind::ScriptClass, world().texts()[lifecycle_[script].name]);
    const std::uint64_t before = workDone();
    const bool done = body();
    // The meter starts again for each script of a reload.
    if (const std::uint64_t after = workDone(); after > before) zone.work = {after - before, workLimitOf(options_)};
    return done;
}

void Director::reportUsage(Profiler& profiler) const {
    if (!bridge_) return;
    const js::Runtime& runtime = bridge_->runtime();
    profiler.gauge("script classes' work", "scriptWork", runtime.workDone(), workLimitOf(options_));
    profiler.gauge("script classes' heap", "scriptHeapMiB", runtime.heapBytes(),
                   options_.heapBytes.value_or(js::Limits().heapBytes));
}

} // namespace rondo::scripts
