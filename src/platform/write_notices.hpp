// What the system tells of writes to the files in some folders. It may tell nothing, as on a network drive.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

namespace rondo::platform {

class WriteNotices {
public:
    WriteNotices();
    WriteNotices(const WriteNotices&) = delete;
    WriteNotices& operator=(const WriteNotices&) = delete;
    ~WriteNotices();

    /// Replaces the list. Each is empty, or ends with a slash. One that does not exist is passed over.
    void listenTo(const std::set<std::string>& folders);
    /// Hands over what has happened since the last call. `isOpen` is whether the writer may have more to write.
    void drain(const std::function<void(const std::string& path, bool isOpen)>& notice);

private:
    int descriptor_;
    std::multimap<int, std::string> folders_; ///< By the system's number, which links can make several share.
    std::string path_;
};

} // namespace rondo::platform
