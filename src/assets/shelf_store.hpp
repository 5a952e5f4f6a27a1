// What a shelf holds. shelf.cpp fills it, and shelf_edits.cpp keeps it up with the disk.
#pragma once

#include <rondo/assets/shelf.hpp>

#include <future>

namespace rondo::assets {

struct Shelf::Store {
    struct Entry {
        std::uint64_t revision = 0;
        std::vector<std::string> files; ///< On the disk. Empty until `sought` has been called.
    };

    /// A model or a picture.
    struct Baked : Entry {
        std::optional<Load> load; ///< What `request` gives. With none, it looks at the disk.
        std::optional<Load> next; ///< Of an edit.
        std::optional<Result<Model>> taken;
        bool isSupplied = false;
    };

    /// What was found in a file that is not baked.
    struct Reading {
        Result<Bytes> bytes;
        std::uint64_t measure = 0;
    };

    struct Plain : Entry {
        std::optional<Result<Bytes>> bytes; ///< What `read` gives. With none, it looks at the disk.
        std::future<Reading> next;          ///< Of an edit.
        bool isNextStale = false;           ///< The file was saved again meanwhile.
        Check check = nullptr;
        Measure how = nullptr;
        std::optional<Result<std::uint64_t>> measured;
    };

    /// Any thread may call this. `check` and `how` may be null.
    [[nodiscard]] static Reading readPlain(const std::string& root, const std::string& path, Check check, Measure how);

    Store(Library::Options options, WaitListener listener);

    [[nodiscard]] Baked& bakedAt(std::string_view path);
    [[nodiscard]] Plain& plainAt(std::string_view path);
    [[nodiscard]] Result<Model> await(std::string_view path, const Load& load) const;
    void readAgain(const std::string& path, Plain& entry) const;
    [[nodiscard]] Edit settle(const std::string& path, Baked& entry);
    [[nodiscard]] Edit settle(const std::string& path, Plain& entry);

    std::string root; ///< Empty if there is none.
    Library library;
    WaitListener onWait;
    std::map<std::string, Baked, std::less<>> baked;
    std::map<std::string, Plain, std::less<>> plain;
    Digests digests;

    std::uint64_t revision = 0;
    bool hasGrown = false;        ///< Since `sought` was called.
    std::vector<Load> unfinished; ///< When it was called. Each may turn out to name more files.
    bool isRefreshing = false;    ///< Whether any entry has a `next`.
};

} // namespace rondo::assets
