// The entities that have exactly one set of components, as one array per field.
#pragma once

#include <rondo/core/assert.hpp>
#include <rondo/core/math.hpp>
#include <rondo/world/component.hpp>

#include <memory>

namespace rondo {

/// Rows are in no order that a game may depend on. Adding or removing a row moves others, and their columns.
class Table {
public:
    /// Columns start on a 64-byte boundary and have room for a multiple of this many rows, so vector code
    /// may read and write past the last row up to that multiple. What is there means nothing.
    static constexpr std::size_t kRowPadding = 64;

    Table(const ComponentSet& components, std::span<const ComponentDef> definitions);

    [[nodiscard]] const ComponentSet& components() const { return components_; }
    [[nodiscard]] bool has(ComponentId component) const { return components_.contains(component); }
    [[nodiscard]] bool matches(const Query& query) const { return components_.matches(query.all, query.none); }

    [[nodiscard]] std::size_t size() const { return size_; }
    /// The slot of each row's entity; `World::entityAt` gives the handle.
    [[nodiscard]] std::span<const std::uint32_t> slots() const { return {slotColumn(), size_}; }

    /// The table must have the component.
    [[nodiscard]] std::byte* data(ComponentId component, std::size_t field) {
        return columnOf(component, field).data.get();
    }
    [[nodiscard]] const std::byte* data(ComponentId component, std::size_t field) const {
        return columnOf(component, field).data.get();
    }
    template <PlainData T>
    [[nodiscard]] std::span<T> column(ComponentId component, std::size_t field) {
        RONDO_ASSERT(columnOf(component, field).width == sizeof(T));
        return {reinterpret_cast<T*>(data(component, field)), size_};
    }
    template <PlainData T>
    [[nodiscard]] std::span<const T> column(ComponentId component, std::size_t field) const {
        RONDO_ASSERT(columnOf(component, field).width == sizeof(T));
        return {reinterpret_cast<const T*>(data(component, field)), size_};
    }

    /// The table must have `ComponentId::Transform`.
    [[nodiscard]] Transform transformAt(std::size_t row) const;

    [[nodiscard]] std::size_t memoryUsed() const;

private:
    friend class World;
    friend class WorldArchive;

    struct Free {
        void operator()(std::byte* block) const;
    };
    struct Column {
        std::unique_ptr<std::byte, Free> data;
        FieldValue initial;
        std::uint32_t offset = 0; ///< In the component's C++ struct.
        std::uint16_t field = 0;
        ComponentId component{};
        FieldType type = FieldType::U32;
        std::uint8_t width = 4;

        [[nodiscard]] std::byte* at(std::size_t row) const { return data.get() + row * width; }
    };

    [[nodiscard]] const Column& columnOf(ComponentId component, std::size_t field) const {
        RONDO_ASSERT(has(component));
        return columns_[firstColumn_[static_cast<std::size_t>(component)] + field];
    }
    [[nodiscard]] std::span<const Column> columnsOf(ComponentId component) const;
    [[nodiscard]] std::span<const Column> fieldColumns() const { return std::span(columns_).subspan(1); }
    [[nodiscard]] std::uint32_t* slotColumn() const { return reinterpret_cast<std::uint32_t*>(columns_[0].data.get()); }

    /// Adds a row, with the values of `source`'s row where it has them and initial values elsewhere.
    std::uint32_t append(std::uint32_t slot, const Table* source = nullptr, std::size_t sourceRow = 0);
    /// Moves the last row into the hole.
    void erase(std::size_t row);
    void reserve(std::size_t rows);
    void save(SnapshotWriter& out) const;
    void restore(SnapshotReader& in);

    ComponentSet components_;
    std::vector<Column> columns_;            ///< The slots, then each component's fields in order.
    std::vector<std::uint32_t> firstColumn_; ///< By component, with one more to mark the end.
    std::size_t size_ = 0, capacity_ = 0;
};

} // namespace rondo
