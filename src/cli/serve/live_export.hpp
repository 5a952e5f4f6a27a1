// An export for the web that is kept in memory, and follows the game's folder. No request ever reaches the disk.
#pragma once

#include "export/manifest.hpp"
#include "reporter.hpp"
#include "verbs.hpp"

#include <rondo/platform/file_watcher.hpp>

#include <map>

namespace rondo::cli {

class Session;

class LiveExport {
public:
    using Bytes = std::shared_ptr<const std::string>;
    using Files = std::map<std::string, Bytes, std::less<>>;

    /// `arguments` must outlive it.
    explicit LiveExport(const Arguments& arguments) : arguments_(arguments) {}

    /// False, once it has said why, if there is no web player or the game does not load.
    [[nodiscard]] bool open();
    /// Takes in the files that have been saved, even if they break the game. A page reports the game's errors, so they
    /// are printed only if none is open.
    void follow(bool isPageOpen);

    /// By its path in the export. Null if there is no such file.
    [[nodiscard]] Bytes find(std::string_view path) const;
    /// The manifest, with the `revision` and the `problems`: why any of the files could not be made again.
    [[nodiscard]] const Bytes& news() const { return news_; }
    /// Changes when the news does.
    [[nodiscard]] const std::string& revision() const { return revision_; }

private:
    [[nodiscard]] Status readPlayer();
    /// Gives the problems.
    [[nodiscard]] Result<std::vector<Error>> pack(Session& session);
    void publish(const std::vector<Error>& problems);

    const Arguments& arguments_;
    platform::FileWatcher watcher_;
    Files player_, game_;
    Manifest manifest_;
    Bytes news_;
    std::string revision_;
    std::set<std::string> told_; ///< The problems that there were the last time.
};

} // namespace rondo::cli
