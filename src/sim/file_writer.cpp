#include "file_writer.hpp"

#include <rondo/core/files.hpp>
#include <rondo/core/text.hpp>
#include <rondo/core/threads.hpp>

#include <filesystem>
#include <utility>

namespace rondo::sim {
namespace {

Status writeWithFolders(const std::string& path, std::string_view bytes) {
    std::error_code error;
    std::filesystem::create_directories(std::filesystem::path(path).parent_path(), error);
    if (!error) error = replaceFile(path, bytes);
    if (error) return fail("save.unwritable", format("cannot write {}: {}", path, error.message()));
    return {};
}

} // namespace

FileWriter::FileWriter() : closing_(!kHasThreads) {
    if (kHasThreads) thread_ = std::thread([this] { work(); });
}

FileWriter::~FileWriter() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
    }
    changed_.notify_all();
    if (kHasThreads) thread_.join();
}

void FileWriter::write(const std::string& path, std::string bytes) {
    {
        const std::scoped_lock lock(mutex_);
        pending_[path] = std::move(bytes);
    }
    kHasThreads ? changed_.notify_all() : work();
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
            Status status = writeWithFolders(path, bytes);
            lock.lock();
            lastFailed_ = lastFailed_ || !status;
            if (!status) failures_.push_back(std::move(status.error()));
        }
        busy_ = false;
        changed_.notify_all();
    }
}

} // namespace rondo::sim
