#include "packets.hpp"

#include <rondo/assets/shelf.hpp>
#include <rondo/core/text.hpp>

namespace rondo::net {

std::string seal(PacketKind kind, const Key& key, std::string_view body) {
    std::string packet(1, static_cast<char>(kind));
    packet += body;
    sim::Encoder(packet).fixed(sign(key, packet));
    return packet;
}

std::optional<std::string_view> unseal(PacketKind kind, const Key& key, std::string_view packet) {
    std::uint64_t signature = 0;
    if (packet.size() <= sizeof signature || packet.size() > kMaxPacketSize || packet[0] != static_cast<char>(kind))
        return std::nullopt;
    const std::string_view covered = packet.substr(0, packet.size() - sizeof signature);
    sim::Decoder(packet.substr(covered.size())).fixed(signature);
    return signature == sign(key, covered) ? std::optional(covered.substr(1)) : std::nullopt;
}

Key answerKey(std::uint64_t nonce) {
    return keyOf({}, {nonce});
}

Key linkKey(std::string_view code, std::uint64_t nonce, std::uint64_t cookie) {
    return keyOf(code, {nonce, cookie});
}

std::uint64_t proofOf(const Key& key) {
    return sign(key, "the code");
}

std::string engineVersion() {
    const sim::ReplayHeader versions = sim::currentVersions();
    return format("{} with {}", versions.engine, versions.physics);
}

GameDigest digestOf(const sim::Simulation& simulation) {
    GameDigest digest;
    for (const auto& [path, hash] : simulation.shelf().digests()) digest[path] = hash;
    for (const SourceFile* file : simulation.game().files().held()) digest[file->path()] = hashText(file->text());
    return digest;
}

std::uint64_t hashOf(const GameDigest& game) {
    Hasher hasher;
    for (const auto& [path, hash] : game) {
        hasher.text(path);
        hasher.integer(hash);
    }
    return hasher.digest();
}

std::uint32_t shortHashOf(const GameDigest::value_type& file) {
    return static_cast<std::uint32_t>(hashStep(hashText(file.first), file.second));
}

} // namespace rondo::net
