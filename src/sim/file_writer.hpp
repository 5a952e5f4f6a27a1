// Replaces files so that a crash or a power cut leaves each either as it was or complete.
#pragma once

#include <rondo/core/error.hpp>
#include <rondo/world/input.hpp>

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

namespace rondo::sim {

/// Works on a thread of its own, since waiting for a disk takes longer than a frame.
class FileWriter {
public:
    FileWriter();
    FileWriter(const FileWriter&) = delete;
    FileWriter& operator=(const FileWriter&) = delete;
    /// Finishes first.
    ~FileWriter();

    /// Makes its folders too. It takes the place of a write to the same path that has not begun.
    void write(const std::string& path, std::string bytes);
    void finish();
    [[nodiscard]] std::vector<Error> takeFailures();
    /// `Failed` lasts until a later batch of files is written.
    [[nodiscard]] SaveProgress progress();

private:
    void work();

    std::mutex mutex_;
    std::condition_variable changed_;
    std::map<std::string, std::string> pending_;
    std::vector<Error> failures_;
    bool busy_ = false, closing_ = false, lastFailed_ = false;
    std::thread thread_;
};

} // namespace rondo::sim
