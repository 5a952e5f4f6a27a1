// A `rondo` command that runs while a test goes on.
#pragma once

#include "testing.hpp"

#include <csignal>
#include <functional>
#include <future>

namespace rondo::test {

/// Its folder is also where its saves and caches go. "out" and "err" there have what it has printed so far.
class BackgroundRondo {
public:
    explicit BackgroundRondo(std::vector<std::string> arguments) {
        for (const char* name : {"out", "err"}) folder.write(name, "");
        arguments.insert(arguments.begin(),
                         {"sh", "-c", R"(echo $$ >pid; exec "$@" >out 2>err)", "sh", programPath("rondo")});
        const ProcessOptions options{folder.path(),
                                     {"XDG_DATA_HOME=" + folder.path(), "XDG_CACHE_HOME=" + folder.path()}};
        running_ = std::async(std::launch::async, runProcess, std::move(arguments), options);
    }
    BackgroundRondo(const BackgroundRondo&) = delete;
    BackgroundRondo& operator=(const BackgroundRondo&) = delete;
    ~BackgroundRondo() {
        if (running_.valid()) quit();
    }

    /// Each gives its exit status.
    int wait() { return running_.get().status; }
    int quit(int signal = SIGINT) {
        if (isRunning()) kill(std::stoi(read("pid")), signal);
        return wait();
    }
    [[nodiscard]] std::string read(const std::string& name) const { return readFile(folder.path() + "/" + name); }

    /// Waits for it to be true, for up to a minute while the command runs.
    [[nodiscard]] testing::AssertionResult eventually(const std::function<bool()>& condition) const {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
        while (isRunning() && std::chrono::steady_clock::now() < deadline)
            if (condition()) return testing::AssertionSuccess();
        return testing::AssertionFailure() << read("out") << read("err");
    }

    TempFolder folder;

private:
    [[nodiscard]] bool isRunning() const {
        return running_.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready;
    }

    std::future<ProcessResult> running_;
};

} // namespace rondo::test
