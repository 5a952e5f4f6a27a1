#include "gui/widgets.hpp"

#include <rondo/core/text.hpp>
#include <rondo/net/match.hpp>
#include <rondo/tools/network_panel.hpp>

#include <imgui.h>

#include <algorithm>
#include <utility>

namespace rondo::tools {
namespace {

constexpr std::string_view kStageNames[] = {"Connecting", "Waiting for players", "Catching up", "Playing",
                                            "Stalled",    "Tracing a desync",    "Leaving",     "Over"};

class NetworkPanel {
public:
    explicit NetworkPanel(const net::Match& match) : match_(&match) {}

    void operator()() {
        const net::MatchStatus status = match_->status();
        if (const double now = ImGui::GetTime(); now - sampledAt_ >= 1) {
            seconds_ = now - std::exchange(sampledAt_, now);
            earlier_ = std::exchange(later_, status);
        }
        const net::Terms& terms = *match_->terms();
        const net::Stage stage = match_->stage();
        text(kStageNames[std::to_underlying(stage)], stage == net::Stage::Playing ? kPlain : kWarning);
        ImGui::SameLine();
        text(format("{}, confirmed to tick {}. Input delay {}, window {}.",
                    match_->player() ? format("Player {}", *match_->player()) : "A spectator", status.confirmed,
                    terms.inputDelay, terms.window),
             kDim);
        wrappedText(
            format(
                "Each second: {:.0f} rollbacks, {:.0f} ticks run again. In all: deepest rollback {}, stalled {:.1f} s, "
                "packets dropped {}.",
                rate(earlier_.counts.rollbacks, later_.counts.rollbacks),
                rate(earlier_.counts.ticksRunAgain, later_.counts.ticksRunAgain), status.counts.deepest,
                status.secondsStalled, status.packetsDropped),
            kDim);
        ImGui::Separator();
        drawLinks(status);
    }

private:
    [[nodiscard]] double rate(std::uint64_t before, std::uint64_t after) const {
        return static_cast<double>(after - before) / seconds_;
    }

    [[nodiscard]] std::string traffic(const net::Address& address, std::uint64_t net::LinkStatus::* bytes) const {
        const auto before = std::ranges::find(earlier_.links, address, &net::LinkStatus::address);
        const auto after = std::ranges::find(later_.links, address, &net::LinkStatus::address);
        if (before == earlier_.links.end() || after == later_.links.end()) return {};
        return format("{:.1f} KB/s", rate((*before).*bytes, (*after).*bytes) / 1000);
    }

    void drawLinks(const net::MatchStatus& status) const {
        constexpr std::array kHeadings{"Peer", "Address", "Tick", "Round trip", "Loss", "Out", "In"};
        if (!ImGui::BeginTable("links", kHeadings.size(), ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingStretchProp))
            return;
        for (const char* heading : kHeadings) {
            ImGui::TableNextColumn();
            text(heading, kDim);
        }
        for (const net::LinkStatus& link : status.links) {
            const std::string who = link.isHost   ? "Host"
                                    : link.player ? format("Player {}", *link.player)
                                                  : "Spectator";
            for (const std::string& cell :
                 {who, link.address.text(), format("{}", link.tick), format("{:.0f} ms", 1000 * link.roundTrip),
                  format("{:.0f}%", 100 * link.loss), traffic(link.address, &net::LinkStatus::bytesSent),
                  traffic(link.address, &net::LinkStatus::bytesReceived)}) {
                ImGui::TableNextColumn();
                text(cell);
            }
        }
        ImGui::EndTable();
    }

    const net::Match* match_;
    net::MatchStatus earlier_, later_; ///< About a second apart.
    double sampledAt_ = 0, seconds_ = 1;
};

} // namespace

Panel networkPanel(const net::Match& match) {
    return {"Network", NetworkPanel(match)};
}

} // namespace rondo::tools
