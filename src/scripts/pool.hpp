// Plain records with small ids that are used again.
#pragma once

#include <rondo/core/assert.hpp>
#include <rondo/core/state.hpp>

#include <utility>

namespace rondo::scripts {

/// `Id` is an enum whose zero means none. Adding a record moves the others, so hold ids and not references.
template <class Id, PlainData Record>
class Pool {
public:
    [[nodiscard]] Id add(const Record& record) {
        if (free_.empty()) {
            records_.push_back(record);
            return static_cast<Id>(records_.size());
        }
        const Id id = free_.back();
        free_.pop_back();
        (*this)[id] = record;
        return id;
    }
    void erase(Id id) { free_.push_back(id); }

    [[nodiscard]] Record& operator[](Id id) { return records_[indexOf(id)]; }
    [[nodiscard]] const Record& operator[](Id id) const { return records_[indexOf(id)]; }

    void save(SnapshotWriter& out) const {
        out.list(records_);
        out.list(free_);
    }
    void restore(SnapshotReader& in) {
        in.list(records_);
        in.list(free_);
    }

private:
    [[nodiscard]] std::size_t indexOf(Id id) const {
        RONDO_ASSERT(id != Id{} && std::to_underlying(id) <= records_.size());
        return std::to_underlying(id) - 1;
    }

    std::vector<Record> records_;
    std::vector<Id> free_;
};

/// The item at `index`, in a list that grows to have it.
template <class Item>
[[nodiscard]] Item& growTo(std::vector<Item>& items, std::size_t index) {
    if (index >= items.size()) items.resize(index + 1);
    return items[index];
}

} // namespace rondo::scripts
