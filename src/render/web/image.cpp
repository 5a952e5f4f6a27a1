#include <rondo/render/image.hpp>

namespace rondo::render {

Status writePng(const Image&, const std::string& path) {
    return fail("image.write", "the web player cannot save pictures", {path}, "use 'rondo capture' on a desktop");
}

} // namespace rondo::render
