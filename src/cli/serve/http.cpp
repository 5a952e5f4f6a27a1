#include "http.hpp"

#include <rondo/core/ascii.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>
#include <charconv>
#include <map>
#include <utility>

namespace rondo::cli::http {
namespace {

using Headers = std::map<std::string, std::string_view>;

/// Takes what comes before `mark` from `text`, and the mark. With no mark it takes everything.
std::string_view takeUntil(std::string_view& text, std::string_view mark) {
    const std::string_view before = text.substr(0, text.find(mark));
    text.remove_prefix(std::min(before.size() + mark.size(), text.size()));
    return before;
}

std::optional<std::size_t> numberIn(std::string_view text, int base) {
    std::size_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::optional<std::string> decodePath(std::string_view text) {
    std::string path;
    for (std::size_t at = 0; at < text.size(); at += text[at] == '%' ? 3 : 1) {
        const std::optional<std::size_t> byte =
            text[at] == '%' ? numberIn(text.substr(at + 1, 2), 16) : static_cast<unsigned char>(text[at]);
        if (!byte || (text[at] == '%' && at + 2 >= text.size())) return std::nullopt;
        path += static_cast<char>(*byte);
    }
    return path;
}

/// By their names in lower case. None of those that are read may be given twice.
std::optional<Headers> parseHeaders(std::string_view lines) {
    Headers headers;
    for (std::string_view line = takeUntil(lines, "\r\n"); !line.empty(); line = takeUntil(lines, "\r\n")) {
        if (!line.contains(':')) return std::nullopt;
        const std::string name = lowerCase(std::string(takeUntil(line, ":")));
        line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
        const bool isNew = headers.emplace(name, line.substr(0, line.find_last_not_of(" \t") + 1)).second;
        if (!isNew && (name == "host" || name == "origin" || name == "content-length")) return std::nullopt;
    }
    return headers;
}

/// On any port, since a tunnel may lead here.
bool isThisMachine(std::string_view host) {
    const std::string_view name = takeUntil(host, ":");
    return (name == "127.0.0.1" || name == "localhost") && (host.empty() || numberIn(host, 10));
}

std::string_view nameOf(Code code) {
    switch (code) {
    case Code::Ok: return "OK";
    case Code::NoContent: return "No Content";
    case Code::BadRequest: return "Bad Request";
    case Code::Forbidden: return "Forbidden";
    case Code::NotFound: return "Not Found";
    case Code::WrongMethod: return "Method Not Allowed";
    case Code::BodyTooLong: return "Content Too Large";
    case Code::HeadTooLong: return "Request Header Fields Too Large";
    }
    std::unreachable();
}

} // namespace

Response Response::refusal(Code code) {
    return {.code = code, .body = std::make_shared<const std::string>(format("{}\n", nameOf(code)))};
}

std::string Response::head() const {
    return format("HTTP/1.1 {} {}\r\n{}{}"
                  "Cache-Control: no-store\r\n"
                  "X-Content-Type-Options: nosniff\r\n"
                  "Cross-Origin-Resource-Policy: same-origin\r\n"
                  "Connection: close\r\n\r\n",
                  std::to_underlying(code), nameOf(code), code == Code::WrongMethod ? "Allow: GET, HEAD\r\n" : "",
                  code == Code::NoContent ? ""
                                          : format("Content-Type: {}\r\nContent-Length: {}\r\n", type, body->size()));
}

std::expected<Request, Code> parseHead(std::string_view head) {
    using enum Request::Method;
    std::string_view version = takeUntil(head, "\r\n");
    const std::string_view method = takeUntil(version, " ");
    std::string_view query = takeUntil(version, " ");
    const std::optional<std::string> path = decodePath(takeUntil(query, "?"));
    std::optional<Headers> headers = parseHeaders(head);
    if (!version.starts_with("HTTP/1.") || !path || !path->starts_with('/') || !headers ||
        headers->contains("transfer-encoding"))
        return std::unexpected(Code::BadRequest);

    const std::string_view host = (*headers)["host"], origin = (*headers)["origin"];
    const bool isFromOwnPage = origin == format("http://{}", host);
    if (!isThisMachine(host) || (!isFromOwnPage && (method == "POST" || !origin.empty())))
        return std::unexpected(Code::Forbidden);
    if (method != "GET" && method != "HEAD" && method != "POST") return std::unexpected(Code::WrongMethod);

    const std::optional<std::size_t> size = numberIn(headers->try_emplace("content-length", "0").first->second, 10);
    if (!size) return std::unexpected(Code::BadRequest);
    if (*size > kLongestBody) return std::unexpected(Code::BodyTooLong);
    return Request{.method = method == "GET"    ? Get
                             : method == "HEAD" ? Head
                                                : Post,
                   .path = path->substr(1),
                   .query = std::string(query),
                   .bodySize = *size};
}

std::string_view typeOf(std::string_view path) {
    constexpr std::pair<std::string_view, std::string_view> kTypes[] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".mjs", "text/javascript; charset=utf-8"},
        {".json", "application/json"},
        {".wasm", "application/wasm"},
        {".ttf", "font/ttf"},
        {".txt", "text/plain; charset=utf-8"},
    };
    for (const auto& [ending, type] : kTypes)
        if (path.ends_with(ending)) return type;
    return "application/octet-stream";
}

} // namespace rondo::cli::http
