#include "instances.hpp"

#include "packed.hpp"

namespace rondo::behaviors::script {
namespace {

/// All of an instance that has a fixed size, so that a snapshot takes few writes.
struct Header {
    Instance::Marks marks;
    std::uint32_t stateSize, timerCount, recordSize;
};

} // namespace

std::string_view Instance::packedState() const {
    static constexpr char kNull = static_cast<char>(Tag::Null);
    return state.empty() ? std::string_view(&kNull, 1) : state;
}

void Instance::describe(Visitor& visitor, std::string_view key) const {
    if (!marks.lifecycle) return PackedReader(packedState()).describe(visitor, key);
    visitor.beginObject(key);
    visitor.integer("$lifecycle", 1);
    PackedReader(packedState()).describe(visitor, "state");
    visitor.beginList("timers");
    for (const Timer& timer : timers) {
        visitor.beginObject({});
        visitor.text("name", timer.name);
        visitor.unsignedInteger("at", timer.at);
        if (timer.every > 0) visitor.integer("every", timer.every);
        visitor.end();
    }
    visitor.end();
    if (marks.destroyed) visitor.boolean("destroyed", true);
    if (marks.removed) visitor.boolean("removed", true);
    visitor.end();
}

InstanceId Instances::create(ProgramId program) {
    if (free_.empty()) {
        free_.push_back(static_cast<InstanceId>(all_.size()));
        all_.emplace_back();
    }
    const InstanceId id = free_.back();
    free_.pop_back();
    (*this)[id].marks.program = program;
    return id;
}

void Instances::release(InstanceId id) {
    Instance& instance = (*this)[id];
    instance.marks = {};
    instance.state.clear();
    instance.timers.clear();
    instance.finalRecord.clear();
    free_.push_back(id);
}

void Instances::clear() {
    all_.clear();
    free_.clear();
}

void Instances::save(SnapshotWriter& out) const {
    out.list(free_);
    out.value(all_.size());
    for (const Instance& instance : all_) {
        const auto size = [](const auto& list) { return static_cast<std::uint32_t>(list.size()); };
        out.value(Header{instance.marks, size(instance.state), size(instance.timers), size(instance.finalRecord)});
        for (const std::string* bytes : {&instance.state, &instance.finalRecord})
            if (!bytes->empty()) out.bytes(std::as_bytes(std::span(*bytes)));
        for (const Timer& timer : instance.timers) {
            out.list(timer.name);
            out.value(timer.at);
            out.value(timer.every);
        }
    }
}

void Instances::restore(SnapshotReader& in) {
    in.list(free_);
    std::size_t count = 0;
    in.value(count);
    all_.resize(count);
    for (Instance& instance : all_) {
        Header header{};
        in.value(header);
        instance.marks = header.marks;
        instance.state.resize(header.stateSize);
        instance.timers.resize(header.timerCount);
        instance.finalRecord.resize(header.recordSize);
        for (std::string* bytes : {&instance.state, &instance.finalRecord})
            if (!bytes->empty()) in.bytes(std::as_writable_bytes(std::span(*bytes)));
        for (Timer& timer : instance.timers) {
            in.list(timer.name);
            in.value(timer.at);
            in.value(timer.every);
        }
    }
}

void Instances::hash(Hasher& hasher) const {
    for (const Instance& instance : all_) {
        if (!instance.marks.called) continue;
        for (const bool mark : {instance.marks.lifecycle, instance.marks.destroyed, instance.marks.removed})
            hasher.integer(mark);
        hasher.text(instance.packedState());
        hasher.text(instance.finalRecord);
        hasher.integer(instance.timers.size());
        for (const Timer& timer : instance.timers) {
            hasher.text(timer.name);
            hasher.integer(timer.at);
            hasher.integer(timer.every);
        }
    }
}

} // namespace rondo::behaviors::script
