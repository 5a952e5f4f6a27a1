// TrueType and OpenType fonts. They need no renderer.
#pragma once

#include <rondo/core/error.hpp>

#include <memory>

namespace rondo::ui {

class Face;

/// Copies share it, on one thread. Null stands for the default font, which also supplies what another lacks.
using Font = std::shared_ptr<Face>;

/// From the contents of a file, which it holds on to. Fails with "font.unreadable".
[[nodiscard]] Result<Font> loadFont(std::shared_ptr<const std::string> file);
/// Whether `loadFont` would succeed. Any thread may ask.
[[nodiscard]] Status checkFont(std::string_view file);

} // namespace rondo::ui
