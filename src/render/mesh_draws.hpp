// What drawing meshes for the camera and for the lights has in common.
#pragma once

#include "draw_queue.hpp"

namespace rondo::render {

/// The streams of a pipeline whose instances are whole `Instance`s, or `Placement`s alone.
[[nodiscard]] std::span<const gpu::StreamLayout> streamsOf(const Variant& variant, bool wholeInstances);

/// All of a draw but its pipeline, its first group and its instances.
[[nodiscard]] Result<gpu::Draw> drawOf(gpu::Device& device, Poses& poses, const BatchKey& key);

inline constexpr std::size_t kInstanceStream = 1;

} // namespace rondo::render
