// A script's typed `params`, and the `values` that one entity gives them.
#pragma once

#include "param_scope.hpp"

#include <rondo/core/json.hpp>

namespace rondo::behaviors::script {

/// Checks both keys of a script behavior, and packs `input.params`. That is empty if it declares no `params`.
[[nodiscard]] Result<std::string> resolveParams(const Json& behavior, const SourceFile& document,
                                                const ParamScope& scope);

} // namespace rondo::behaviors::script
