#include "borrowed_clips.hpp"

#include <rondo/core/hash.hpp>

#include <utility>

namespace rondo::player {
namespace {

using namespace assets;

BorrowedClips::Borrowed borrow(const Model& lender, std::string_view name, const Outline& borrower) {
    const std::uint32_t index = clipNamed(lender.outline(), name);
    if (index == kNone) return {};
    BorrowedClips::Borrowed borrowed{.seconds = lender.outline().clips[index].seconds};
    for (Track& track : lender.readClip(index).value_or(Clip{}).tracks) {
        const Node& node = lender.outline().nodes[track.node];
        track.node = borrower.findNode(node.name);
        if (track.node == kNone) continue;
        if (track.property != Property::Weights || borrower.nodes[track.node].weights.size() == node.weights.size())
            borrowed.clip.tracks.push_back(std::move(track));
    }
    return borrowed;
}

} // namespace

const BorrowedClips::Borrowed* BorrowedClips::find(std::string_view name, const Model& borrower) {
    if (!shelf_) return nullptr;
    if (std::exchange(revision_, shelf_->revision()) != shelf_->revision()) clips_.clear();
    const std::pair key(hashText(name), borrower.outlineDigest());
    if (const auto known = clips_.find(key); known != clips_.end()) return &known->second;
    // Either part may have a '#' of its own, but a path ends in an extension.
    const std::size_t mark = name.find('#', name.find('.'));
    const Load load = shelf_->request(name.substr(0, mark));
    if (!waits_ && !load.finished()) return nullptr;
    const std::optional<Model> lender = load.wait().model;
    return &(clips_[key] = lender ? borrow(*lender, name.substr(mark + 1), borrower.outline()) : Borrowed{});
}

} // namespace rondo::player
