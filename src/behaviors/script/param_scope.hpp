#pragma once

#include <optional>
#include <string_view>

namespace rondo::behaviors {

/// What a script's `entity` and `asset` params may name.
class ParamScope {
public:
    /// A 3D prefab's scripts cannot name entities.
    [[nodiscard]] virtual bool inPrefab() const = 0;
    /// Whether the scene has an entity with this id.
    [[nodiscard]] virtual bool hasEntity(std::string_view id) const = 0;
    /// Nothing if the game has no such asset. Empty if it has, and the kind ("image", "audio") is not known.
    [[nodiscard]] virtual std::optional<std::string_view> assetKind(std::string_view name) const = 0;

protected:
    ~ParamScope() = default;
};

} // namespace rondo::behaviors
