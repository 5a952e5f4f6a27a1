#include "live_export.hpp"

#include "copying.hpp"
#include "export/packing.hpp"
#include "export/web_player.hpp"
#include "session.hpp"

#include <rondo/assets/shelf.hpp>
#include <rondo/core/hash.hpp>
#include <rondo/core/text.hpp>
#include <rondo/platform/program.hpp>

#include <utility>

namespace rondo::cli {
namespace {

namespace fs = std::filesystem;

class MemoryCrate final : public Crate {
public:
    explicit MemoryCrate(const LiveExport::Files& earlier) : earlier_(earlier) {}

    Status copy(const fs::path& folder, const std::string& path) override {
        return readFileIn(folder, path).and_then([&](std::string bytes) { return write(path, std::move(bytes)); });
    }

    Status write(const std::string& path, std::string bytes) override {
        const auto old = earlier_.find(path);
        const bool isSame = old != earlier_.end() && *old->second == bytes;
        // NOLINTNEXTLINE(performance-move-const-arg): it does move
        files[path] = isSame ? old->second : std::make_shared<const std::string>(std::move(bytes));
        return {};
    }

    bool doWithout(const std::string& path, const Error& why) override {
        Error& problem = problems.emplace_back(why);
        const auto old = earlier_.find(path);
        if (old == earlier_.end()) return true;
        problem.message += "; the old one stays";
        files.insert(*old);
        return true;
    }

    LiveExport::Files files;
    std::vector<Error> problems;

private:
    const LiveExport::Files& earlier_;
};

/// A folder changes when a file comes into it or leaves it.
std::vector<std::string> pathsToWatch(const sim::Simulation& simulation, const Survey& survey) {
    std::vector<std::string> paths = simulation.game().files().sought();
    for (const Survey::File& file : survey.files) paths.push_back(file.path);
    paths.append_range(survey.leftOut);
    paths.append_range(survey.folders);
    for (std::string& path : paths) path = (survey.folder / path).string();
    paths.append_range(simulation.shelf().sought());
    return paths;
}

} // namespace

bool LiveExport::open() {
    if (const Status read = readPlayer(); !read) {
        std::fputs(formatError(read.error()).c_str(), stderr);
        return false;
    }
    Session session(arguments_, Reporter::Logs::Dropped);
    if (!session.load()) return false;
    const Result<std::vector<Error>> problems = pack(session);
    if (problems) publish(*problems);
    return session.reporter().expect(problems.transform([](const auto&) {}));
}

void LiveExport::follow(bool isPageOpen) {
    if (watcher_.poll(platform::now()).empty()) return;
    Session session(arguments_, isPageOpen ? Reporter::Logs::Silent : Reporter::Logs::Dropped);
    session.load();
    // With no game file to read there is no telling what the game is made of.
    if (session.game().files().held().empty()) return publish({*session.reporter().firstError()});
    const Result<std::vector<Error>> problems = pack(session);
    publish(problems ? *problems : std::vector{problems.error()});
}

LiveExport::Bytes LiveExport::find(std::string_view path) const {
    if (path == Manifest::kName) return news_;
    const bool isOfGame = path.starts_with(Manifest::kFolder);
    const Files& files = isOfGame ? game_ : player_;
    const auto found = files.find(isOfGame ? path.substr(Manifest::kFolder.size()) : path);
    return found == files.end() ? nullptr : found->second;
}

Status LiveExport::readPlayer() {
    const Result<fs::path> folder = findWebPlayer();
    RONDO_TRY(folder);
    const Files none;
    MemoryCrate crate(none);
    for (const std::string& path : filesUnder(*folder)) RONDO_TRY(crate.copy(*folder, path));
    player_ = std::move(crate.files);
    return {};
}

Result<std::vector<Error>> LiveExport::pack(Session& session) {
    const Result<Survey> survey = surveyGame(session.simulation());
    RONDO_TRY(survey);
    watcher_.watch(pathsToWatch(session.simulation(), *survey));
    MemoryCrate crate(game_);
    RONDO_TRY(packGame(*survey, arguments_.importer, crate));
    game_ = std::move(crate.files);

    if (session.game().valid()) manifest_ = Manifest::of(session.game(), *survey);
    manifest_.live = true;
    manifest_.files.clear();
    for (const auto& [path, bytes] : game_) manifest_.add(path, *bytes);
    return std::move(crate.problems);
}

void LiveExport::publish(const std::vector<Error>& problems) {
    JsonWriter json;
    json.beginObject({});
    manifest_.describe(json);
    json.beginList("problems");
    const std::set<std::string> toldBefore = std::exchange(told_, {});
    for (const Error& problem : problems) {
        const std::string& text = *told_.insert(formatError(problem)).first;
        if (!toldBefore.contains(text)) std::fputs(text.c_str(), stderr);
        json.text({}, text);
    }
    json.end();
    revision_ = format("{:016x}", hashText(json.json()));
    json.text("revision", revision_);
    json.end();
    news_ = std::make_shared<const std::string>(json.json());
}

} // namespace rondo::cli
