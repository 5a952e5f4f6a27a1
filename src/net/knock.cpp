#include "knock.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::net {
namespace {

constexpr double kSecondsBetweenTries = 0.1;
/// Long enough for the host to notice that whoever had the place has gone.
constexpr double kSecondsToWaitForRoom = 2.5;

std::string howGamesDiffer(const GameDigest& ours, std::span<const std::uint32_t> theirs) {
    if (theirs.empty()) return {};
    const auto differs = [&](const auto& file) { return !std::ranges::contains(theirs, shortHashOf(file)); };
    const auto first = std::ranges::find_if(ours, differs);
    if (first == ours.end()) return ": it has files that this one lacks";
    const auto others = std::ranges::count_if(ours, differs) - 1;
    return format(": {} differs{}", quote(first->first), others > 0 ? format(", and {} more", others) : "");
}

} // namespace

void Knock::ask() {
    if (!cookie_) return transport_.send(options_.host, seal(Hello{.nonce = nonce_}, kOpenKey));
    const std::size_t player = options_.spectates ? kNoPlayer : options_.player.value_or(kAnyPlayer);
    const Request request{
        nonce_, *cookie_, proofOf(key_), hashOf(options_.game), engineVersion(), static_cast<std::uint8_t>(player)};
    transport_.send(options_.host, seal(request, kOpenKey));
}

void Knock::update(double now) {
    if (result_) return;
    if (startedAt_ && now - askedAt_ < kSecondsBetweenTries) return;
    const double waited = now - startedAt_.value_or(now);
    startedAt_ = now - waited;
    askedAt_ = now;
    if (wasFull_ && waited > std::min(kSecondsToWaitForRoom, options_.timeout))
        result_ = errorOf({.why = Refusal::Why::Full});
    else if (waited > options_.timeout)
        result_ = fail("net.no-answer", format("no host has answered at {}", options_.host.text()), {},
                       "check the address, and that the host's firewall and router let UDP reach that port");
    else
        ask();
}

bool Knock::receive(const Datagram& datagram) {
    if (result_ || datagram.from != options_.host) return false;
    if (const std::optional<Challenge> challenge = unseal<Challenge>(datagram.bytes, answerKey_)) {
        if (challenge->protocol != kProtocolVersion) {
            result_ = fail("net.protocol",
                           format("the host speaks version {} of the protocol, and this program version {}",
                                  challenge->protocol, kProtocolVersion),
                           {}, "both need the same version of Rondo");
        } else if (!cookie_) {
            cookie_ = challenge->cookie;
            key_ = linkKey(options_.code, nonce_, *cookie_);
            ask();
        }
    } else if (const std::optional<Refusal> refusal = unseal<Refusal>(datagram.bytes, answerKey_)) {
        wasFull_ = refusal->why == Refusal::Why::Full;
        if (!wasFull_) result_ = errorOf(*refusal);
    } else if (std::optional<Welcome> welcome = cookie_ ? unseal<Welcome>(datagram.bytes, key_) : std::nullopt) {
        result_ = std::move(*welcome);
    } else {
        return false;
    }
    return true;
}

std::unexpected<Error> Knock::errorOf(const Refusal& refusal) const {
    using enum Refusal::Why;
    switch (refusal.why) {
    case Code:
        return fail("net.code", options_.code.empty() ? "the host wants a join code" : "the join code is wrong", {},
                    "give the same --code as the host, or none if it has none");
    case Engine:
        return fail("net.engine",
                    format("the host runs Rondo {}, and this is {}", quote(refusal.engine), quote(engineVersion())), {},
                    "both need the same version of Rondo");
    case Game:
        return fail("net.game",
                    "the host has another game, or another version of it" +
                        howGamesDiffer(options_.game, refusal.files),
                    {}, "copy the host's files");
    case Full:
        if (options_.spectates) return fail("net.full", format("the host already has {} spectators", kMaxSpectators));
        return fail("net.full",
                    options_.player ? format("someone is already player {}", *options_.player) : "the game is full", {},
                    "watch it with --spectate");
    case NoSuchPlayer:
        return fail("net.player", format("the host's game has no player {}", options_.player.value_or(0)), {},
                    "players count from 0");
    case Over: break;
    }
    return fail("net.over", "the host's game is over");
}

} // namespace rondo::net
