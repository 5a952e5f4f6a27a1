#include "door.hpp"

#include <rondo/core/text.hpp>

namespace rondo::net {

std::uint64_t Door::cookieFor(const Address& address, std::uint64_t nonce, double now) const {
    return sign(secret_, format("{} {} {}", address.text(), nonce, std::floor(now / kCookieSpell)));
}

bool Door::receive(const Datagram& datagram, double now, std::optional<Visitor>& visitor) {
    const Address& from = datagram.from;
    if (const std::optional<Hello> hello = unseal<Hello>(datagram.bytes, kOpenKey)) {
        transport_.send(from, seal(Challenge{.cookie = cookieFor(from, hello->nonce, now)}, answerKey(hello->nonce)));
        return true;
    }

    const std::optional<Request> request = unseal<Request>(datagram.bytes, kOpenKey);
    if (!request || (request->cookie != cookieFor(from, request->nonce, now) &&
                     request->cookie != cookieFor(from, request->nonce, now - kCookieSpell)))
        return false;
    const Visitor asking{from, request->nonce, linkKey(options_.code, request->nonce, request->cookie),
                         request->player};
    // The code comes first, so that nobody without it learns anything of the game.
    if (request->proof != proofOf(asking.key))
        refuse(asking, Refusal::Why::Code);
    else if (request->engine != engineVersion())
        refuse(asking, Refusal::Why::Engine);
    else if (request->game != game_)
        refuse(asking, Refusal::Why::Game);
    else
        visitor = asking;
    return true;
}

void Door::welcome(const Visitor& visitor, std::optional<std::size_t> player) {
    const Welcome answer{options_.terms, static_cast<std::uint8_t>(player.value_or(kNoPlayer))};
    transport_.send(visitor.address, seal(answer, visitor.key));
}

void Door::refuse(const Visitor& visitor, Refusal::Why why) {
    Refusal answer{.why = why};
    if (why == Refusal::Why::Engine) answer.engine = engineVersion();
    if (why == Refusal::Why::Game && options_.game.size() <= Refusal::kMostFiles)
        for (const auto& file : options_.game) answer.files.push_back(shortHashOf(file));
    transport_.send(visitor.address, seal(answer, answerKey(visitor.nonce)));
}

} // namespace rondo::net
