// The parts of PlayCanvas's API that Rondo lacks, so that an error can name them.
//
// A missing member is plainly `undefined`, as it is on a PlayCanvas built without that feature. So a script can test
// for it, and no lookup pays for it. Only when a script trips over one is its source searched for the reason.
#pragma once

#include <rondo/core/source.hpp>

namespace rondo::scripts {

/// Whether PlayCanvas exports this name, of those that Rondo may not.
[[nodiscard]] bool isLackingExport(std::string_view name);
/// Whether `addComponent` takes this name in PlayCanvas only.
[[nodiscard]] bool isLackingComponent(std::string_view name);
[[nodiscard]] std::string lackingMessage(std::string_view what);

/// Rewrites a `TypeError` that came of using a member that Rondo lacks, with the code `scripts.lacking`.
void explainLackingMember(Error& error, const SourceFiles& files);

} // namespace rondo::scripts
