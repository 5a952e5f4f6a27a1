#include <rondo/world/outbox.hpp>

namespace rondo {

void Outbox::log(LogLevel level, std::string_view text) {
    if (muted_) return;
    if (dropped_ > 0 || lines_.size() == kMostLines || text_.size() + text.size() > kMostBytes) {
        dropped_++;
        return;
    }
    lines_.push_back({level, text_.size(), text.size()});
    text_ += text;
}

void Outbox::report(Error error) {
    if (!muted_) reports_.push_back(std::move(error));
}

void Outbox::request(StorageRequest request) {
    if (!muted_) requests_.push_back(std::move(request));
}

void Outbox::cue(Cue cue) {
    if (!muted_) cues_.push_back(std::move(cue));
}

void Outbox::draw(const DebugLine& line) {
    if (!muted_ && debugLines_.size() < kMostDebugLines) debugLines_.push_back(line);
}

Outbox::Line Outbox::line(std::size_t index) const {
    const Record& record = lines_[index];
    return {record.level, std::string_view(text_).substr(record.offset, record.size)};
}

void Outbox::clear() {
    text_.clear();
    lines_.clear();
    reports_.clear();
    dropped_ = 0;
    dropUndone();
}

void Outbox::dropUndone() {
    requests_.clear();
    cues_.clear();
    debugLines_.clear();
}

} // namespace rondo
