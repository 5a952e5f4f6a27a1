// Tells when files on disk have been edited, once whoever is saving them has finished.
//
//     FileWatcher watcher;            // before the files are first read
//     watcher.watch({"game/main.mjs"});
//     for (const std::string& path : watcher.poll(now())) load(path); // once a frame
//
// It follows paths and not files, so a file may be missing, or be replaced by a rename, and so may its folder.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace rondo::platform {

class FileWatcher {
public:
    // How many seconds a changed file must stay as it is before it counts as saved.
    static constexpr double kQuiet = 0.015;
    /// Many editors first empty a file, or move it away.
    static constexpr double kQuietIfAbsent = 0.5;
    /// While the program that wrote to it has not closed it, where the system tells of that.
    static constexpr double kQuietIfOpen = 2;

    FileWatcher();
    FileWatcher(const FileWatcher&) = delete;
    FileWatcher& operator=(const FileWatcher&) = delete;
    ~FileWatcher();

    /// Replaces the list. A file that is new to it counts as changed if it was written since `poll` last gave any,
    /// or since the watcher was made, so that no edit is lost between reading a file and watching it.
    void watch(std::span<const std::string> paths);
    /// The files that have changed, appeared or gone, in order of their paths; none while any is still being saved.
    /// `now` is in seconds. It never waits, and while nothing changes it allocates nothing.
    [[nodiscard]] std::vector<std::string> poll(double now);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace rondo::platform
