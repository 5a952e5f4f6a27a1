// A game's text files, and error messages that quote them.
#pragma once

#include <rondo/core/error.hpp>

#include <memory>
#include <span>
#include <string_view>

namespace rondo {

/// UTF-8 text with `\n` line ends and no byte-order mark, however it was saved.
class SourceFile {
public:
    /// Accepts UTF-8 and UTF-16, and any line ends. Bytes that are not UTF-8 are an error.
    [[nodiscard]] static Result<SourceFile> decode(std::string path, std::string_view bytes);

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] const std::string& text() const { return text_; }

    /// The line and column of a byte offset; `size` bytes from there are to be underlined.
    [[nodiscard]] SourceLocation locate(std::size_t offset, std::size_t size = 1) const;
    /// A line, counted from 1, without its end. Empty past the end of the file.
    [[nodiscard]] std::string_view line(std::uint32_t number) const;

private:
    SourceFile(std::string path, std::string text);

    [[nodiscard]] std::uint32_t charactersBefore(std::size_t offset) const;

    std::string path_;
    std::string text_;
    std::vector<std::uint32_t> lineStarts_;
    std::vector<std::uint32_t> blockStarts_; ///< In characters, so that a column is quick to find in a long line.
};

/// The files of one game. Each is read once and kept, so a tick that runs again sees the same text.
class SourceFiles {
public:
    static constexpr std::size_t kMaxFileSize = 64 << 20;

    /// Holds only what `add` puts in it.
    SourceFiles();
    /// Reads from `folder`, and from nowhere outside it.
    explicit SourceFiles(std::string folder);
    SourceFiles(SourceFiles&&) noexcept;
    SourceFiles& operator=(SourceFiles&&) noexcept;
    ~SourceFiles();

    /// Supplies a file that has not been read yet from memory.
    void add(std::string_view path, std::string_view bytes);

    /// `path` is relative to the game's folder. The result lives as long as this object.
    /// An error about the file as a whole has no place: the caller knows where the file was named.
    [[nodiscard]] Result<const SourceFile*> read(std::string_view path);
    /// A file that was already read, or null.
    [[nodiscard]] const SourceFile* find(std::string_view path) const;
    /// Every file that was added or read, in that order. A later read may move the list.
    [[nodiscard]] std::span<const SourceFile* const> held() const;
    /// The paths of those, and of the files that could not be read, in alphabetical order.
    [[nodiscard]] std::vector<std::string> sought() const;

    /// False if it holds only what `add` put in it, and so has nothing to do with the disk.
    [[nodiscard]] bool hasFolder() const;
    /// `path` as the user would open it from the working directory.
    [[nodiscard]] std::string displayPath(std::string_view path) const;

private:
    struct Store;
    std::unique_ptr<Store> store_;
};

/// The game-relative path of `path` as written in the file `from`, in its one normal form.
/// An absolute path, or one that climbs out of the game's folder, is an error.
[[nodiscard]] Result<std::string> resolvePath(std::string_view from, std::string_view path);

/// "file:line:column: error: message [code]", then the source line, a caret, and what else is known.
[[nodiscard]] std::string formatError(const Error& error, const SourceFiles* files = nullptr);

} // namespace rondo
