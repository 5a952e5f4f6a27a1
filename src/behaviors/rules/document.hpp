// Ways through a game file that has passed the schema.
#pragma once

#include <rondo/core/json.hpp>

namespace rondo::behaviors::document {

/// An absent key gives null, whose keys are all absent and whose lists are empty.
inline const Json& at(const Json& object, std::string_view key) {
    static const Json kAbsent;
    const Json* value = object.find(key);
    return value ? *value : kAbsent;
}

/// Calls `visit(owner, isPrefab)` for each scene and then each prefab. Both list their `entities`.
void forEachOwner(const Json& game, auto&& visit) {
    for (const Json& scene : at(game, "scenes").items) visit(scene, false);
    for (const JsonMember& prefab : at(game, "prefabs").members) visit(prefab.value, true);
}

} // namespace rondo::behaviors::document
