// 2D collision, as js/physics/bodies2d.mjs shows it to scripts.
#pragma once

namespace rondo::scripts {

class Bindings;
class Bridge;

void addBody2dBindings(Bindings& bindings);
/// Fires the events of the step's contacts on each `body2d` and `collider2d` that has listeners.
[[nodiscard]] bool deliverContacts2d(Bridge& bridge);

} // namespace rondo::scripts
