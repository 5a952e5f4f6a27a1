// Draws lit meshes in a window or offscreen. It keeps no scene: each frame says what it shows.
//
//     Result<Renderer> renderer = Renderer::create({.size = {640, 360}});
//     Result<Mesh> ball = renderer->createMesh(MeshBuilder().sphere().build());
//
//     renderer->beginFrame();
//     renderer->bind(camera, environment);
//     renderer->setMaterial({.color = Color::hex(0xff8040)});
//     renderer->draw(*ball, node.worldMatrix());
//     RONDO_TRY(renderer->endFrame());
//     RONDO_TRY(renderer->savePng("ball.png"));
#pragma once

#include <rondo/assets/splats.hpp>
#include <rondo/assets/texture.hpp>
#include <rondo/gpu/device.hpp>
#include <rondo/render/image.hpp>
#include <rondo/render/mesh_builder.hpp>
#include <rondo/render/overlay.hpp>
#include <rondo/render/quality.hpp>
#include <rondo/render/scene.hpp>
#include <rondo/render/sprite.hpp>

namespace rondo::render {

struct MeshResource;
struct CloudResource;

/// A mesh on the GPU, for the renderer that made it. Copies share it, and the last one frees it.
using Mesh = std::shared_ptr<MeshResource>;
/// Likewise, Gaussian splats.
using Cloud = std::shared_ptr<CloudResource>;

struct RendererDesc {
    const Canvas* window = nullptr; ///< Must outlive the renderer. With none, frames are drawn offscreen.
    PixelSize size{1280, 720};      ///< Of offscreen frames. In a window they follow its size.
    /// By default `high`, but `low` in a window that the processor has to draw.
    std::optional<Quality> quality;
    gpu::DriverChoice driver = gpu::DriverChoice::Best;
};

/// The shape that one draw gives a mesh that has influences or morph targets.
struct Pose {
    std::span<const Affine> joints; ///< From the mesh at rest to the mesh posed. With none, it is not skinned.
    std::span<const float> morphWeights;
};

struct FrameStats {
    std::uint32_t drawCalls = 0;   ///< For what the camera sees.
    std::uint32_t shadowCalls = 0; ///< For what the lights see.
    std::uint32_t overlayCalls = 0;
    std::uint32_t instances = 0; ///< Draws that were in view.
    std::uint32_t culled = 0;    ///< Draws that were not.
    std::uint64_t triangles = 0;
    std::uint32_t splats = 0;
    std::uint32_t sprites = 0; ///< That were in view.
    std::uint32_t lamps = 0;   ///< Point and spot lights that were in view.
};

class Renderer {
public:
    [[nodiscard]] static Result<Renderer> create(const RendererDesc& desc = {});
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    /// The graphics API in use, such as "Vulkan".
    [[nodiscard]] const std::string& backend() const { return adapter().backend; }
    [[nodiscard]] const gpu::AdapterInfo& adapter() const;

    [[nodiscard]] const Quality& quality() const;
    /// Applies from the next frame.
    void setQuality(const Quality& quality);

    [[nodiscard]] Result<Mesh> createMesh(const MeshData& data) { return createMesh(std::span(&data, 1)); }
    /// One shape at several levels of detail. Each draw uses the coarsest that strays under half a pixel on screen.
    [[nodiscard]] Result<Mesh> createMesh(std::span<const MeshData> levels);
    /// Takes the bytes as they are, without looking through them.
    [[nodiscard]] Result<Mesh> createMesh(const assets::Geometry& geometry);

    /// Makes the mipmaps. `info` may leave out the size, and says `Linear8` for a normal or ORM map.
    [[nodiscard]] Result<Texture> createTexture(const Image& image, assets::TextureInfo info = {});
    /// A texture for `writeRows` to complete. Until then, what is missing is clear black.
    [[nodiscard]] Result<Texture> createBlankTexture(const assets::TextureInfo& info);
    /// Whole rows of one mipmap level.
    void writeRows(const Texture& texture, int level, int firstRow, std::span<const std::byte> rows);

    /// A cloud for `append` to complete. It can be drawn meanwhile.
    [[nodiscard]] Result<Cloud> createBlankCloud(const assets::CloudInfo& info);
    void append(const Cloud& cloud, const assets::SplatRun& run);

    /// Also resets the material. With an `inset`, the picture takes only that part of the frame, and the rest is black.
    void beginFrame(const std::optional<gpu::Area>& inset = {});
    /// Applies to the draws that follow. Binding again starts a layer in front of everything drawn so far.
    void bind(const Camera& camera, const Environment& environment);
    /// The same for a 2D scene, which must be the frame's first.
    void bind(const Camera& camera, const Environment& environment, const Flat& flat);
    /// Applies to the draws that follow. Only a change of maps, sides or `alpha` costs a draw call.
    void setMaterial(const Material& material);
    /// Draws may come in any order: those that share a mesh become one call, and blended ones are sorted.
    void draw(const Mesh& mesh, const Affine& world);
    void draw(const Mesh& mesh, const Affine& world, const Pose& pose);
    void drawInstances(const Mesh& mesh, std::span<const Affine> worlds);
    /// Splats bring their own light: of the material, only the colour and opacity apply. They are sorted on another
    /// thread. An offscreen frame waits for that, and one in a window uses the last order that is ready.
    void draw(const Cloud& cloud, const Affine& world);
    /// Sprites take one call between them, whatever their textures, layers and blending. With no texture, it is white.
    /// In a scene that is not flat, meshes hide them, and they are painted after all else, with fog but no light.
    void draw(const Texture& texture, const Sprite& sprite);
    /// Three vertices a triangle, painted in order over the finished picture, at its full size whatever the quality. It
    /// needs no camera. Only a change of texture or clip costs a draw call; with no texture, it is white.
    void drawOverlay(std::span<const OverlayVertex> triangles, const Texture& texture = {},
                     const std::optional<gpu::Area>& clip = {});
    /// The overlays that follow are placed in the whole frame, and no longer in its inset.
    void leaveInset();
    /// Shows the frame, or reports why it could not be drawn. A window that cannot be seen is no error.
    [[nodiscard]] Status endFrame();
    /// Until the GPU has drawn every frame that has ended.
    void wait();

    // Of the frame last begun. They are empty while the window cannot be seen.

    /// The picture's.
    [[nodiscard]] PixelSize size() const { return inset().size; }
    [[nodiscard]] PixelSize wholeSize() const;
    /// Where the picture is, which is usually everywhere.
    [[nodiscard]] const gpu::Area& inset() const;

    /// Of the frame last ended.
    [[nodiscard]] const FrameStats& stats() const;
    /// The frame last ended, if it was drawn offscreen.
    [[nodiscard]] Result<Image> readImage();
    [[nodiscard]] Status savePng(const std::string& path);

private:
    struct Parts;
    explicit Renderer(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

} // namespace rondo::render
