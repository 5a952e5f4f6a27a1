// `rondo run --web`. Besides the files of an export, web/page/live.js asks for:
//
//     GET /live/news?REVISION    The manifest, once it is of another revision.
//     POST /live/reports         [{text, isLog}]: what the page's game has printed, for this terminal.
#include "escaping.hpp"
#include "serve/live_export.hpp"
#include "serve/server.hpp"

#include <rondo/core/json_access.hpp>
#include <rondo/core/text.hpp>

namespace rondo::cli {
namespace {

using http::Code, http::Request, http::Response;

/// A browser keeps saves by port, so it is the same from one run to the next where it can be.
constexpr std::uint16_t kUsualPort = 7480, kPortsTried = 20;
constexpr std::chrono::milliseconds kTimeBetweenLooks{20};

Response printReports(const std::string& body) {
    const Result<Json> reports = parseJson(body);
    if (!reports || reports->kind != Json::Kind::Array) return Response::refusal(Code::BadRequest);
    for (const Json& report : reports->items) {
        std::FILE* stream = child(report, "isLog").boolean ? stdout : stderr;
        fmt::print(stream, "{}\n", visible(child(report, "text").text));
        std::fflush(stream);
    }
    return {};
}

std::optional<Response> answer(const Request& request, const LiveExport& site) {
    if (request.method == Request::Method::Post)
        return request.path == "live/reports" ? printReports(request.body) : Response::refusal(Code::WrongMethod);
    if (request.path == "live/news") {
        if (request.query == site.revision()) return std::nullopt;
        return Response{Code::Ok, http::typeOf(Manifest::kName), site.news()};
    }
    const std::string path = request.path.empty() ? "index.html" : request.path;
    LiveExport::Bytes bytes = site.find(path);
    if (!bytes) return Response::refusal(Code::NotFound);
    // A game's file is never to become a page of this site.
    return Response{Code::Ok, http::typeOf(path.starts_with(Manifest::kFolder) ? "" : path), std::move(bytes)};
}

Status listen(http::Server& server, std::optional<std::uint16_t> given) {
    std::uint16_t port = given.value_or(kUsualPort);
    std::error_code error = server.listen(port);
    while (error && !given && port < kUsualPort + kPortsTried) error = server.listen(++port);
    if (!error) return {};
    return fail("serve.no-port", format("cannot listen on port {}: {}", port, error.message()), {},
                "give another --port, or 0 for any that is free");
}

/// The flags that the page takes from its address.
std::string queryOf(const Arguments& arguments) {
    using render::Quality;
    std::string query;
    const auto add = [&](std::string_view name, const auto& value) {
        query += format("{}{}={}", query.empty() ? '?' : '&', name, value);
    };
    if (arguments.seedGiven) add("seed", arguments.seed);
    if (arguments.ticks) add("ticks", *arguments.ticks);
    if (arguments.players) add("players", *arguments.players);
    if (!arguments.scene.empty()) add("scene", urlWord(arguments.scene));
    for (const auto& [name, quality] :
         {std::pair("low", Quality::low()), {"medium", Quality::medium()}, {"high", Quality::high()}})
        if (arguments.quality == quality) add("quality", name);
    return query;
}

} // namespace

ExitStatus serve(const Arguments& arguments) {
    LiveExport site(arguments);
    if (!site.open()) return ExitStatus::Failure;
    http::Server server([&](const Request& request) { return answer(request, site); });
    if (const Status listening = listen(server, arguments.port); !listening) {
        std::fputs(formatError(listening.error()).c_str(), stderr);
        return ExitStatus::Failure;
    }
    fmt::print(stderr, "rondo: open http://127.0.0.1:{}/{} to play; Ctrl+C stops the server\n", server.port(),
               queryOf(arguments));
    while (server.serveFor(kTimeBetweenLooks)) {
        site.follow(server.holdsRequests());
        server.askAgain();
    }
    return ExitStatus::Success;
}

} // namespace rondo::cli
