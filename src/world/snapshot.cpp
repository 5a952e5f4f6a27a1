// Saving, restoring and hashing a world.
#include "caches.hpp"

#include <algorithm>

namespace rondo {
namespace {

template <class T>
std::uint64_t valueBits(T value, const TextPool& texts) {
    if constexpr (std::is_same_v<T, Entity>)
        return value.number();
    else if constexpr (std::is_same_v<T, TextId>)
        return texts.hashOf(value);
    else if constexpr (std::is_floating_point_v<T>)
        return canonicalBits(value);
    else
        return static_cast<std::uint64_t>(+value);
}

} // namespace

void World::save(SnapshotWriter& out) const {
    out.value(counters_);
    out.value(random_);
    texts_.save(out);
    out.list(slots_);
    out.list(emitted_);
    out.list(arrived_);
    out.value(edition_);
    out.value(tables_.size());
    for (const Table& table : tables_) {
        out.value(table.components());
        table.save(out);
    }
}

void World::restore(SnapshotReader& in) {
    in.value(counters_);
    in.value(random_);
    texts_.restore(in);
    in.list(slots_);
    in.list(emitted_);
    in.list(arrived_);

    // Tables that are still in the same place keep their memory, so going back a few ticks allocates nothing.
    const auto dropTablesFrom = [this](std::size_t first) {
        for (; tables_.size() > first; tables_.pop_back()) caches_->tableIndex.erase(tables_.back().components());
    };
    std::size_t edition = 0, tableCount = 0;
    in.value(edition);
    if (edition != edition_) {
        dropTablesFrom(0);
        useEdition(edition);
    }
    in.value(tableCount);
    for (std::size_t index = 0; index < tableCount; index++) {
        ComponentSet components;
        in.value(components);
        if (index < tables_.size() && tables_[index].components() != components) dropTablesFrom(index);
        const std::uint32_t table = tableFor(components);
        tables_[table].restore(in);
    }
    dropTablesFrom(tableCount);
    layoutVersion_++;
    transformsChanged();
}

void World::hash(Hasher& hasher) const {
    hasher.integer(counters_.tick);
    hasher.integer(counters_.nextSerial);
    hasher.integer(random_.state());
    if (counters_.knowsPause()) {
        hasher.integer(counters_.pausedTicks);
        hasher.integer(static_cast<std::uint64_t>(counters_.nextPause));
    }
    for (const auto* events : {&emitted_, &arrived_}) {
        hasher.integer(events->size());
        for (const Event& event : *events) {
            hasher.integer(texts_.hashOf(event.name));
            hasher.integer(texts_.hashOf(event.payload));
            hasher.integer(event.sender.number());
            hasher.integer(static_cast<std::uint64_t>(event.from));
        }
    }

    // A sum over each entity's components, so that neither the order of rows nor that of definitions matters.
    std::uint64_t sum = 0;
    constexpr std::size_t kBatch = 256;
    std::array<std::uint64_t, kBatch> identities{}, values{};
    for (const Table& table : tables_) {
        for (std::size_t start = 0; start < table.size(); start += kBatch) {
            const std::size_t rows = std::min(kBatch, table.size() - start);
            for (std::size_t i = 0; i < rows; i++) {
                const Entity entity = entityAt(table.slots()[start + i]);
                sum += identities[i] = hashStep(hashStep(entity.number(), 0), serial(entity) * 2 + enabled(entity));
            }
            for (std::size_t index = 0; index + 1 < table.firstColumn_.size(); index++) {
                const auto component = static_cast<ComponentId>(index);
                if (!table.has(component)) continue;
                const std::uint64_t name = hashText(definition(component).name);
                for (std::size_t i = 0; i < rows; i++) values[i] = hashStep(identities[i], name);
                for (const Table::Column& column : table.columnsOf(component)) {
                    visitFieldType(column.type, [&]<class T>(T) {
                        const auto cells = table.column<T>(component, column.field).subspan(start, rows);
                        for (std::size_t i = 0; i < rows; i++)
                            values[i] = hashStep(values[i], valueBits(cells[i], texts_));
                    });
                }
                for (std::size_t i = 0; i < rows; i++) sum += values[i];
            }
        }
    }
    hasher.integer(sum);
}

} // namespace rondo
