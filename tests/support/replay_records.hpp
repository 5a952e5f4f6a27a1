// Takes a replay apart and puts it together with good checksums, so that damage reaches the code behind them.
// It follows docs/replays.md, and shares no code with the reader.
#pragma once

#include <rondo/core/hash.hpp>

#include <string>
#include <vector>

namespace rondo::test {

struct ReplayRecord {
    char type;
    std::string body;
};

inline std::vector<ReplayRecord> splitReplay(std::string_view file) {
    std::vector<ReplayRecord> records;
    for (std::size_t at = 20; at + 9 <= file.size();) {
        std::size_t size = 0;
        for (std::size_t i = 4; i > 0; i--) size = size << 8 | static_cast<unsigned char>(file[at + i]);
        records.push_back({file[at], std::string(file.substr(at + 9, size))});
        at += 9 + size + 8;
    }
    return records;
}

inline std::string joinReplay(const std::vector<ReplayRecord>& records) {
    const auto bytesOf = [](std::uint64_t value, int count) {
        std::string bytes;
        for (int i = 0; i < count; i++) bytes += static_cast<char>(value >> (8 * i));
        return bytes;
    };
    std::uint64_t checksum = 1;
    std::string file = "\x89Rondo replay\r\n\x1a" + bytesOf(1, 4);
    for (const auto& [type, body] : records) {
        std::string record = type + bytesOf(body.size(), 4);
        record += bytesOf(hashText(record), 4) + body;
        checksum = hashStep(checksum, hashText(record));
        file += record + bytesOf(checksum, 8);
    }
    return file;
}

} // namespace rondo::test
