#include "copy_field.hpp"

#include <rondo/world/table.hpp>

namespace rondo {
namespace {

constexpr std::align_val_t kAlignment{64};

} // namespace

void Table::Free::operator()(std::byte* block) const {
    ::operator delete(block, kAlignment);
}

Table::Table(const ComponentSet& components, std::span<const ComponentDef> definitions)
    : components_(components), columns_(1) {
    for (std::size_t index = 0; index < definitions.size(); index++) {
        const auto component = static_cast<ComponentId>(index);
        if (!has(component)) continue;
        firstColumn_.resize(index + 1, static_cast<std::uint32_t>(columns_.size()));
        std::uint16_t number = 0;
        for (const FieldDef& field : definitions[index].fields) {
            columns_.push_back({nullptr, field.initial, field.offset, number++, component, field.type,
                                static_cast<std::uint8_t>(sizeOf(field.type))});
        }
    }
    firstColumn_.push_back(static_cast<std::uint32_t>(columns_.size()));
}

std::span<const Table::Column> Table::columnsOf(ComponentId component) const {
    RONDO_ASSERT(has(component));
    const auto index = static_cast<std::size_t>(component);
    return std::span(columns_).subspan(firstColumn_[index], firstColumn_[index + 1] - firstColumn_[index]);
}

std::size_t Table::memoryUsed() const {
    std::size_t bytes = 0;
    for (const Column& column : columns_) bytes += capacity_ * column.width;
    return bytes;
}

std::uint32_t Table::append(std::uint32_t slot, const Table* source, std::size_t sourceRow) {
    if (size_ == capacity_) reserve(size_ + size_ / 2 + 1);
    slotColumn()[size_] = slot;
    for (const Column& column : fieldColumns()) {
        const bool carried = source && source->has(column.component);
        copyField(column.at(size_),
                  carried ? source->columnOf(column.component, column.field).at(sourceRow) : column.initial.data(),
                  column.width);
    }
    return static_cast<std::uint32_t>(size_++);
}

void Table::erase(std::size_t row) {
    if (row == --size_) return;
    for (const Column& column : columns_) copyField(column.at(row), column.at(size_), column.width);
}

void Table::reserve(std::size_t rows) {
    if (rows <= capacity_) return;
    capacity_ = (rows + kRowPadding - 1) / kRowPadding * kRowPadding;
    for (Column& column : columns_) {
        auto* grown = static_cast<std::byte*>(::operator new(capacity_ * column.width, kAlignment));
        if (size_ > 0) std::memcpy(grown, column.data.get(), size_ * column.width);
        column.data.reset(grown);
    }
}

void Table::save(SnapshotWriter& out) const {
    out.value(size_);
    for (const Column& column : columns_) out.bytes({column.data.get(), size_ * column.width});
}

void Table::restore(SnapshotReader& in) {
    std::size_t rows = 0;
    in.value(rows);
    size_ = 0;
    reserve(rows);
    size_ = rows;
    for (const Column& column : columns_) in.bytes({column.data.get(), size_ * column.width});
}

} // namespace rondo
