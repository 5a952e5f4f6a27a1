#include "keys.hpp"

#include <rondo/core/assert.hpp>
#include <rondo/sim/coding.hpp>

#include <sodium.h>

namespace rondo::net {
namespace {

const unsigned char* unsignedBytes(std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());
}

void prepareSodium() {
    static const bool kSodiumIsReady = sodium_init() >= 0;
    RONDO_CHECK(kSodiumIsReady);
}

} // namespace

std::uint64_t secretNumber() {
    prepareSodium();
    std::uint64_t number = 0;
    randombytes_buf(&number, sizeof number);
    return number;
}

Key keyOf(std::string_view code, std::initializer_list<std::uint64_t> numbers) {
    prepareSodium();
    std::string material;
    sim::Encoder out(material);
    out.text(code);
    for (const std::uint64_t number : numbers) out.fixed(number);
    Key key{};
    crypto_generichash(key.data(), key.size(), unsignedBytes(material), material.size(), nullptr, 0);
    return key;
}

std::uint64_t sign(const Key& key, std::string_view bytes) {
    std::array<unsigned char, crypto_shorthash_BYTES> hash{};
    crypto_shorthash(hash.data(), unsignedBytes(bytes), bytes.size(), key.data());
    std::uint64_t signature = 0;
    for (const unsigned char byte : hash) signature = signature << 8 | byte;
    return signature;
}

} // namespace rondo::net
