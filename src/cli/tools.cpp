#include "tools.hpp"

#include <rondo/tools/network_panel.hpp>

namespace rondo::cli {

std::unique_ptr<player::Overlay> createTools(const Arguments& arguments, const net::Match* match) {
    auto made = std::make_unique<tools::Tools>(tools::Options{.startOpen = arguments.opensTools});
    if (match) made->addPanel(tools::networkPanel(*match));
    return made;
}

} // namespace rondo::cli
