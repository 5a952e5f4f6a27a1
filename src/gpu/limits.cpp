#include "limits.hpp"

#include <rondo/core/text.hpp>

namespace rondo::gpu {

Status checkSize(PixelSize size) {
    if (!size.empty() && size.width <= kMaxTextureSize && size.height <= kMaxTextureSize) return {};
    return fail("gpu.size", format("a picture of {} x {} pixels cannot be drawn", size.width, size.height), {},
                format("the width and the height must each be from 1 to {}", kMaxTextureSize));
}

Status checkBufferSize(std::size_t size) {
    if (size <= kMaxBufferSize) return {};
    return fail("gpu.size", format("a buffer of {} bytes is over the limit of {} MiB", size, kMaxBufferSize >> 20));
}

} // namespace rondo::gpu
