// What scripts have put on the screen: labels, and changes to widgets.
#pragma once

#include <rondo/behaviors/presentation.hpp>

#include <array>

namespace rondo::behaviors {

inline constexpr std::array<std::string_view, 3> kAlignNames{"left", "center", "right"};

/// Whether `assets` has the name, for media of that kind. A bare path may be of any.
[[nodiscard]] bool hasAsset(const Json& document, std::string_view name, std::string_view mediaKind);

class Screen final : public State {
public:
    void clear();

    Status setLabel(const HudLabel& label);
    [[nodiscard]] std::span<const HudLabel> labels() const { return labels_; }

    [[nodiscard]] WidgetOverride& change(std::string_view id);
    [[nodiscard]] WidgetOverride changesOf(std::string_view id) const;

    void save(SnapshotWriter& out) const override;
    void restore(SnapshotReader& in) override;
    void hash(Hasher& hasher) const override;
    void describe(Visitor& visitor) const override;

private:
    struct Changed {
        std::string id;
        WidgetOverride changes;
    };

    /// Saves or restores.
    void transfer(this auto& self, auto& stream);

    std::vector<HudLabel> labels_;
    std::vector<std::uint64_t> labelHashes_; ///< Of their ids, which are quick to search.
    std::vector<Changed> widgets_;           ///< In the order of their first changes.
};

} // namespace rondo::behaviors
