// What every back end refuses before its driver can.
#pragma once

#include <rondo/gpu/resources.hpp>

namespace rondo::gpu {

[[nodiscard]] Status checkBufferSize(std::size_t size);

} // namespace rondo::gpu
