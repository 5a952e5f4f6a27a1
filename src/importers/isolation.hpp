// Runs work in a child process, where a crash, a hang or a runaway allocation is only an error. It guards against
// damaged files, and is no sandbox: the child has the parent's rights.
#pragma once

#include <rondo/assets/source.hpp>

#include <chrono>

namespace rondo::importers {

/// The child's link to its parent. One made with no pipe does nothing, for work that is not isolated.
class Supervisor {
public:
    Supervisor() = default;
    explicit Supervisor(int pipe);

    void report(std::string_view stage, double fraction) const;
    /// Memory and time are granted in proportion to the input that there really is, never to what a header claims.
    void allowFor(std::uint64_t inputBytes);

private:
    int pipe_ = -1;
    std::uint64_t memoryAtStart_ = 0, inputBytes_ = 0;
};

[[nodiscard]] std::unexpected<Error> outOfMemory();

using Work = std::function<Result<std::string>(Supervisor&)>;

/// Work that lies idle for longer than `patience` is started once more. Of an error's place, only the line and column
/// come back.
[[nodiscard]] Result<std::string> isolate(const Work& work, const assets::ProgressListener& listener,
                                          std::chrono::milliseconds patience = std::chrono::seconds(5));

} // namespace rondo::importers
