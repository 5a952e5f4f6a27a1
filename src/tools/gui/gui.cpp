#include "gui/gui.hpp"

#include "gui/theme.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace rondo::tools {
namespace {

Gui& currentGui() {
    return *static_cast<Gui*>(ImGui::GetIO().UserData);
}

/// Those that editing text needs.
ImGuiKey keyNamed(std::string_view name) {
    constexpr std::pair<std::string_view, ImGuiKey> kKeys[] = {
        {"Tab", ImGuiKey_Tab},
        {"ArrowLeft", ImGuiKey_LeftArrow},
        {"ArrowRight", ImGuiKey_RightArrow},
        {"ArrowUp", ImGuiKey_UpArrow},
        {"ArrowDown", ImGuiKey_DownArrow},
        {"Home", ImGuiKey_Home},
        {"End", ImGuiKey_End},
        {"Insert", ImGuiKey_Insert},
        {"Delete", ImGuiKey_Delete},
        {"Backspace", ImGuiKey_Backspace},
        {"NumpadEnter", ImGuiKey_KeypadEnter},
        {"Enter", ImGuiKey_Enter},
        {"Escape", ImGuiKey_Escape},
    };
    for (const auto& [known, key] : kKeys)
        if (name == known) return key;
    // A shortcut such as Ctrl+Z goes by the letter on the key, and not by its place.
    const std::string label = platform::keyLabel(name);
    const bool isLetter = label.size() == 1 && label[0] >= 'A' && label[0] <= 'Z';
    return isLetter ? static_cast<ImGuiKey>(ImGuiKey_A + (label[0] - 'A')) : ImGuiKey_None;
}

void feedKey(ImGuiIO& io, const platform::Event& event) {
    io.AddKeyEvent(ImGuiMod_Shift, event.shift);
    io.AddKeyEvent(ImGuiMod_Ctrl, event.control);
    io.AddKeyEvent(ImGuiMod_Alt, event.alt);
    if (const ImGuiKey key = keyNamed(event.key); key != ImGuiKey_None)
        io.AddKeyEvent(key, event.kind == platform::Event::Kind::KeyDown);
}

} // namespace

Gui::Gui(render::Renderer& renderer, platform::Window* window, std::function<void(const Caption&)> onCaption)
    : renderer_(renderer), window_(window), onCaption_(std::move(onCaption)), context_(ImGui::CreateContext()) {
    ImGui::SetCurrentContext(context_);
    ImGuiIO& io = ImGui::GetIO();
    io.UserData = this;
    io.IniFilename = io.LogFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigDragClickToInputText = true;

    ImGuiPlatformIO& hooks = ImGui::GetPlatformIO();
    hooks.Platform_GetClipboardTextFn = [](ImGuiContext*) {
        Gui& gui = currentGui();
        if (gui.window_) gui.clipboard_ = gui.window_->clipboard();
        return gui.clipboard_.c_str();
    };
    hooks.Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) {
        Gui& gui = currentGui();
        gui.clipboard_ = text;
        if (gui.window_) gui.window_->setClipboard(gui.clipboard_);
    };
    applyTheme();
    addFonts();
}

Gui::~Gui() {
    ImGui::DestroyContext(context_);
}

void Gui::feed(const platform::Event& event) {
    using Kind = platform::Event::Kind;
    constexpr std::array kButtons{ImGuiMouseButton_Left, ImGuiMouseButton_Middle, ImGuiMouseButton_Right};
    ImGui::SetCurrentContext(context_);
    ImGuiIO& io = ImGui::GetIO();
    const bool isButton = event.kind == Kind::PointerDown || event.kind == Kind::PointerUp;
    if (isButton || event.kind == Kind::PointerMove || event.kind == Kind::Wheel)
        io.AddMousePosEvent(static_cast<float>(event.x) / scale_, static_cast<float>(event.y) / scale_);
    if (isButton && event.index < kButtons.size())
        io.AddMouseButtonEvent(kButtons[event.index], event.kind == Kind::PointerDown);
    if (event.kind == Kind::Wheel) io.AddMouseWheelEvent(0, static_cast<float>(-event.value));
    if (event.kind == Kind::KeyDown || event.kind == Kind::KeyUp) feedKey(io, event);
    if (event.kind == Kind::Text) io.AddInputCharactersUTF8(event.text.c_str());
}

void Gui::rest() {
    ImGui::SetCurrentContext(context_);
    context_->IO.ClearEventsQueue();
    context_->IO.ClearInputKeys();
    context_->IO.ClearInputMouse();
    ImGui::ClearActiveID();
    if (!context_->OpenPopupStack.empty()) ImGui::ClosePopupToLevel(0, false);
    if (std::exchange(takesText_, false) && window_) window_->setTextInput(false);
}

// ImGui's own answer is for where the pointer was in the last frame, and a quick click may come from elsewhere.
bool Gui::wantsPointer(double x, double y) const {
    if (!context_->OpenPopupStack.empty() || (context_->ActiveId != 0 && context_->IO.MouseDown[0])) return true;
    const ImVec2 point(static_cast<float>(x) / scale_, static_cast<float>(y) / scale_);
    return std::ranges::any_of(context_->Windows, [&](const ImGuiWindow* window) {
        const bool takesInput = (window->Flags & ImGuiWindowFlags_NoMouseInputs) == 0;
        return window->Active && !window->Hidden && takesInput && window->OuterRectClipped.Contains(point);
    });
}

bool Gui::isTyping() const {
    return takesText_;
}

gpu::Area Gui::pictureIn(ImVec4 box) const {
    const ImVec2 whole = context_->IO.DisplaySize;
    const float share = std::max(std::min((box.z - box.x) / whole.x, (box.w - box.y) / whole.y), 0.0F);
    const auto pixels = [this](float length) { return static_cast<int>(std::lround(length * scale_)); };
    return {pixels((box.x + box.z - share * whole.x) / 2),
            pixels((box.y + box.w - share * whole.y) / 2),
            {pixels(share * whole.x), pixels(share * whole.y)}};
}

void Gui::beginFrame() {
    ImGui::SetCurrentContext(context_);
    renderer_.leaveInset();
    const PixelSize size = renderer_.wholeSize();
    const auto width = static_cast<float>(size.width), height = static_cast<float>(size.height);
    scale_ = std::max(1.0F, std::floor(std::min(width / 1600, height / 900) * 4) / 4);
    const auto now = std::chrono::steady_clock::now();
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {width / scale_, height / scale_};
    io.DisplayFramebufferScale = {scale_, scale_};
    // After one slow frame, a key that is merely down must not repeat.
    io.DeltaTime = std::clamp(std::chrono::duration<float>(now - std::exchange(lastFrame_, now)).count(), 1e-4F, 0.1F);
    ImGui::NewFrame();
}

Status Gui::endFrame() {
    ImGui::Render();
    const bool wantsText = context_->WantTextInputNextFrame == 1 || context_->PlatformImeData.WantTextInput;
    if (std::exchange(takesText_, wantsText) != wantsText && window_) window_->setTextInput(wantsText);
    for (ImTextureData* texture : ImGui::GetPlatformIO().Textures) RONDO_TRY(upload(*texture));
    for (const ImDrawList* list : ImGui::GetDrawData()->CmdLists) paint(*list);
    return {};
}

Status Gui::upload(ImTextureData& data) {
    const auto id = static_cast<ImTextureID>(data.UniqueID) + 1;
    if (data.Status == ImTextureStatus_WantCreate || data.Status == ImTextureStatus_WantUpdates) {
        // Letters are added seldom enough that the whole atlas can go again.
        const render::Image image{data.Width, data.Height, {data.Pixels, data.Pixels + data.GetSizeInBytes()}};
        Result<render::Texture> texture =
            renderer_.createTexture(image, {.wrapU = assets::Wrap::Clamp, .wrapV = assets::Wrap::Clamp});
        RONDO_TRY(texture);
        textures_[id] = std::move(*texture);
        data.SetTexID(id);
        data.SetStatus(ImTextureStatus_OK);
    } else if (data.Status == ImTextureStatus_WantDestroy && data.UnusedFrames > 0) {
        textures_.erase(id);
        data.SetTexID(ImTextureID_Invalid);
        data.SetStatus(ImTextureStatus_Destroyed);
    }
    return {};
}

void Gui::paint(const ImDrawList& list) {
    for (const ImDrawCmd& command : list.CmdBuffer) {
        if (command.UserCallback) continue;
        triangles_.clear();
        for (const ImDrawIdx index : std::span(list.IdxBuffer.Data + command.IdxOffset, command.ElemCount)) {
            const ImDrawVert& vertex = list.VtxBuffer.Data[command.VtxOffset + index];
            triangles_.push_back({vertex.pos.x * scale_, vertex.pos.y * scale_, vertex.uv.x, vertex.uv.y,
                                  std::bit_cast<std::array<std::uint8_t, 4>>(vertex.col)});
        }
        const auto pixel = [this](float place) { return static_cast<int>(std::clamp(place * scale_, 0.0F, 1e6F)); };
        const ImVec4& clip = command.ClipRect;
        const int left = pixel(clip.x), top = pixel(clip.y);
        renderer_.drawOverlay(triangles_, textures_[command.GetTexID()],
                              gpu::Area{left, top, {pixel(clip.z) - left, pixel(clip.w) - top}});
    }
}

void Gui::announce(std::string_view text, ImVec2 middle) {
    const Gui& gui = currentGui();
    if (gui.onCaption_ && ImGui::GetCurrentWindowRead()->ClipRect.Contains(middle))
        gui.onCaption_({text, middle.x * gui.scale_, middle.y * gui.scale_});
}

} // namespace rondo::tools
