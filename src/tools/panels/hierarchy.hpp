// Every entity, to choose among.
#pragma once

#include "desk.hpp"
#include "panels/entity_list.hpp"
#include "throttle.hpp"

namespace rondo::tools {

/// Its name, else its id, else its serial number. The root goes by its scene's id.
[[nodiscard]] std::string titleOf(const sim::Simulation& simulation, Entity entity);

class Hierarchy {
public:
    void draw(Desk& desk);

private:
    void drawRow(Desk& desk, const EntityList::Row& line);
    void scrollTo(Entity entity) const;

    EntityList list_;
    Throttle throttle_;
    std::string search_;
};

} // namespace rondo::tools
