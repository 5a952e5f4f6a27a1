// As much of HTTP/1.1 as a browser needs to play a game from this machine: one request for each connection.
#pragma once

#include <cstdint>
#include <expected>
#include <memory>
#include <string>
#include <string_view>

namespace rondo::cli::http {

inline constexpr std::size_t kLongestHead = 32 << 10, kLongestBody = 1 << 20;
inline constexpr std::string_view kEndOfHead = "\r\n\r\n";

enum class Code : std::uint16_t {
    Ok = 200,
    NoContent = 204,
    BadRequest = 400,
    Forbidden = 403,
    NotFound = 404,
    WrongMethod = 405,
    BodyTooLong = 413,
    HeadTooLong = 431,
};

struct Request {
    enum class Method : std::uint8_t { Get, Head, Post };

    Method method = Method::Get;
    std::string path;  ///< Decoded, and without its first slash.
    std::string query; ///< As it was sent.
    std::size_t bodySize = 0;
    std::string body;
};

struct Response {
    Code code = Code::NoContent;
    std::string_view type = "text/plain; charset=utf-8";
    std::shared_ptr<const std::string> body = std::make_shared<const std::string>();

    /// With the code's name for a body.
    [[nodiscard]] static Response refusal(Code code);
    [[nodiscard]] std::string head() const;
};

/// Reads all but the body, from text that ends in `kEndOfHead`. Any site can make a browser send a request here, so
/// one is refused if it is for another host's name or from another site's page.
[[nodiscard]] std::expected<Request, Code> parseHead(std::string_view head);

/// The media type of a file, by its name.
[[nodiscard]] std::string_view typeOf(std::string_view path);

} // namespace rondo::cli::http
