#include <rondo/player/player.hpp>

namespace rondo::player {
namespace {

Status cannotCapture(const std::string& pngPath) {
    return fail("capture.unsupported", "the web player draws only on a page, and not to a file", {pngPath},
                "use 'rondo capture' on a desktop");
}

} // namespace

Status capture(const sim::Simulation&, const std::string& pngPath, const CaptureOptions&) {
    return cannotCapture(pngPath);
}

Status capture(const World&, const std::string& pngPath, const CaptureOptions&) {
    return cannotCapture(pngPath);
}

} // namespace rondo::player
