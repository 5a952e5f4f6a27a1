#include "input_log.hpp"
#include "page_pool.hpp"

#include <rondo/core/assert.hpp>
#include <rondo/sim/history.hpp>

#include <algorithm>

namespace rondo::sim {
namespace {

constexpr std::size_t kMostKeyframes = 1024, kSparePages = 4;
/// A minute at the usual rate. Its keyframes do not thin out, unless they would be over two thirds of those that fit.
constexpr std::uint64_t kRecentTicks = 3600;

class PageReader final : public SnapshotReader {
public:
    explicit PageReader(const Page* first) : next_(first) {}

    void bytes(std::span<std::byte> data) override {
        while (!data.empty()) {
            if (rest_.empty()) {
                RONDO_CHECK(next_);
                rest_ = next_->bytes;
                next_ = next_->next;
            }
            const std::size_t size = std::min(data.size(), rest_.size());
            std::ranges::copy(rest_.first(size), data.begin());
            rest_ = rest_.subspan(size);
            data = data.subspan(size);
        }
    }

private:
    const Page* next_;
    std::span<const std::byte> rest_;
};

} // namespace

/// A keyframe's size is not known beforehand, so this makes room as it goes.
class History::Writer final : public SnapshotWriter {
public:
    explicit Writer(History& history) : history_(history) {}

    void bytes(std::span<const std::byte> data) override {
        while (!data.empty()) {
            if (room_.empty()) addPage();
            const std::size_t size = std::min(data.size(), room_.size());
            std::ranges::copy(data.first(size), room_.begin());
            room_ = room_.subspan(size);
            data = data.subspan(size);
        }
    }

    [[nodiscard]] Page* pages() const { return first_; }

private:
    void addPage() {
        while (!history_.hasRoomForPage() && history_.thin()) {
        }
        Page* page = history_.pool_->take();
        (last_ ? last_->next : first_) = page;
        last_ = page;
        room_ = page->bytes;
    }

    History& history_;
    Page *first_ = nullptr, *last_ = nullptr;
    std::span<std::byte> room_;
};

History::History(const HistoryOptions& options)
    : options_(options), pool_(std::make_unique<PagePool>(options.memoryCap)),
      inputs_(std::make_unique<InputLog>(*pool_)) {
    RONDO_CHECK(options.keyframeInterval > 0);
    keyframes_.reserve(kMostKeyframes);
}

History::~History() = default;

void History::begin(const State& state) {
    while (!keyframes_.empty()) dropKeyframe(keyframes_.size() - 1);
    inputs_->clear();
    reloads_.clear();
    lastTick_ = inputCount_ = 0;
    takeKeyframe(state);
}

void History::record(std::uint64_t tick, const InputFrame& input, const State& state) {
    replaceInput(tick, input);
    advance(tick, state);
}

void History::recordAgain(std::uint64_t tick, const State& state) {
    RONDO_CHECK(tick < inputCount_);
    if (tick == lastTick_ || (!reloads_.empty() && reloads_.back().tick > tick)) advance(tick, state);
}

void History::recordFailure(std::uint64_t tick, const InputFrame& input) {
    if (tick == lastTick_) replaceInput(tick, input);
}

void History::recordReload(const LoggedReload& reload, const State& state) {
    dropFuture(reload.tick);
    reloads_.push_back(reload);
    // With a keyframe here, going back seldom has to repeat the reload.
    if (keyframes_.back().tick == reload.tick) dropKeyframe(keyframes_.size() - 1);
    takeKeyframe(state);
}

void History::replaceInput(std::uint64_t tick, const InputFrame& input) {
    inputs_->put(tick, input);
    inputCount_ = tick + 1;
}

void History::dropFuture(std::uint64_t tick) {
    RONDO_CHECK(!keyframes_.empty() && tick <= lastTick_);
    while (keyframes_.back().tick > tick) dropKeyframe(keyframes_.size() - 1);
    while (!reloads_.empty() && reloads_.back().tick > tick) reloads_.pop_back();
    lastTick_ = tick;
}

void History::advance(std::uint64_t tick, const State& state) {
    dropFuture(tick);
    if (++lastTick_ % options_.keyframeInterval == 0) takeKeyframe(state);
}

std::span<const LoggedReload> History::reloadsAt(std::uint64_t tick) const {
    return std::ranges::equal_range(reloads_, tick, {}, &LoggedReload::tick);
}

InputFrame History::inputAt(std::uint64_t tick) const {
    return tick < inputCount_ ? inputs_->at(tick) : InputFrame{};
}

const History::Keyframe& History::nearest(std::uint64_t tick) const {
    RONDO_CHECK(!keyframes_.empty());
    return *(std::ranges::upper_bound(keyframes_, tick, {}, &Keyframe::tick) - 1);
}

void History::restoreBefore(std::uint64_t tick, State& state) const {
    PageReader reader(nearest(tick).pages);
    state.restore(reader);
}

std::size_t History::memoryUsed() const {
    return pool_->bytesInUse();
}

void History::takeKeyframe(const State& state) {
    if (keyframes_.size() == kMostKeyframes) thin();
    Writer writer(*this);
    state.save(writer);
    keyframes_.push_back({lastTick_, writer.pages()});
}

bool History::hasRoomForPage() const {
    // The log may go on growing until the next keyframe, so it is left some pages.
    const std::size_t log = inputs_->bytesHeld(), spare = log > 0 ? kSparePages * Page::kSize : 0;
    return memoryUsed() - log + std::min(log + spare, options_.memoryCap / 2) + Page::kSize <= options_.memoryCap;
}

bool History::thin() {
    if (keyframes_.size() < 2) return false;
    // The gap that dropping a keyframe would leave, for its age: so gaps grow in proportion to age.
    const auto loss = [this](std::size_t index) {
        const std::uint64_t next = index + 1 < keyframes_.size() ? keyframes_[index + 1].tick : lastTick_;
        return static_cast<double>(next - keyframes_[index - 1].tick) /
               static_cast<double>(lastTick_ - keyframes_[index].tick);
    };
    std::size_t candidates = keyframes_.size();
    if (const std::size_t recent = kRecentTicks / options_.keyframeInterval + 1; 3 * recent <= 2 * candidates) {
        const std::uint64_t horizon = lastTick_ - std::min(lastTick_, kRecentTicks);
        if (const std::size_t older = &nearest(horizon) - keyframes_.data(); older > 1) candidates = older;
    }
    std::size_t least = 1;
    for (std::size_t index = 2; index < candidates; index++)
        if (loss(index) < loss(least)) least = index;
    dropKeyframe(least);
    return true;
}

void History::dropKeyframe(std::size_t index) {
    pool_->release(keyframes_[index].pages);
    keyframes_.erase(keyframes_.begin() + static_cast<std::ptrdiff_t>(index));
}

} // namespace rondo::sim
