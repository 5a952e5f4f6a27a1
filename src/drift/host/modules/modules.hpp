// Each adds one module's functions to the table, in the order of the reference page.
#pragma once

#include "host/table.hpp"

namespace rondo::drift {

/// `std/math`, `std/time` and `drift/random`.
void addPureModules(std::vector<HostFunction>& table);
void addEcsModule(std::vector<HostFunction>& table);
void addTimeModule(std::vector<HostFunction>& table);
void addInputModule(std::vector<HostFunction>& table);
void addGameModule(std::vector<HostFunction>& table);
void addPhysicsModule(std::vector<HostFunction>& table);
/// The part of `drift/physics` that takes `Colliders`.
void addColliderFunctions(std::vector<HostFunction>& table);
void addSceneModule(std::vector<HostFunction>& table);
void addAudioModule(std::vector<HostFunction>& table);
void addHudModule(std::vector<HostFunction>& table);
void addPersistenceModule(std::vector<HostFunction>& table);
void addEffectsModule(std::vector<HostFunction>& table);
void addDebugModule(std::vector<HostFunction>& table);

} // namespace rondo::drift
