// The threads that systems share their work between.
#pragma once

#include <cstdint>
#include <memory>

namespace rondo::drift {

class Workers {
public:
    /// `threads` counts the caller's. The others start with the first job that can use them.
    explicit Workers(std::uint32_t threads);
    ~Workers();

    [[nodiscard]] std::uint32_t threads() const { return threads_; }
    /// How many a job would get now: inside another job, only the caller's.
    [[nodiscard]] std::uint32_t available() const { return isBusy_ ? 1 : threads_; }

    /// Calls `job(index, thread)` for each index below `count`, starting them in order, and waits for them all.
    /// Thread 0 is the caller, which may well take every index. It allocates nothing once the threads have started.
    template <class Job>
    void run(std::uint32_t count, Job job) {
        if (count > 1 && available() > 1)
            return share(count, &job, [](void* self, std::uint32_t index, std::uint32_t thread) {
                (*static_cast<Job*>(self))(index, thread);
            });
        for (std::uint32_t index = 0; index < count; index++) job(index, 0U);
    }

private:
    using Call = void (*)(void* job, std::uint32_t index, std::uint32_t thread);
    struct Crew;

    void share(std::uint32_t count, void* job, Call call);

    std::uint32_t threads_;
    bool isBusy_ = false;
    std::unique_ptr<Crew> crew_;
};

} // namespace rondo::drift
