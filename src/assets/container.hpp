// A file of checksummed chunks, which knows nothing of what is in them. See docs/baked-format.md.
#pragma once

#include <rondo/core/error.hpp>

#include <array>
#include <bit>
#include <cstdio>
#include <memory>
#include <span>
#include <string_view>

namespace rondo::assets {

static_assert(std::endian::native == std::endian::little, "baked bytes are used as they are");

using Tag = std::array<char, 4>;

struct Chunk {
    Tag tag{};
    std::uint32_t item = 0; ///< Which of those with this tag it is.
    std::uint64_t offset = 0, size = 0, checksum = 0;
};

struct Header {
    static constexpr std::array<char, 8> kMagic{'\x89', 'R', 'O', 'N', 'D', 'O', 'B', '\n'};

    std::array<char, 8> magic = kMagic;
    std::uint32_t version = 0, chunkCount = 0;
    std::uint64_t tableOffset = 0, tableChecksum = 0;
};

[[nodiscard]] inline std::string_view asText(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

class ContainerWriter {
public:
    void add(Tag tag, std::size_t item, std::string_view bytes);
    [[nodiscard]] std::string finish() &&;

private:
    std::string bytes_ = std::string(sizeof(Header), '\0');
    std::vector<Chunk> table_;
};

/// It reads rather than maps its file, so that one that is overwritten meanwhile is an error and not a signal.
class Container {
public:
    [[nodiscard]] static Result<Container> open(const std::string& path, std::string name);
    [[nodiscard]] static Result<Container> fromBytes(std::string bytes, std::string name);

    [[nodiscard]] std::uint64_t digest() const { return digest_; }
    [[nodiscard]] std::span<const Chunk> chunks() const { return table_; }
    /// Null if there is none.
    [[nodiscard]] const Chunk* find(Tag tag, std::size_t item = 0) const;
    /// Into `buffer`, which only ever grows.
    [[nodiscard]] Result<std::span<const std::byte>> read(Tag tag, std::size_t item,
                                                          std::vector<std::byte>& buffer) const;
    [[nodiscard]] Result<std::string> readAll() const;

    [[nodiscard]] std::unexpected<Error> damaged(std::string_view how) const;

private:
    [[nodiscard]] bool copy(std::uint64_t offset, std::span<std::byte> to) const;
    [[nodiscard]] Status readTable(std::uint64_t fileSize);

    std::string name_;
    File file_;
    std::string bytes_; ///< If there is no file.
    std::vector<Chunk> table_;
    std::uint64_t size_ = 0, digest_ = 0;
};

} // namespace rondo::assets
