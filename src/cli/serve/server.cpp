#include "server.hpp"

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/signal_set.hpp>

#include <algorithm>
#include <array>
#include <csignal>

namespace rondo::cli::http {
namespace {

using Tcp = asio::ip::tcp;
using namespace std::chrono_literals;

constexpr std::size_t kMostConnections = 128;
/// How long a client may take over its request, or go without reading any of the response.
constexpr std::chrono::milliseconds kPatience = 20s;

class Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(Tcp::socket socket, const Server::Handler& handler) : socket_(std::move(socket)), handler_(handler) {}

    /// It reads for as long as it lives: to see the client leave, and since closing with bytes unread loses the reply.
    void read() {
        socket_.async_read_some(asio::buffer(piece_), [self = shared_from_this()](std::error_code error, auto size) {
            if (error) return self->loseClient();
            if (self->stage_ == Stage::Reading) self->take({self->piece_.data(), size});
            self->read();
        });
    }

    void askAgain() {
        if (!isHeld()) return;
        if (std::optional<Response> response = handler_(*request_)) respond(*std::move(response));
    }

    void noteTime(std::chrono::milliseconds passed) {
        if (isHeld()) return;
        waited_ += passed;
        if (waited_ > kPatience) close();
    }

    void close() {
        std::error_code ignored;
        std::ignore = socket_.close(ignored);
        stage_ = Stage::Closed;
    }

    [[nodiscard]] bool isHeld() const { return stage_ == Stage::Held; }
    [[nodiscard]] bool isClosed() const { return stage_ == Stage::Closed; }
    [[nodiscard]] std::chrono::milliseconds waited() const { return waited_; }

private:
    enum class Stage : std::uint8_t { Reading, Held, Writing, Written, Closed };

    void take(std::string_view bytes) {
        received_ += bytes;
        if (!request_) {
            const std::size_t end = received_.find(kEndOfHead);
            if (std::min(end, received_.size()) > kLongestHead) return respond(Response::refusal(Code::HeadTooLong));
            if (end == std::string::npos) return;
            auto parsed = parseHead(std::string_view(received_).substr(0, end + kEndOfHead.size()));
            if (!parsed) return respond(Response::refusal(parsed.error()));
            request_ = *std::move(parsed);
            received_.erase(0, end + kEndOfHead.size());
        }
        if (received_.size() < request_->bodySize) return;
        request_->body = received_.substr(0, request_->bodySize);
        stage_ = Stage::Held;
        askAgain();
    }

    void respond(Response response) {
        stage_ = Stage::Writing;
        response_ = std::move(response);
        head_ = response_.head();
        const bool wantsBody = !request_ || request_->method != Request::Method::Head;
        unsent_ = {asio::buffer(head_), wantsBody ? asio::buffer(*response_.body) : asio::const_buffer()};
        write();
    }

    void write() {
        waited_ = {};
        socket_.async_write_some(unsent_, [self = shared_from_this()](std::error_code error, std::size_t size) {
            for (asio::const_buffer& part : self->unsent_) {
                const std::size_t sent = std::min(size, part.size());
                part += sent;
                size -= sent;
            }
            if (error || self->isClosed()) return self->close();
            asio::buffer_size(self->unsent_) > 0 ? self->write() : self->finish();
        });
    }

    void finish() {
        std::error_code ignored;
        std::ignore = socket_.shutdown(Tcp::socket::shutdown_send, ignored);
        stage_ = Stage::Written;
        if (hasClientEnded_) close();
    }

    /// One that has only stopped sending may still be reading.
    void loseClient() {
        hasClientEnded_ = true;
        if (stage_ != Stage::Writing) close();
    }

    Tcp::socket socket_;
    const Server::Handler& handler_;
    Stage stage_ = Stage::Reading;
    bool hasClientEnded_ = false;
    std::chrono::milliseconds waited_{};
    std::array<char, 8192> piece_{};
    std::string received_, head_;
    std::optional<Request> request_;
    Response response_;
    std::array<asio::const_buffer, 2> unsent_;
};

} // namespace

struct Server::Parts {
    void accept() {
        isAccepting = true;
        acceptor.async_accept([this](std::error_code error, Tcp::socket socket) {
            isAccepting = false;
            if (error) return; // such as too many open files, which the next turn may not have
            makeRoom();
            connections.emplace_back(std::make_shared<Connection>(std::move(socket), handler))->read();
            accept();
        });
    }

    /// So that idle clients cannot shut out a new one.
    void makeRoom() {
        std::erase_if(connections, std::mem_fn(&Connection::isClosed));
        if (connections.size() >= kMostConnections)
            (*std::ranges::max_element(connections, {}, &Connection::waited))->close();
    }

    Handler handler;
    asio::io_context context{1};
    Tcp::acceptor acceptor{context};
    asio::signal_set signals{context};
    std::vector<std::shared_ptr<Connection>> connections;
    bool isAccepting = false, wasInterrupted = false;
};

Server::Server(Handler handler) : parts_(std::make_unique<Parts>(std::move(handler))) {}
Server::~Server() = default;

std::error_code Server::listen(std::uint16_t port) {
    Tcp::acceptor& acceptor = parts_->acceptor;
    std::error_code error, ignored;
    std::ignore = acceptor.close(ignored);
    std::ignore = acceptor.open(Tcp::v4(), error);
    if (!error) std::ignore = acceptor.set_option(Tcp::acceptor::reuse_address(true), error);
    if (!error) std::ignore = acceptor.bind({asio::ip::address_v4::loopback(), port}, error);
    if (!error) std::ignore = acceptor.listen(Tcp::acceptor::max_listen_connections, error);
    if (error) return error;
    for (const int signal : {SIGINT, SIGTERM}) std::ignore = parts_->signals.add(signal, ignored);
    parts_->signals.async_wait([this](std::error_code, int) { parts_->wasInterrupted = true; });
    return {};
}

std::uint16_t Server::port() const {
    std::error_code ignored;
    return parts_->acceptor.local_endpoint(ignored).port();
}

bool Server::serveFor(std::chrono::milliseconds time) {
    if (!parts_->isAccepting) parts_->accept();
    parts_->context.run_for(time);
    // What the caller does between its calls, however long, is no client's fault.
    for (const auto& connection : parts_->connections) connection->noteTime(time);
    std::erase_if(parts_->connections, std::mem_fn(&Connection::isClosed));
    return !parts_->wasInterrupted;
}

void Server::askAgain() {
    for (const auto& connection : parts_->connections) connection->askAgain();
}

bool Server::holdsRequests() const {
    return std::ranges::any_of(parts_->connections, &Connection::isHeld);
}

} // namespace rondo::cli::http
