// One entity's fields of one component, by typed index.
//
//     constexpr Cell<double> kAngle{0};
//     if (const Cells cells(world, entity, component); cells) cells[kAngle] += 1;
#pragma once

#include <rondo/world/world.hpp>

namespace rondo::behaviors {

template <class T>
struct Cell {
    std::size_t index = 0;
};

/// Valid until an entity or a component is added or removed. `Owner` is `World` or `const World`.
template <class Owner>
class Cells {
public:
    /// False if the entity lacks the component.
    Cells(Owner& world, Entity entity, ComponentId component) : component_(component) {
        if (!world.has(entity, component)) return;
        table_ = &world.tableOf(entity);
        row_ = world.rowOf(entity);
    }

    explicit operator bool() const { return table_ != nullptr; }
    template <class T>
    auto& operator[](Cell<T> cell) const {
        return table_->template column<T>(component_, cell.index)[row_];
    }

private:
    std::conditional_t<std::is_const_v<Owner>, const Table, Table>* table_ = nullptr;
    std::size_t row_ = 0;
    ComponentId component_;
};

} // namespace rondo::behaviors
