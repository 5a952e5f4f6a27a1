// Typed runs of numbers in a document's buffers: interleaved, quantised or sparse.
#pragma once

#include "document.hpp"

namespace rondo::importers::gltf {

/// What an accessor must look like.
struct Expected {
    std::size_t width = 1;            ///< Numbers to an element.
    std::optional<std::size_t> count; ///< Elements.
};

/// Empty if `reference` is absent, or after a fault.
[[nodiscard]] std::vector<float> readFloats(Document& document, const Json& reference, Expected expected);
[[nodiscard]] std::vector<std::uint32_t> readIndices(Document& document, const Json& reference, Expected expected);

} // namespace rondo::importers::gltf
