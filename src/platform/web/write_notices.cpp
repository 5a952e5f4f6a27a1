// The page's files are in memory, and each is written in one step. So `stat` tells all that there is to tell.
#include "write_notices.hpp"

namespace rondo::platform {

WriteNotices::WriteNotices() : descriptor_(-1) {}

WriteNotices::~WriteNotices() {
    std::ignore = descriptor_;
}

void WriteNotices::listenTo(const std::set<std::string>&) {}

void WriteNotices::drain(const std::function<void(const std::string&, bool)>&) {}

} // namespace rondo::platform
