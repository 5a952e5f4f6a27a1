#include "cue_ledger.hpp"

#include <rondo/core/hash.hpp>

#include <algorithm>
#include <tuple>

namespace rondo::net {
namespace {

/// How much later than it was shown a cue may turn out to happen.
constexpr std::uint64_t kGraceTicks = 8;

std::uint64_t hashWithoutNumbers(std::string_view json) {
    Hasher hasher;
    bool inString = false, isEscaped = false;
    for (const char letter : json) {
        if (inString || !std::string_view("0123456789+-.eE").contains(letter)) hasher.integer(letter);
        if (letter == '"' && !isEscaped) inString = !inString;
        isEscaped = letter == '\\' && !isEscaped;
    }
    return hasher.digest();
}

} // namespace

void CueLedger::goBack(std::uint64_t tick) {
    for (; !shown_.empty() && shown_.back().tick >= tick; shown_.pop_back())
        expected_.push_back({shown_.back().tick, shown_.back().exact, shown_.back().likeness});
}

void CueLedger::add(std::uint64_t tick, std::span<const Cue> cues) {
    for (const Cue& cue : cues) {
        const std::uint64_t likeness =
            hashStep(hashStep(hashText(cue.kind), cue.subject), hashWithoutNumbers(cue.details));
        std::uint64_t exact = hashStep(likeness, hashText(cue.details));
        for (const double number : cue.numbers) exact = hashStep(exact, canonicalBits(number));
        added_.push_back({tick, exact, likeness});
        cues_.push_back(cue);
    }
}

void CueLedger::match(std::uint64_t Entry::* key) {
    const auto rank = [key](const Entry& entry) { return std::tuple(entry.*key, !entry.isMatched, entry.tick); };
    std::ranges::sort(expected_, {}, rank);
    for (Entry& entry : added_) {
        if (entry.isMatched) continue;
        // Marking the first that is free leaves the list in order.
        const auto found =
            std::ranges::lower_bound(expected_, std::tuple(entry.*key, true, std::uint64_t{0}), {}, rank);
        if (found != expected_.end() && (*found).*key == entry.*key) entry.isMatched = found->isMatched = true;
    }
    std::erase_if(expected_, [](const Entry& entry) { return entry.isMatched; });
}

std::span<const Cue> CueLedger::takeNew() {
    match(&Entry::exact);
    match(&Entry::likeness);
    taken_.clear();
    for (std::size_t index = 0; index < added_.size(); index++)
        if (!added_[index].isMatched) taken_.push_back(std::move(cues_[index]));
    shown_.append_range(added_);
    added_.clear();
    cues_.clear();
    return taken_;
}

void CueLedger::confirm(std::uint64_t tick) {
    shown_.erase(shown_.begin(), std::ranges::lower_bound(shown_, tick, {}, &Entry::tick));
    std::erase_if(expected_, [&](const Entry& entry) { return entry.tick + kGraceTicks < tick; });
}

} // namespace rondo::net
