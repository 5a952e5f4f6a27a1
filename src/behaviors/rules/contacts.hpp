// Contacts become events, and set off collectibles and triggers.
#pragma once

#include "tuning.hpp"

namespace rondo::behaviors {

/// Records those of the physics step that has just run, each enter followed by what it set off. Adds to `score`.
Status recordContacts(Context& context, const Tuning& tuning, double& score);

} // namespace rondo::behaviors
