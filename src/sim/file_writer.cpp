#include "file_writer.hpp"

#include <rondo/core/text.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <utility>

namespace rondo::sim {
namespace {

namespace fs = std::filesystem;

std::error_code lastError() {
    return {errno, std::generic_category()};
}

std::error_code writeToDisk(const fs::path& path, std::string_view bytes) {
    using Closer = decltype([](std::FILE* open) { std::fclose(open); });
    const std::unique_ptr<std::FILE, Closer> file(std::fopen(path.c_str(), "wb"));
    const bool written = file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
                         std::fflush(file.get()) == 0 && fsync(fileno(file.get())) == 0;
    return written ? std::error_code() : lastError();
}

/// A new name is on the disk only once its folder is.
void syncFolder(const fs::path& folder) {
    const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}

Status replaceFile(const fs::path& path, std::string_view bytes) {
    // Two copies of a game may be saving at once.
    const fs::path draft = format("{}.{}.tmp", path.string(), getpid());
    std::error_code error, ignored;
    fs::create_directories(path.parent_path(), error);
    if (!error) error = writeToDisk(draft, bytes);
    if (!error) fs::rename(draft, path, error);
    if (error) {
        fs::remove(draft, ignored);
        return fail("save.unwritable", format("cannot write {}: {}", path.string(), error.message()));
    }
    syncFolder(path.parent_path());
    return {};
}

} // namespace

FileWriter::FileWriter() : thread_([this] { work(); }) {}

FileWriter::~FileWriter() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
    }
    changed_.notify_all();
    thread_.join();
}

void FileWriter::write(const std::string& path, std::string bytes) {
    const std::scoped_lock lock(mutex_);
    pending_[path] = std::move(bytes);
    changed_.notify_all();
}

void FileWriter::finish() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return pending_.empty() && !busy_; });
}

std::vector<Error> FileWriter::takeFailures() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(failures_, {});
}

SaveProgress FileWriter::progress() {
    const std::scoped_lock lock(mutex_);
    if (busy_ || !pending_.empty()) return SaveProgress::Saving;
    return lastFailed_ ? SaveProgress::Failed : SaveProgress::Idle;
}

void FileWriter::work() {
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [this] { return closing_ || !pending_.empty(); });
        if (pending_.empty()) return;
        // All at once, so that a file that is saved on every tick cannot keep another waiting.
        const auto batch = std::exchange(pending_, {});
        busy_ = true;
        lastFailed_ = false;
        for (const auto& [path, bytes] : batch) {
            lock.unlock();
            Status status = replaceFile(path, bytes);
            lock.lock();
            lastFailed_ = lastFailed_ || !status;
            if (!status) failures_.push_back(std::move(status.error()));
        }
        busy_ = false;
        changed_.notify_all();
    }
}

} // namespace rondo::sim
