// Records addressed by generational handles, in a form that a snapshot copies whole.
#pragma once

#include <rondo/core/state.hpp>

namespace rondo::physics::rigid {

/// A `Record` has the members `generation` and `alive`. A freed one keeps its other members for the slot's next user.
template <class Handle, PlainData Record>
class SlotTable {
public:
    Handle allocate() {
        if (free_.empty()) {
            free_.push_back(slotCount());
            records_.emplace_back();
        }
        const std::uint32_t slot = free_.back();
        free_.pop_back();
        Record& record = records_[slot];
        record.alive = true;
        if (++record.generation == 0) record.generation = 1;
        return handle(slot);
    }
    void free(std::uint32_t slot) {
        records_[slot].alive = false;
        free_.push_back(slot);
    }

    [[nodiscard]] bool alive(std::uint32_t slot) const { return slot < records_.size() && records_[slot].alive; }
    [[nodiscard]] bool contains(Handle h) const { return alive(h.slot) && records_[h.slot].generation == h.generation; }
    [[nodiscard]] Handle handle(std::uint32_t slot) const { return {slot, records_[slot].generation}; }
    [[nodiscard]] std::size_t count() const { return records_.size() - free_.size(); }
    [[nodiscard]] std::uint32_t slotCount() const { return static_cast<std::uint32_t>(records_.size()); }
    Record& operator[](std::uint32_t slot) { return records_[slot]; }
    const Record& operator[](std::uint32_t slot) const { return records_[slot]; }

    /// Calls `visit(slot)` for each live record, in order. It may free them.
    void forEach(auto visit) const {
        for (std::uint32_t slot = 0; slot < records_.size(); ++slot) {
            if (records_[slot].alive) visit(slot);
        }
    }

    void save(SnapshotWriter& out) const {
        out.list(records_);
        out.list(free_);
    }
    void restore(SnapshotReader& in) {
        in.list(records_);
        in.list(free_);
    }

private:
    std::vector<Record> records_;
    std::vector<std::uint32_t> free_;
};

} // namespace rondo::physics::rigid
