// The folder that an export goes to. Everything is made in a hidden folder within it and moved into place at the end,
// so an export that fails leaves the last one as it was. Only files that an earlier export wrote are ever replaced.
#pragma once

#include "record.hpp"

namespace rondo::cli {

class Destination {
public:
    explicit Destination(std::filesystem::path folder);
    Destination(const Destination&) = delete;
    Destination& operator=(const Destination&) = delete;
    /// Removes what was not committed.
    ~Destination();

    /// Refuses a folder that has files and is not an export, with "export.not-an-export". It writes nothing.
    [[nodiscard]] Status inspect();
    /// An empty folder to make the export in.
    [[nodiscard]] Result<std::filesystem::path> stage();
    /// Moves what is in that into place, and gives its size. `game` is the entry's path from there.
    [[nodiscard]] Result<std::uintmax_t> commit(const std::string& game);

private:
    [[nodiscard]] Status checkWayTo(const std::string& file) const;
    void removeEarlier(const std::string& file) const;

    std::filesystem::path folder_, staging_;
    std::vector<std::string> earlier_; ///< The last export's files, in order.
    bool isStaged_ = false, madeFolder_ = false;
};

} // namespace rondo::cli
