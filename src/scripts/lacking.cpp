#include "lacking.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <array>

namespace rondo::scripts {
namespace {

// Each list is of words, with a space after each.

constexpr std::string_view kExports =
    "AmmoPhysicsWorld AnimBinder AnimClip AnimClipHandler AnimComponentLayer AnimController AnimCurve AnimData "
    "AnimEvaluator AnimEvents AnimSnapshot AnimStateGraph AnimStateGraphHandler AnimTarget Animation "
    "AnimationComponent AnimationComponentSystem AnimationHandler AnimationKey AnimationNode AppStats AssetReference "
    "AssetRegistry AutoExposureEffect Batch "
    "BatchGroup BatchManager BinaryHandler BindGroupFormat BindStorageBufferFormat BindStorageTextureFormat "
    "BindTextureFormat BindUniformBufferFormat BlendState BloomEffect BoundingBoxGizmo BoxGeometry BoxGizmo Bundle "
    "BundleHandler BundleRegistry ButtonComponent ButtonComponentSystem Camera CameraFrame CameraFrameEffect "
    "CameraFrameOptions CameraGizmo CanvasFont CapsuleGeometry CapsuleGizmo CasEffect ChunkUtils CircleGeometry "
    "ColorEnhanceEffect ColorLutEffect ComponentSystem ComponentSystemRegistry Compute ComputePass ComputeRadixSort "
    "ConeGeometry ConeGizmo Controller CssHandler CubemapHandler CylinderGeometry CylinderGizmo DefaultAnimBinder "
    "DepthState DofEffect DomeGeometry DragGizmo DrawCommands DualGestureSource DynamicSkyEffect ElementComponent "
    "ElementComponentSystem ElementDragHelper ElementInput ElementInputEvent ElementMouseEvent ElementSelectEvent "
    "ElementTouchEvent FloatPacking FlyController FocusController FogParams FolderHandler Font FontHandler "
    "ForwardRenderer FramePass FramePassCameraFrame FramePassColorGrab FringingEffect Frustum "
    "GSplatCompressedResource GSplatContainer GSplatData GSplatFormat GSplatInstance GSplatOctreeResource "
    "GSplatProcessor GSplatResource GSplatResourceBase GSplatSogData GSplatSogResource GSplatVaryings GamepadSource "
    "Geometry Gizmo GltfExporter GradingEffect Grid HandleGizmo HierarchyHandler HtmlHandler Http I18n IconGizmo "
    "ImageElement IndexBuffer IndexedList InputConsumer InputController InputDelta InputFrame InputSource "
    "JointComponent JointComponentSystem JsonHandler JsonStandardMaterialParser Kernel Key KeyboardMouseSource Layer "
    "LayerComposition LayoutCalculator LayoutChildComponent LayoutChildComponentSystem LayoutGroupComponent "
    "LayoutGroupComponentSystem LensFlare LensFlareEffect Light LightGizmo LightingParams Lightmapper LitMaterial "
    "LitOptions LitShaderOptions LocalizedAsset Material MaterialHandler Mesh MeshInstance MiniStats Model "
    "ModelComponent ModelComponentSystem ModelHandler Morph MorphInstance MorphTarget MultiTouchSource Node "
    "NullGraphicsDevice NullPhysicsWorld OrbitController OrientedBox OutlineRenderer ParticleEmitter "
    "PhysicsWorld Picker PlaneGeometry Pose PostEffect "
    "PostEffectQueue ProgramLibrary QuadRender ReadStream RenderHandler RenderPass RenderPassCompose "
    "RenderPassDownsample RenderPassForward RenderPassPicker RenderPassPrepass RenderPassShaderQuad "
    "RenderPassUpsample RenderTarget RenderView ResourceHandler ResourceLoader RotateGizmo RoundedBoxGeometry "
    "ScaleGizmo Scene SceneColorMapHandle SceneDepthMapHandle SceneDepthReader SceneHandler SceneSettingsHandler "
    "ScopeId ScopeSpace ScreenComponent ScreenComponentSystem ScriptHandler ScrollViewComponent "
    "ScrollViewComponentSystem ScrollbarComponent ScrollbarComponentSystem Shader ShaderChunks ShaderHandler "
    "ShaderMaterial ShaderPass ShaderUtils ShapeGizmo SingleGestureSource Skeleton Skin SkinBatchInstance "
    "SkinInstance Sky SmaaEffect SortedLoopArray SoundInstance3d SphereGeometry SphereGizmo SsaoEffect "
    "StandardMaterialOptions StencilParameters StorageBuffer TaaEffect "
    "Template TemplateHandler TextElement TextHandler Texture TextureRenderer "
    "TextureUtils TextureView TorusGeometry Tracing TransformFeedback TransformGizmo TranslateGizmo "
    "Tri UniformBufferFormat UniformFormat UsdzExporter VertexBuffer VertexFormat VertexIterator ViewCube "
    "VignetteEffect VolumetricFogEffect VoxelOccupancy WebglGraphicsDevice WebgpuGraphicsDevice WideLine "
    "WideLineRenderer WireRenderer WorldClusters XrAnchor XrAnchors XrDomOverlay XrFinger XrHand XrHitTest "
    "XrHitTestSource XrImageTracking XrInput XrInputSource XrJoint XrLightEstimation XrManager XrMeshDetection "
    "XrPlane XrPlaneDetection XrTrackedImage XrView XrViews ZoneComponent ZoneComponentSystem basisInitialize "
    "calculateNormals calculateTangents createBox createCapsule createCone createCylinder createMesh createPlane "
    "createShader createShaderFromCode createSphere createTorus createURI dracoDecode dracoInitialize "
    "drawFullscreenQuad drawQuadWithShader extend guid http meshoptInitialize path reprojectTexture script "
    "shaderChunks string ";

/// A constant is known by what comes before its first underscore.
constexpr std::string_view kConstantFamilies =
    "ABSOLUTE ACTION ADDRESS AMBIENTSRC ANIM ASPECT ASSET AXIS BAKE BINDGROUP BLENDEQUATION BLENDMODE BLUR BODYFLAG "
    "BODYSTATE BUFFERUSAGE BUFFER BUTTON CHUNKAPI CLEARFLAG CLOUDTYPE COMPOSESLOT CUBEFACE CUBEPROJ CULLFACE "
    "DEPTHRESOLVE DETAILMODE DEVICETYPE DISPLAYFORMAT DITHER ELEMENTTYPE EMITTERSHAPE EVENT FILTER FITMODE "
    "FITTING FOG FONT FRAMERESOURCE FRESNEL FRONTFACE FUNC GAMMA GIZMOAXIS GIZMOSPACE GSPLATDATA GSPLAT INDEXFORMAT "
    "INTERPOLATION JOINTTYPE LAYERID LAYER LIGHTFALLOFF LIGHTSHAPE LIGHTTYPE LIGHT LINECAP LINEJOIN LINEWIDTH MASK "
    "MIPMAPFILTER MOTION ORIENTATION PARALLAX PARTICLEMODE PARTICLEORIENTATION PARTICLESORT PIXELFORMAT PRIMITIVE "
    "RADIX REFLECTIONSRC RENDERSTYLE RENDERTARGET RIGIDBODY SAMPLETYPE SCALEMODE SCENETEXTURE SCROLLBAR SCROLL "
    "SEMANTIC SHADERDEF SHADERLANGUAGE SHADERPASS SHADERSTAGE SHADERTAG SHADER SHADOWCAMERA SHADOWUPDATE SHADOW "
    "SKYTYPE SORTMODE SPECOCC SPRITETYPE SPRITE SSAOTYPE STENCILOP TEXHINT TEXPROPERTY TEXTUREDIMENSION TEXTURELOCK "
    "TEXTUREPROJECTION TEXTURETYPE TONEMAP TRACEID TRANSFORM TYPE UNIFORMTYPE UNIFORM UNUSED VIEW WORKBUFFER "
    "XRDEPTHSENSINGFORMAT XRDEPTHSENSINGUSAGE XREYE XRHAND XRPAD XRSPACE XRTARGETRAY XRTRACKABLE XRTYPE ";

constexpr std::string_view kComponents = "animation button joint layoutchild layoutgroup scrollbar scrollview zone ";

struct Members {
    std::string_view owner, names;
};

constexpr std::array kMembers{
    Members{"entity", kComponents},
    Members{"entity", "c getChildren getName getParent getPath getRoot normalMatrix setGuid setName syncHierarchy "},
    Members{"app", "applySceneSettings batcher bundles configure controller disableFullscreen drawDepthTexture "
                   "drawMesh drawMeshInstance drawQuad drawTexture "
                   "elementInput enableFullscreen i18n isFullscreen lightmapper "
                   "loadScene loadSceneHierarchy loadSceneSettings loader preload render renderer "
                   "setAreaLightLuts setSkybox stats update xr "},
    Members{"scene", "clipping gsplat immediate layers lighting setSkybox sky "},
    Members{"graphicsDevice", "clear createShader draw gl scope setBlendState setDepthState setRenderTarget wgpu "},
    Members{"camera", "camera endXr frustum getShaderPass postEffects renderTarget requestSceneColorMap "
                      "requestSceneDepthMap setShaderPass shaderParams startXr system "},
    Members{"rigidbody", "body dynamicsWorld physicsWorld setPhysicsWorld step syncBodyToEntity "},
    Members{"collision", "shape "},
    Members{"light", "light system "},
    Members{"render", "assignAsset materialAssets rootBone system "},
    Members{"model", "model system "},
    Members{"anim", "addAnimationState addLayer removeNodeAnimations removeStateGraph system "},
    Members{"baseLayer", "blendToWeight mask removeNodeAnimations "},
    Members{"sound", "context system "},
    Members{"gsplat", "instance material system "},
    Members{"assets", "bundles loader "},
    Members{"resource", "applyMaterialVariant data getMaterialVariants materials meshes textures "},
    Members{"script", "swap system "},
    Members{"material", "chunks getShaderChunks setDefine shaderChunks "},
    Members{"meshInstances", "mesh setInstancing skinInstance "},
    Members{"meshInstance", "mesh setInstancing skinInstance "},
    Members{"document", "createElementNS createTextNode exitFullscreen getElementsByClassName getElementsByTagName "},
    Members{"canvas", "getContext requestFullscreen toBlob toDataURL "},
};

constexpr auto kNowhere = std::string_view::npos;

bool isListed(std::string_view list, std::string_view word) {
    if (word.empty() || word.contains(' ')) return false;
    for (std::size_t at = list.find(word); at != kNowhere; at = list.find(word, at + 1))
        if ((at == 0 || list[at - 1] == ' ') && list[at + word.size()] == ' ') return true;
    return false;
}

bool isNamePart(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '$';
}

/// Takes the last name off `text`, along with what follows it: white space, an index, a dot.
std::string_view takeName(std::string_view& text) {
    text = text.substr(0, text.find_last_not_of(" \t\n.?") + 1);
    if (text.ends_with(']') && text.contains('[')) text = text.substr(0, text.rfind('['));
    const auto length =
        static_cast<std::size_t>(std::find_if_not(text.rbegin(), text.rend(), isNamePart) - text.rbegin());
    const std::string_view name = text.substr(text.size() - length);
    text.remove_suffix(length);
    return name;
}

/// "entity.zone" for text that ends in `door.zone`, or nothing if Rondo does not lack what it ends in.
std::string lackingAtEndOf(std::string_view text) {
    const std::string_view name = takeName(text);
    if (!text.ends_with('.') || name.empty()) return {};
    std::string_view receiver = takeName(text);
    if (receiver.starts_with('_')) receiver.remove_prefix(1);
    if (receiver == "device") receiver = "graphicsDevice";
    if (receiver == "systems") return format("app.systems.{}", name);
    for (const auto& [owner, names] : kMembers) {
        // An entity may be in a variable of any name, but a short name of its members may be anything's.
        const bool anyEntity = owner == "entity" && receiver != "this" && name.size() > 1;
        if ((receiver == owner || anyEntity) && isListed(names, name)) return format("{}.{}", owner, name);
    }
    return {};
}

/// Likewise for what a file assigns to a variable or a field: `const area = entity.zone`.
std::string lackingAssignedTo(std::string_view file, std::string_view variable) {
    constexpr std::size_t kLongestValue = 200;
    const std::string assignment = format("{} = ", variable);
    for (std::size_t at = file.find(assignment); !variable.empty() && at != kNowhere;
         at = file.find(assignment, at + 1)) {
        if (at > 0 && isNamePart(file[at - 1])) continue;
        const std::string_view value = file.substr(at, kLongestValue);
        if (std::string what = lackingAtEndOf(value.substr(0, value.find_first_of(";\n"))); !what.empty()) return what;
    }
    return {};
}

/// The member whose absence would explain a `TypeError` on this line, or nothing.
std::string findLacking(std::string_view message, std::string_view file, std::size_t lineStart, std::size_t lineEnd) {
    constexpr std::size_t kLookBack = 200, kLongestLine = 2000;
    if (lineEnd - lineStart > kLongestLine) return {};
    const auto upTo = [&](std::size_t end) { return file.substr(0, end).substr(end - std::min(end, kLookBack)); };
    const bool call = message.contains("not a function");
    if (!call && !message.contains("of undefined") && !message.contains("of null")) return {};

    // What follows the missing member: the parenthesis of a call, an index, or the property that was wanted of it.
    const std::size_t open = message.find('\'') + 1;
    const std::string follower = call        ? "("
                                 : open == 0 ? "["
                                             : format(".{}", message.substr(open, message.rfind('\'') - open));
    const std::string_view line = file.substr(lineStart, lineEnd - lineStart);
    for (std::size_t at = line.find(follower); at != kNowhere; at = line.find(follower, at + 1)) {
        std::string_view before = upTo(lineStart + at);
        std::string what = lackingAtEndOf(before);
        if (what.empty() && !call) what = lackingAssignedTo(file, takeName(before));
        if (!what.empty()) return what;
    }
    return {};
}

} // namespace

bool isLackingExport(std::string_view name) {
    const std::size_t underscore = name.find('_');
    if (underscore == kNowhere) return isListed(kExports, name);
    return isListed(kConstantFamilies, name.substr(0, underscore)) && std::ranges::all_of(name, isNamePart);
}

bool isLackingComponent(std::string_view name) {
    return isListed(kComponents, name);
}

std::string lackingMessage(std::string_view what) {
    return format("Rondo lacks PlayCanvas's {}", what);
}

void explainLackingMember(Error& error, const SourceFiles& files) {
    if (error.code != "js.exception" && error.code != "js.unhandled-rejection") return;
    if (const SourceFile* file = files.find(error.where.file); file && error.message.contains("TypeError: ")) {
        const std::string_view text = file->text(), line = file->line(error.where.line);
        const auto start = line.empty() ? 0 : static_cast<std::size_t>(line.data() - text.data());
        const std::string what = findLacking(error.message, text, start, start + line.size());
        if (!what.empty()) error.message = format("{} ({})", lackingMessage(what), error.message);
    }
    if (!error.message.contains(lackingMessage(""))) return;
    error.code = "scripts.lacking";
    error.hint = "docs/script-api.md lists what Rondo has";
}

} // namespace rondo::scripts
