// A browser decodes in its own time, so here every clip keeps its file, and the output has it decoded when it plays.
#include <rondo/audio/clip.hpp>

namespace rondo::audio {

Result<Clip> Clip::load(std::shared_ptr<const std::string> bytes) {
    const Result<assets::SoundOutline> outline = assets::outlineSound(*bytes);
    RONDO_TRY(outline);
    return Clip({.outline = *outline, .file = std::move(bytes)});
}

} // namespace rondo::audio
