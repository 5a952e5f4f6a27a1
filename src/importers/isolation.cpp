#include "isolation.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <fstream>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>

namespace rondo::importers {
namespace {

constexpr std::uint64_t kMiB = 1 << 20;
constexpr std::uint64_t kBaseMemory = 512 * kMiB, kMemoryPerByte = 200, kMostMemory = 16384 * kMiB;
constexpr std::uint64_t kBaseSeconds = 20, kSecondsPerMiB = 2;
constexpr std::chrono::milliseconds kPoll{20};
constexpr std::chrono::minutes kLongPatience{5};

/// What the child sends: this, then `size` bytes of text.
struct Message {
    enum class Kind : std::uint64_t { Progress, Output, ErrorText, ErrorHint, ErrorCode };

    Kind kind = Kind::Progress;
    std::uint64_t size = 0;
    double fraction = 0;
    std::uint32_t line = 0, column = 0;
};

void send(int pipe, Message message, std::string_view text) {
    message.size = text.size();
    for (std::string_view rest : {std::string_view(reinterpret_cast<const char*>(&message), sizeof message), text}) {
        while (!rest.empty()) {
            const ssize_t count = write(pipe, rest.data(), rest.size());
            if (count < 0 && errno != EINTR) _exit(1); // the parent has gone
            rest.remove_prefix(std::max<ssize_t>(count, 0));
        }
    }
}

void setLimit(decltype(RLIMIT_AS) resource, std::uint64_t value) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min<rlim_t>(value, limit.rlim_max);
    setrlimit(resource, &limit);
}

/// Lets go of the parent's files, handlers and terminal, and gives the pipe's new number.
int detach(int pipe) {
    constexpr int kPipe = 3, kMostFiles = 1024;
    dup2(pipe, kPipe);
    const int nothing = open("/dev/null", O_RDWR);
    for (int file = 0; file < kPipe; file++) dup2(nothing, file);
    for (int file = kPipe + 1; file < kMostFiles; file++) close(file);
    for (int signal = 1; signal < NSIG; signal++) std::signal(signal, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    setLimit(RLIMIT_CORE, 0);
    return kPipe;
}

[[noreturn]] void beChild(int pipe, const Work& work) noexcept {
    Supervisor supervisor(pipe);
    Result<std::string> result;
    try {
        result = work(supervisor);
    } catch (const std::bad_alloc&) {
        result = outOfMemory();
    }
    if (result) {
        send(pipe, {Message::Kind::Output}, *result);
    } else {
        const Error& error = result.error();
        send(pipe, {Message::Kind::ErrorText}, error.message);
        send(pipe, {Message::Kind::ErrorHint}, error.hint);
        send(pipe, {.kind = Message::Kind::ErrorCode, .line = error.where.line, .column = error.where.column},
             error.code);
    }
    _exit(0);
}

/// The parent's end.
class Child {
public:
    Child(pid_t id, int pipe, const assets::ProgressListener& listener, std::chrono::milliseconds patience)
        : id_(id), pipe_(pipe), listener_(listener), patience_(patience) {}
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        close(pipe_);
        if (id_ == 0) return;
        kill(id_, SIGKILL);
        reap();
    }

    Result<std::string> result() {
        Error error;
        while (true) {
            Message message;
            RONDO_TRY(receive({reinterpret_cast<char*>(&message), sizeof message}));
            if (message.size > kMostMemory) return outOfMemory();
            std::string text(message.size, '\0');
            RONDO_TRY(receive(text));
            switch (message.kind) {
            case Message::Kind::Progress:
                stage_ = std::move(text);
                fraction_ = std::clamp(message.fraction, fraction_, 1.0);
                RONDO_TRY(tellListener());
                break;
            case Message::Kind::Output: return text;
            case Message::Kind::ErrorText: error.message = std::move(text); break;
            case Message::Kind::ErrorHint: error.hint = std::move(text); break;
            case Message::Kind::ErrorCode:
                return fail(text, error.message, {.line = message.line, .column = message.column}, error.hint);
            }
        }
    }

private:
    Status tellListener() {
        if (listener_ && !listener_(stage_, fraction_)) return fail("import.cancelled", "baking was cancelled");
        return {};
    }

    Status receive(std::span<char> to) {
        while (!to.empty()) {
            if (pollfd watched{pipe_, POLLIN}; poll(&watched, 1, kPoll.count()) <= 0) {
                RONDO_TRY(tellListener());
                if (isStuck()) return fail("import.stuck", "the importer stopped making progress");
                continue;
            }
            const ssize_t count = read(pipe_, to.data(), to.size());
            if (count == 0 || (count < 0 && errno != EINTR)) return died();
            to = to.subspan(std::max<ssize_t>(count, 0));
        }
        return {};
    }

    /// One that waits for ever uses no processor time, so it never meets its limit on that.
    bool isStuck() {
        clockid_t clock{};
        timespec used{};
        if (clock_getcpuclockid(id_, &clock) != 0 || clock_gettime(clock, &used) != 0) return false;
        const std::pair now(used.tv_sec, used.tv_nsec);
        idle_ = std::exchange(used_, now) == now ? idle_ + kPoll : std::chrono::milliseconds();
        return idle_ > patience_;
    }

    int reap() {
        int status = 0;
        while (waitpid(id_, &status, 0) < 0 && errno == EINTR) continue;
        id_ = 0;
        return status;
    }

    std::unexpected<Error> died() {
        const int status = reap(), signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
        if (signal == SIGXCPU) return tooSlow();
        if (signal == SIGKILL) return outOfMemory();
        return fail("import.malformed", "the importer could not cope with this file, which is probably damaged", {},
                    "export it again, as glTF if you can");
    }

    static std::unexpected<Error> tooSlow() {
        return fail("import.too-slow", "this takes far longer to import than a file of its size should", {},
                    "it may be damaged; export it again");
    }

    pid_t id_;
    int pipe_;
    const assets::ProgressListener& listener_;
    std::chrono::milliseconds patience_, idle_{};
    std::pair<std::time_t, long> used_;
    std::string stage_ = "reading";
    double fraction_ = 0;
};

Result<std::string> attempt(const Work& work, const assets::ProgressListener& listener,
                            std::chrono::milliseconds patience) {
    std::array ends{-1, -1};
    const pid_t id = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
    if (id == 0) beChild(detach(ends[1]), work);
    const char* cause = std::strerror(errno);
    close(ends[1]);
    if (id > 0) return Child(id, ends[0], listener, patience).result();
    close(ends[0]);
    return fail("import.failed", format("cannot start a process to import it: {}", cause));
}

} // namespace

Supervisor::Supervisor(int pipe) : pipe_(pipe) {
    std::ifstream("/proc/self/statm") >> memoryAtStart_;
    memoryAtStart_ *= sysconf(_SC_PAGESIZE);
    allowFor(0);
}

void Supervisor::report(std::string_view stage, double fraction) const {
    if (pipe_ >= 0) send(pipe_, {.fraction = fraction}, stage);
}

void Supervisor::allowFor(std::uint64_t inputBytes) {
    if (pipe_ < 0) return;
    inputBytes_ += inputBytes;
    setLimit(RLIMIT_CPU, kBaseSeconds + inputBytes_ / kMiB * kSecondsPerMiB);
    if (memoryAtStart_ > 0)
        setLimit(RLIMIT_AS, memoryAtStart_ + std::min(kBaseMemory + inputBytes_ * kMemoryPerByte, kMostMemory));
}

std::unexpected<Error> outOfMemory() {
    return fail("import.too-large", "this needs far more memory to import than a file of its size should", {},
                "it may be damaged; export it again");
}

Result<std::string> isolate(const Work& work, const assets::ProgressListener& listener,
                            std::chrono::milliseconds patience) {
    Result<std::string> result = attempt(work, listener, patience);
    // A lock that another thread held at the moment of the fork stays held in the child. The next will be luckier;
    // and if the cause was a slow disk, it is given time.
    if (!result && result.error().code == "import.stuck") return attempt(work, listener, kLongPatience);
    return result;
}

} // namespace rondo::importers
