// Exporting and serving for the web, with a stand-in for the player. tests/web has the real one, in a browser.
#include "command.hpp"

#include "copying.hpp"
#include "support/background.hpp"

#include <rondo/assets/compression.hpp>
#include <rondo/core/json_access.hpp>

#include <arpa/inet.h>
#include <poll.h>
#include <unistd.h>

namespace rondo::cli {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<std::string>;

constexpr const char* kTriangle = "v 0 0 0\nv 0 0 4\nv 4 1 4\nf 1 2 3\n";

std::string digestIn(const Json& manifest, std::string_view path) {
    for (const Json& file : child(manifest, "files").items)
        if (child(file, "path").text == path) return child(file, "digest").text;
    return {};
}

class Web : public Command {
protected:
    Web() {
        for (const char* path : {"index.html", "engine/main.js", "engine/live.js", "engine/rondo.wasm",
                                 "engine/physics.wasm", "licenses/README.txt"})
            folder.write(std::string("player/") + path, path);
        setenv("RONDO_WEB_PLAYER", at("player").c_str(), 1);
        writeGame(R"("name": "</title><b>\"Hi\"", "id": "hi", )");
        writeClass("");
        folder.write("g/art/a ramp.obj", kTriangle);
    }
    ~Web() override { unsetenv("RONDO_WEB_PLAYER"); }

    void writeGame(const std::string& ofGame, const std::string& ofEntity = "") {
        folder.write("g/game.json", "{" + ofGame + R"("scenes": [{"id": "a&b", "entities": [{)" + ofEntity +
                                        R"("id": "ramp", "model": {"assetId": "art/a ramp.obj"},
                                           "scripts": [{"file": "a.mjs"}]}]}]})");
    }

    [[nodiscard]] std::string at(const std::string& path) const { return folder.path() + "/" + path; }

    test::ProcessResult exportGame() {
        return rondo({"export", "g", "--target", "web", "--out", "the site"}, {"XDG_CACHE_HOME=" + at("cache")});
    }
    [[nodiscard]] Json manifest() const { return parseJson(test::readFile(at("the site/manifest.json"))).value(); }
};

TEST_F(Web, AnExportHoldsThePlayerAsItIsAndListsTheGame) {
    const test::ProcessResult result = exportGame();
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_TRUE(result.err.contains("--directory 'the site'")) << result.err;
    EXPECT_EQ(filesUnder(at("the site")),
              (Paths{"engine/main.js", "engine/rondo.wasm", "game/a.mjs", "game/art/a ramp.obj.baked", "game/game.json",
                     "index.html", "licenses/README.txt", "manifest.json", "rondo-export.json"}));
    EXPECT_EQ(test::readFile(at("the site/index.html")), "index.html");

    const Json first = manifest();
    EXPECT_EQ(child(first, "title").text, R"(</title><b>"Hi")");
    EXPECT_EQ(child(first, "id").text, "hi");
    EXPECT_EQ(child(first, "entry").text, "game.json");
    EXPECT_FALSE(child(first, "live").boolean);
    ASSERT_EQ(child(first, "files").items.size(), 3U);
    for (const Json& file : child(first, "files").items)
        EXPECT_EQ(child(file, "size").number, fs::file_size(at("the site/game/" + child(file, "path").text)));

    writeClass("speed = 2;");
    ASSERT_EQ(exportGame().status, 0);
    EXPECT_NE(digestIn(manifest(), "a.mjs"), digestIn(first, "a.mjs"));
    EXPECT_EQ(digestIn(manifest(), "game.json"), digestIn(first, "game.json"));
}

TEST_F(Web, TheSolverGoesOnlyWithAGameThatMayUseIt) {
    const auto fateOfSolver = [&]() -> std::string {
        if (const test::ProcessResult result = exportGame(); result.status != 0) return result.err;
        if (!fs::exists(at("the site/engine/physics.wasm"))) return "left";
        return child(manifest(), "physics").boolean ? "loaded" : "shipped";
    };
    for (const auto& [code, fate] : {std::pair("this.entity.addComponent('collision')", "loaded"),
                                     {"this.entity.addComponent('light', {})", "left"},
                                     {"this.entity.addComponent('rigid' + 'body')", "shipped"},
                                     {"this.app.systems.rigidbody.overlapSphere(this.centre, 1)", "shipped"}}) {
        writeClass(std::string("update() { ") + code + "; }");
        EXPECT_EQ(fateOfSolver(), fate) << code;
    }
    writeClass("");
    writeGame("", R"("collider3d": {}, )");
    EXPECT_EQ(fateOfSolver(), "loaded");
}

TEST_F(Web, WithNoPlayerItSaysHowToBuildOne) {
    fs::remove_all(at("player"));
    for (const test::ProcessResult& result : {exportGame(), rondo({"run", "g", "--web", "--port", "0"})}) {
        EXPECT_EQ(result.status, 1);
        EXPECT_TRUE(result.err.contains("export.no-target") && result.err.contains("./dev web")) << result.err;
    }
    EXPECT_FALSE(fs::exists(at("the site")));
}

/// A connection to the test's own server.
class Client {
public:
    Client(int port, std::string_view request) {
        const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
        EXPECT_EQ(connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
        say(request);
    }
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    ~Client() { close(socket_); }

    void say(std::string_view bytes) const { send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL); }

    [[nodiscard]] bool hears(int milliseconds) const {
        pollfd wanted{socket_, POLLIN};
        return poll(&wanted, 1, milliseconds) > 0;
    }

    [[nodiscard]] std::string response() const {
        std::string all;
        char piece[4096];
        for (ssize_t size = 0; hears(60'000) && (size = read(socket_, piece, sizeof piece)) > 0;)
            all.append(piece, size);
        return all;
    }

private:
    int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
};

class WebServer : public Web {
protected:
    void SetUp() override {
        server.emplace(Paths{"run", at("g"), "--web", "--port", "0", "--scene", "a&b", "--quality", "low"});
        ASSERT_TRUE(says("to play"));
        const std::string said = server->read("err"), start = "http://127.0.0.1:";
        port = std::stoi(said.substr(said.find(start) + start.size()));
    }

    testing::AssertionResult says(const std::string& text) {
        return server->eventually([&] { return server->read("err").contains(text); });
    }

    static std::string requestFor(const std::string& line, const std::string& rest = "\r\n") {
        return line + " HTTP/1.1\r\nHost: localhost:1234\r\n" + rest;
    }
    static std::string bodyOf(const std::string& response) { return response.substr(response.find("\r\n\r\n") + 4); }

    [[nodiscard]] std::string ask(const std::string& request) const { return Client(port, request).response(); }
    [[nodiscard]] std::string get(const std::string& path) const { return ask(requestFor("GET " + path)); }
    [[nodiscard]] int codeOf(const std::string& request) const { return std::stoi(ask(request).substr(9)); }

    /// What a page that is up to date hears of it.
    Json newsOf(const std::function<void()>& edit) {
        const std::string revision = child(parseJson(bodyOf(get("/live/news"))).value(), "revision").text;
        const Client page(port, requestFor("GET /live/news?" + revision));
        EXPECT_FALSE(page.hears(100));
        edit();
        return parseJson(bodyOf(page.response())).value_or(Json{});
    }

    std::optional<test::BackgroundRondo> server;
    int port = 0;
};

TEST_F(WebServer, ServesWhatAnExportHoldsUntilItIsInterrupted) {
    EXPECT_TRUE(says("/?scene=a%26b&quality=low "));
    EXPECT_EQ(bodyOf(get("/?seed=2")), "index.html");
    EXPECT_TRUE(get("/").contains("Content-Type: text/html"));
    EXPECT_TRUE(get("/engine/live.js").contains("Content-Type: text/javascript"));
    EXPECT_TRUE(get("/engine/physics.wasm?v=1").contains("Content-Type: application/wasm"));
    EXPECT_TRUE(ask(requestFor("HEAD /")).ends_with("\r\n\r\n"));

    ASSERT_EQ(exportGame().status, 0);
    const Json served = parseJson(bodyOf(get("/manifest.json"))).value();
    EXPECT_TRUE(child(served, "live").boolean);
    EXPECT_EQ(child(served, "files").items.size(), child(manifest(), "files").items.size());
    EXPECT_EQ(digestIn(served, "a.mjs"), digestIn(manifest(), "a.mjs"));
    // Compressing would only slow an edit down.
    EXPECT_EQ(bodyOf(get("/game/art/a%20ramp.obj.baked")),
              assets::expandBaked(test::readFile(at("the site/game/art/a ramp.obj.baked"))));

    const test::ProcessResult second =
        rondo({"run", "g", "--web", "--port", std::to_string(port)}, {"XDG_CACHE_HOME=" + at("cache")});
    EXPECT_TRUE(second.status == 1 && second.err.contains("serve.no-port")) << second.err;
    EXPECT_EQ(rondo({"run", "g", "--port", "0"}).status, 2);
    EXPECT_EQ(rondo({"run", "g", "--web", "--record", "a.replay"}).status, 2);

    const Client lingering(port, "GET /");
    EXPECT_EQ(server->quit(), 0);
}

TEST_F(WebServer, RefusesWhatItsOwnPageWouldNotAsk) {
    folder.write("private.json", "{}");
    folder.write("g/.private.json", "{}");
    fs::create_symlink("../private.json", at("g/link.json"));
    EXPECT_NE(digestIn(newsOf([&] { folder.write("g/b.json", "{}"); }), "b.json"), "");
    for (const std::string& path :
         Paths{"/../private.json", "/game/../private.json", "/game/%2e%2e%2fprivate.json", "/game/.private.json",
               "/game/link.json", "/game/", "/game/a.mjs%00", "/" + at("private.json")})
        EXPECT_EQ(codeOf(requestFor("GET " + path)), 404) << path;

    const std::vector<std::pair<std::string, int>> refused{
        {"GET / HTTP/1.1\r\nHost: elsewhere.example\r\n\r\n", 403},
        {"GET / HTTP/1.1\r\nHost: localhost.elsewhere.example\r\n\r\n", 403},
        {"GET / HTTP/1.0\r\n\r\n", 403},
        {requestFor("GET /", "Origin: http://elsewhere.example\r\n\r\n"), 403},
        {requestFor("POST /live/reports", "Content-Length: 2\r\n\r\n[]"), 403},
        {requestFor("GET /", "Host: elsewhere.example\r\n\r\n"), 400},
        {requestFor("GET /%2"), 400},
        {requestFor("GET /", "Content-Length: -1\r\n\r\n"), 400},
        {"\x16\x03\x01\r\n\r\n", 400},
        {requestFor("PUT /game/a.mjs"), 405},
        {requestFor("GET /", "Content-Length: 99999999999\r\n\r\n"), 413},
        {requestFor("GET /", "Cookie: " + std::string(100'000, 'a')), 431},
    };
    for (const auto& [request, code] : refused) EXPECT_EQ(codeOf(request), code) << request.substr(0, 100);
}

TEST_F(WebServer, IsNotHeldUpByIdleOrSlowClients) {
    const std::string big(20 << 20, 'x');
    newsOf([&] { fs::rename(folder.write("big", big), at("g/big.wav")); });
    std::vector<std::unique_ptr<Client>> idle;
    while (idle.size() < 200) idle.push_back(std::make_unique<Client>(port, ""));
    EXPECT_EQ(bodyOf(get("/")), "index.html");
    idle.clear();

    const Client slowToRead(port, requestFor("GET /game/big.wav")), slowToAsk(port, "GET / HT");
    EXPECT_EQ(bodyOf(get("/")), "index.html");
    slowToAsk.say("TP/1.1\r\nhOsT:127.0.0.1\r\n\r\n");
    EXPECT_EQ(bodyOf(slowToAsk.response()), "index.html");
    EXPECT_TRUE(bodyOf(slowToRead.response()) == big);
}

TEST_F(WebServer, TellsThePageOfEachEdit) {
    const Json first = newsOf([&] { writeClass("speed = 2;"); });
    EXPECT_TRUE(get("/game/a.mjs").contains("speed = 2;"));
    EXPECT_NE(digestIn(newsOf([&] { folder.write("g/new/b.mjs", "export {};"); }), "new/b.mjs"), "");
    EXPECT_EQ(digestIn(newsOf([&] { fs::remove(at("g/new/b.mjs")); }), "new/b.mjs"), "");

    const std::string model = "art/a ramp.obj.baked";
    const Json baked = newsOf([&] { folder.write("g/art/a ramp.obj", std::string(kTriangle) + "v 1 1 1\nf 1 2 4\n"); });
    EXPECT_NE(digestIn(baked, model), digestIn(first, model));
    const Json broken = newsOf([&] { folder.write("g/art/a ramp.obj", "f 1 2 3\n"); });
    EXPECT_EQ(digestIn(broken, model), digestIn(baked, model));
    EXPECT_TRUE(child(broken, "problems").dump().contains("the old one stays")) << broken.dump();
    EXPECT_TRUE(says("the old one stays"));
    EXPECT_EQ(newsOf([&] { folder.write("g/art/a ramp.obj", kTriangle); }).dump(), first.dump());

    // The page gets a broken game too, and says what is wrong with it.
    EXPECT_EQ(child(newsOf([&] { folder.write("g/game.json", "{oops"); }), "id").text, "hi");
    EXPECT_EQ(bodyOf(get("/game/game.json")), "{oops");
    EXPECT_EQ(child(newsOf([&] { fs::remove(at("g/game.json")); }), "problems").items.size(), 1U);
    EXPECT_EQ(child(newsOf([&] { writeGame(R"("id": "back", )"); }), "id").text, "back");
}

TEST_F(WebServer, PrintsThePagesReportsAndWithNoPageItsOwn) {
    const std::string body = R"([{"text": "a log", "isLog": true}, {"text": "an \u001b[31merror"}])";
    const std::string headers = "Origin: http://localhost:1234\r\nContent-Length: " + std::to_string(body.size());
    EXPECT_EQ(codeOf(requestFor("POST /live/reports", headers + "\r\n\r\n" + body)), 204);
    EXPECT_EQ(server->read("out"), "a log\n");
    EXPECT_TRUE(says("an \\x1b[31merror\n"));

    writeClass("update( {");
    EXPECT_TRUE(says("a.mjs:"));
    EXPECT_EQ(server->quit(SIGTERM), 0);
}

} // namespace
} // namespace rondo::cli
