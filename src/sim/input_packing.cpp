#include <rondo/core/json.hpp>
#include <rondo/sim/coding.hpp>
#include <rondo/sim/input_packing.hpp>
#include <rondo/sim/saved_game.hpp>
#include <rondo/world/input_names.hpp>

#include <algorithm>
#include <span>
#include <utility>

namespace rondo::sim {
namespace {

constexpr std::size_t kMostItems = 255, kMostNameBytes = 256;

/// The numbers that are whole multiples of `1 / steps`, up to `most` either way.
struct Grid {
    double steps, most;

    [[nodiscard]] double snap(double value) const {
        // Adding zero turns -0 into 0.
        return std::isnan(value) ? 0 : std::round(std::clamp(value, -most, most) * steps) / steps + 0.0;
    }
};

// An axis fits in one byte, and a coordinate of the pointer in two.
constexpr Grid kAxis{62, 1}, kLook{8, 1e6}, kPointer{1024, 64}, kPixels{1, 1e6}, kValue{256, 1e6};

/// The commonest come first, so that their bits fit in one byte.
enum class Part : std::uint8_t {
    Pressed,
    JustPressed,
    Axes,
    Look,
    Pointer,
    Events,
    Absent,
    Labels,
    Loaded,
    Saves,
    Count
};

using Names = std::span<const std::string>;

bool has(const InputFrame& frame, Part part) {
    switch (part) {
    case Part::Pressed: return !frame.pressed.empty();
    case Part::JustPressed: return !frame.justPressed.empty();
    case Part::Axes: return !frame.axes.empty();
    case Part::Look: return frame.lookX != 0 || frame.lookY != 0;
    case Part::Pointer: return frame.pointer.has_value();
    case Part::Events: return !frame.events.empty();
    case Part::Absent: return frame.absent;
    case Part::Labels: return !frame.labels.empty();
    case Part::Loaded: return !frame.loaded.empty();
    default: return frame.saves != SaveProgress::Idle;
    }
}

/// Writes a frame or reads one, by the kind of its coder.
template <class Coder>
class FrameCoder {
public:
    FrameCoder(Coder& coder, Names actions, Names axes) : coder_(coder), actions_(actions), axes_(axes) {}

    void code(InputFrame& frame) {
        constexpr std::uint8_t kParts = std::to_underlying(Part::Count);
        std::uint32_t given = 0;
        for (std::uint8_t part = 0; part < kParts; part++) given |= std::uint32_t{has(frame, Part{part})} << part;
        coder_.whole(given, (1U << kParts) - 1);
        for (std::uint8_t part = 0; part < kParts; part++)
            if (given & (1U << part)) code(frame, Part{part});
    }

private:
    void code(InputFrame& frame, Part part) {
        const auto action = [this](std::string& item) { name(item, actions_); };
        switch (part) {
        case Part::Pressed: return each(frame.pressed, action);
        case Part::JustPressed: return each(frame.justPressed, action);
        case Part::Axes:
            return each(frame.axes, [this](InputAxis& axis) {
                name(axis.name, axes_);
                number(axis.value, kAxis);
            });
        case Part::Look: number(frame.lookX, kLook); return number(frame.lookY, kLook);
        case Part::Pointer:
            if (!frame.pointer) frame.pointer.emplace();
            number(frame.pointer->x, kPointer);
            return number(frame.pointer->y, kPointer);
        case Part::Events: return each(frame.events, [this](InputEvent& item) { event(item); });
        case Part::Absent: frame.absent = true; return;
        case Part::Labels:
            return each(frame.labels, [this](ControlLabel& label) {
                name(label.name, actions_);
                coder_.text(label.label, kMostNameBytes);
            });
        case Part::Loaded: return each(frame.loaded, [this](LoadedData& item) { loaded(item); });
        default: return coder_.whole(frame.saves, std::to_underlying(SaveProgress::Failed));
        }
    }

    void each(auto& list, const auto& codeItem) {
        coder_.length(list, kMostItems);
        for (auto& item : list) codeItem(item);
    }

    void name(std::string& value, Names known) {
        std::size_t index = std::ranges::find(known, value) - known.begin();
        coder_.whole(index, known.size());
        if (index < known.size())
            value = known[index];
        else
            coder_.text(value, kMostNameBytes);
    }

    void number(double& value, Grid grid) {
        double steps = std::round(value * grid.steps);
        coder_.number(steps, grid.most * grid.steps);
        value = steps / grid.steps;
    }

    void event(InputEvent& item) {
        coder_.whole(item.kind, kInputKindNames.size() - 1);
        std::uint32_t given = 0;
        for (int bit = 0; const bool present : {!item.code.empty(), item.x != 0, item.y != 0, item.value != 0,
                                                item.index != 0, item.pad != 0})
            given |= std::uint32_t{present} << bit++;
        coder_.whole(given, 0x3f);
        if (given & 0x1) coder_.text(item.code, kMostNameBytes);
        if (given & 0x2) number(item.x, kPixels);
        if (given & 0x4) number(item.y, kPixels);
        if (given & 0x8) number(item.value, kValue);
        if (given & 0x10) coder_.whole(item.index, UINT8_MAX);
        if (given & 0x20) coder_.whole(item.pad, 7);
    }

    void loaded(LoadedData& item) {
        coder_.text(item.scope, kMostNameBytes);
        coder_.text(item.slot, kMostNameBytes);
        coder_.text(item.data, SavedGame::kMaxFileSize);
    }

    Coder& coder_;
    Names actions_, axes_;
};

template <class Item>
void keepFitting(std::vector<Item>& list, const auto& fits) {
    std::erase_if(list, [&](const Item& item) { return !fits(item); });
    if (list.size() > kMostItems) list.resize(kMostItems);
}

bool isShort(const std::string& name) {
    return name.size() <= kMostNameBytes;
}

} // namespace

InputPacking::InputPacking(std::vector<std::string> actions, std::vector<std::string> axes)
    : actions_(std::move(actions)), axes_(std::move(axes)) {}

void InputPacking::quantize(InputFrame& frame) const {
    keepFitting(frame.pressed, isShort);
    keepFitting(frame.justPressed, isShort);
    for (InputAxis& axis : frame.axes) axis.value = kAxis.snap(axis.value);
    keepFitting(frame.axes, [](const InputAxis& axis) { return axis.value != 0 && isShort(axis.name); });
    frame.lookX = kLook.snap(frame.lookX);
    frame.lookY = kLook.snap(frame.lookY);
    if (frame.pointer) frame.pointer = {kPointer.snap(frame.pointer->x), kPointer.snap(frame.pointer->y)};

    keepFitting(frame.events, [](const InputEvent& event) {
        return event.kind != InputEvent::Kind::Drop && event.pad <= 7 && isShort(event.code);
    });
    for (InputEvent& event : frame.events) {
        event.x = kPixels.snap(event.x);
        event.y = kPixels.snap(event.y);
        event.value = kValue.snap(event.value);
    }
    keepFitting(frame.labels, [](const ControlLabel& label) { return isShort(label.name) && isShort(label.label); });
    keepFitting(frame.loaded, [](const LoadedData& loaded) {
        return isShort(loaded.scope) && isShort(loaded.slot) && loaded.data.size() <= SavedGame::kMaxFileSize &&
               (loaded.data.empty() || parseJson(loaded.data));
    });
    frame.edits.clear();
    frame.others.clear();
}

void InputPacking::pack(const InputFrame& frame, std::string& out) const {
    InputFrame exact = frame;
    quantize(exact);
    Encoder encoder(out);
    FrameCoder(encoder, actions_, axes_).code(exact);
}

std::optional<InputFrame> InputPacking::unpack(std::string_view bytes) const {
    InputFrame frame;
    Decoder decoder(bytes);
    FrameCoder(decoder, actions_, axes_).code(frame);
    if (!decoder.ok() || !decoder.rest().empty()) return std::nullopt;
    quantize(frame); // for what `pack` would never have written, such as the path of a dropped file
    return frame;
}

} // namespace rondo::sim
