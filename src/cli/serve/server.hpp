// A web server that only this machine can reach. It does its work within `serveFor`, on the caller's thread.
#pragma once

#include "http.hpp"

#include <chrono>
#include <functional>
#include <optional>
#include <system_error>

namespace rondo::cli::http {

class Server {
public:
    /// A request that gets no response is held, until a later `askAgain` gives it one or its client leaves.
    using Handler = std::function<std::optional<Response>(const Request&)>;

    explicit Server(Handler handler);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    ~Server();

    /// On 127.0.0.1. Port 0 is any that is free. After a failure it may be called again.
    [[nodiscard]] std::error_code listen(std::uint16_t port);
    [[nodiscard]] std::uint16_t port() const;

    /// False once SIGINT or SIGTERM has come.
    [[nodiscard]] bool serveFor(std::chrono::milliseconds time);
    void askAgain();
    [[nodiscard]] bool holdsRequests() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace rondo::cli::http
