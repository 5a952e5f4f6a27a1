// What a file looks like to `stat` decides whether it has changed. The system's notices only say where to look
// first, and that a writer is not done, so nothing is missed without them.
#include <rondo/platform/file_watcher.hpp>

#include "write_notices.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <optional>
#include <utility>

namespace rondo::platform {
namespace {

using std::chrono::nanoseconds;

/// The files that one poll looks at without a notice. They take turns, so that thousands cost no more than these.
constexpr std::size_t kLooksPerPoll = 64;

nanoseconds sinceEpoch(timespec time) {
    return std::chrono::seconds(time.tv_sec) + nanoseconds(time.tv_nsec);
}

/// By the clock that stamps files, which lags behind the exact one.
nanoseconds fileClock() {
    timespec time{};
    if (clock_gettime(CLOCK_REALTIME_COARSE, &time) != 0) clock_gettime(CLOCK_REALTIME, &time); // A browser has one.
    return sinceEpoch(time);
}

/// All zeros for a missing file.
struct Stamp {
    std::uint64_t inode = 0;
    std::int64_t size = 0;
    nanoseconds written{}, changed{};

    bool operator==(const Stamp&) const = default;
};

Stamp stampOf(const std::string& path) {
    struct stat file{};
    if (stat(path.c_str(), &file) != 0) return {};
    return {file.st_ino, file.st_size, sinceEpoch(file.st_mtim), sinceEpoch(file.st_ctim)};
}

struct Watched {
    Stamp stamp;
    std::optional<double> changedAt; ///< Set while there is a change that has not been given out.
    bool isOpen = false, hasNotice = false;

    [[nodiscard]] bool isSaved(double now) const {
        const double quiet = isOpen            ? FileWatcher::kQuietIfOpen
                             : stamp.size == 0 ? FileWatcher::kQuietIfAbsent
                                               : FileWatcher::kQuiet;
        return !changedAt || now - *changedAt >= quiet;
    }
};

} // namespace

struct FileWatcher::Parts {
    void listen() {
        std::set<std::string> folders;
        for (const auto& [path, file] : files) folders.insert(path.substr(0, path.rfind('/') + 1));
        notices.listenTo(folders);
    }

    void look(const std::string& path, Watched& file, double now) const {
        const Stamp stamp = stampOf(path);
        if (std::exchange(file.stamp, stamp) == stamp) return;
        // The time since the write counts as quiet, or a game with long frames would need two of them to see it.
        const std::chrono::duration<double> age = fileClock() - stamp.changed;
        file.changedAt = std::clamp(now - age.count(), std::min(polledAt.value_or(now), now), now);
    }

    std::map<std::string, Watched> files;
    WriteNotices notices;
    nanoseconds givenAt = fileClock();
    std::optional<double> polledAt;
    std::size_t turn = 0; ///< The first of the files whose turn it is.
};

FileWatcher::FileWatcher() : parts_(std::make_unique<Parts>()) {}
FileWatcher::~FileWatcher() = default;

void FileWatcher::watch(std::span<const std::string> paths) {
    std::map<std::string, Watched> before = std::exchange(parts_->files, {});
    for (const std::string& path : paths) {
        if (auto known = before.extract(path)) {
            parts_->files.insert(std::move(known));
        } else if (const Stamp stamp = stampOf(path); stamp.changed < parts_->givenAt) {
            parts_->files.try_emplace(path, stamp);
        } else {
            parts_->files.try_emplace(path, Watched{.hasNotice = true});
        }
    }
    parts_->listen();
}

std::vector<std::string> FileWatcher::poll(double now) {
    std::map<std::string, Watched>& files = parts_->files;
    parts_->notices.drain([&](const std::string& path, bool isOpen) {
        const auto found = files.find(path);
        if (found == files.end()) return;
        found->second.isOpen = isOpen;
        found->second.hasNotice = true;
    });

    bool anyChanged = false, allSaved = true;
    for (std::size_t index = 0; auto& [path, file] : files) {
        const bool hasTurn = index++ - parts_->turn < kLooksPerPoll;
        if (std::exchange(file.hasNotice, false) || file.changedAt || hasTurn) parts_->look(path, file, now);
        anyChanged |= file.changedAt.has_value();
        allSaved &= file.isSaved(now);
    }
    parts_->turn = parts_->turn + kLooksPerPoll < files.size() ? parts_->turn + kLooksPerPoll : 0;
    parts_->polledAt = now;
    if (!anyChanged || !allSaved) return {};

    std::vector<std::string> changed;
    for (auto& [path, file] : files) {
        if (std::exchange(file.changedAt, std::nullopt)) changed.push_back(path);
        file.isOpen = false;
    }
    parts_->givenAt = fileClock();
    parts_->listen(); // A folder may have been made, or replaced.
    return changed;
}

} // namespace rondo::platform
