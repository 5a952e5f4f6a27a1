#include "write_notices.hpp"

#include <sys/inotify.h>
#include <unistd.h>

#include <cstdint>
#include <cstring>
#include <utility>

namespace rondo::platform {

WriteNotices::WriteNotices() : descriptor_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {}

WriteNotices::~WriteNotices() {
    if (descriptor_ >= 0) close(descriptor_);
}

void WriteNotices::listenTo(const std::set<std::string>& folders) {
    constexpr std::uint32_t kEvents = IN_MODIFY | IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_ONLYDIR;
    const std::multimap<int, std::string> before = std::exchange(folders_, {});
    for (const std::string& folder : folders) {
        const int number = inotify_add_watch(descriptor_, folder.empty() ? "." : folder.c_str(), kEvents);
        if (number >= 0) folders_.emplace(number, folder);
    }
    for (const auto& [number, folder] : before)
        if (!folders_.contains(number)) inotify_rm_watch(descriptor_, number);
}

void WriteNotices::drain(const std::function<void(const std::string&, bool)>& notice) {
    // A folder that is written to without pause must not hold up the frame.
    constexpr int kMostReads = 16;
    char buffer[4096];
    for (int reads = 0; reads < kMostReads; reads++) {
        const ssize_t size = read(descriptor_, buffer, sizeof buffer);
        if (size <= 0) return;
        inotify_event event{};
        for (const char* at = buffer; at < buffer + size; at += sizeof event + event.len) {
            std::memcpy(&event, at, sizeof event);
            if (event.len == 0) continue;
            for (auto [folder, end] = folders_.equal_range(event.wd); folder != end; ++folder)
                notice(path_.assign(folder->second).append(at + sizeof event), (event.mask & IN_MODIFY) != 0);
        }
    }
}

} // namespace rondo::platform
