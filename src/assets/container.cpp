#include "container.hpp"

#include <rondo/assets/compression.hpp>
#include <rondo/assets/model.hpp>
#include <rondo/core/hash.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <sys/stat.h>
#include <unistd.h>

namespace rondo::assets {
namespace {

constexpr std::size_t kAlignment = 16;
constexpr const char* kBakeAgain = "bake it again from its source, with 'rondo bake'";

std::pair<Tag, std::size_t> keyOf(const Chunk& chunk) {
    return {chunk.tag, chunk.item};
}

} // namespace

void ContainerWriter::add(Tag tag, std::size_t item, std::string_view bytes) {
    table_.push_back({tag, static_cast<std::uint32_t>(item), bytes_.size(), bytes.size(), hashText(bytes)});
    bytes_ += bytes;
    bytes_.append(-bytes_.size() % kAlignment, '\0');
}

std::string ContainerWriter::finish() && {
    const std::string_view table = asText(std::as_bytes(std::span(table_)));
    const Header header{.version = Model::kVersion,
                        .chunkCount = static_cast<std::uint32_t>(table_.size()),
                        .tableOffset = bytes_.size(),
                        .tableChecksum = hashText(table)};
    std::memcpy(bytes_.data(), &header, sizeof header);
    bytes_ += table;
    return std::move(bytes_);
}

Result<Container> Container::open(const std::string& path, std::string name) {
    Container container;
    container.name_ = std::move(name);
    struct stat status{};
    const bool exists = stat(path.c_str(), &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) return fail("file.unreadable", "this is not a file", {container.name_});
    container.file_.reset(std::fopen(path.c_str(), "rbe"));
    if (!container.file_ || fstat(fileno(container.file_.get()), &status) != 0) {
        const char* cause = std::strerror(errno);
        return fail(exists ? "file.unreadable" : "file.missing", format("cannot read this file: {}", cause),
                    {container.name_});
    }
    if (std::string start(kCompressedMagic.size(), '\0');
        container.copy(0, std::as_writable_bytes(std::span(start))) && start == kCompressedMagic) {
        container.size_ = std::min<std::uint64_t>(status.st_size, kMostCompressedBytes);
        const Result<std::string> packed = container.readAll();
        RONDO_TRY(packed);
        std::optional<std::string> whole = expandBaked(*packed);
        if (!whole) return container.damaged("it cannot be decompressed");
        return fromBytes(*std::move(whole), std::move(container.name_));
    }
    RONDO_TRY(container.readTable(status.st_size));
    return container;
}

Result<Container> Container::fromBytes(std::string bytes, std::string name) {
    Container container;
    container.name_ = std::move(name);
    container.bytes_ = std::move(bytes);
    RONDO_TRY(container.readTable(container.bytes_.size()));
    return container;
}

Status Container::readTable(std::uint64_t fileSize) {
    Header header{.magic = {}};
    if (!copy(0, std::as_writable_bytes(std::span(header.magic))) || header.magic != Header::kMagic)
        return fail("baked.not-baked", "this is not a baked model", {name_}, "'rondo bake MODEL' makes one");
    const auto truncated = [&] { return fail("baked.truncated", "the file has been cut short", {name_}, kBakeAgain); };
    if (!copy(0, std::as_writable_bytes(std::span(&header, 1)))) return truncated();
    if (header.version != Model::kVersion) {
        return fail("baked.version",
                    format("this is version {} of the baked format, and this Rondo reads version {}", header.version,
                           Model::kVersion),
                    {name_}, kBakeAgain);
    }
    if (header.tableOffset > fileSize || header.chunkCount > (fileSize - header.tableOffset) / sizeof(Chunk))
        return truncated();

    table_.resize(header.chunkCount);
    const std::span table = std::as_writable_bytes(std::span(table_));
    if (!copy(header.tableOffset, table) || hashText(asText(table)) != header.tableChecksum)
        return damaged("its table of chunks has the wrong checksum");
    size_ = fileSize;
    digest_ = header.tableChecksum;

    // No two chunks share bytes, so a small file cannot stand for a large model.
    std::uint64_t end = sizeof header;
    for (const Chunk& chunk : table_) {
        if (chunk.offset < end || chunk.offset > header.tableOffset || chunk.size > header.tableOffset - chunk.offset)
            return damaged("a chunk is out of place");
        end = chunk.offset + chunk.size;
    }
    std::ranges::sort(table_, {}, keyOf);
    if (std::ranges::adjacent_find(table_, {}, keyOf) != table_.end()) return damaged("a chunk is listed twice");
    return {};
}

bool Container::copy(std::uint64_t offset, std::span<std::byte> to) const {
    if (!file_) {
        if (offset + to.size() > bytes_.size()) return false;
        std::ranges::copy(std::as_bytes(std::span(bytes_)).subspan(offset, to.size()), to.begin());
        return true;
    }
    while (!to.empty()) {
        const ssize_t count = pread(fileno(file_.get()), to.data(), to.size(), static_cast<off_t>(offset));
        if (count < 0 && errno == EINTR) continue;
        if (count <= 0) return false;
        to = to.subspan(count);
        offset += count;
    }
    return true;
}

const Chunk* Container::find(Tag tag, std::size_t item) const {
    const auto found = std::ranges::lower_bound(table_, std::pair(tag, item), {}, keyOf);
    return found != table_.end() && found->tag == tag && found->item == item ? &*found : nullptr;
}

Result<std::span<const std::byte>> Container::read(Tag tag, std::size_t item, std::vector<std::byte>& buffer) const {
    const auto bad = [&](const char* how) {
        return damaged(format("chunk {} {} {}", std::string_view(tag), item, how));
    };
    const Chunk* chunk = find(tag, item);
    if (!chunk) return bad("is missing");
    if (buffer.size() < chunk->size) buffer.resize(chunk->size);
    const std::span bytes(buffer.data(), chunk->size);
    if (!copy(chunk->offset, bytes)) return bad("cannot be read");
    if (hashText(asText(bytes)) != chunk->checksum) return bad("has the wrong checksum");
    return bytes;
}

Result<std::string> Container::readAll() const {
    std::string bytes(size_, '\0');
    if (!copy(0, std::as_writable_bytes(std::span(bytes)))) return damaged("it cannot be read");
    return bytes;
}

std::unexpected<Error> Container::damaged(std::string_view how) const {
    return fail("baked.damaged", format("the file is damaged: {}", how), {name_}, kBakeAgain);
}

} // namespace rondo::assets
