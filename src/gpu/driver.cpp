#include "driver.hpp"

#include <rondo/core/text.hpp>

#include <dlfcn.h>
#include <glob.h>
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

namespace rondo::gpu {
namespace {

bool driverWasLoaded = false;

/// Sets an environment variable for a while: the Vulkan loader can be told about a driver in no other way.
class ScopedVariable {
public:
    ScopedVariable(const char* name, const std::string& value) : name_(name) {
        if (const char* old = std::getenv(name)) old_ = old;
        setenv(name, value.c_str(), 1);
    }
    ScopedVariable(const ScopedVariable&) = delete;
    ScopedVariable& operator=(const ScopedVariable&) = delete;
    ~ScopedVariable() { old_ ? setenv(name_, old_->c_str(), 1) : unsetenv(name_); }

private:
    const char* name_;
    std::optional<std::string> old_;
};

/// The folder that wgpu was loaded from, with its final slash.
std::string libraryFolder() {
    Dl_info library{};
    if (dladdr(dlsym(RTLD_DEFAULT, "wgpuCreateInstance"), &library) == 0) return {};
    const std::string path = library.dli_fname;
    return path.substr(0, path.rfind('/') + 1);
}

/// The manifest of the lavapipe in wgpu's prefix. Its name has the processor's in it.
std::optional<std::string> softwareManifest() {
    std::string pattern; // escaped, in case a folder's name looks like a wildcard
    for (const char letter : libraryFolder()) pattern += letter == '/' ? std::string("/") : std::string{'\\', letter};
    pattern += "../share/vulkan/icd.d/lvp_icd*.json";

    glob_t matches{};
    std::optional<std::string> manifest;
    if (glob(pattern.c_str(), 0, nullptr, &matches) == 0) manifest = matches.gl_pathv[0];
    globfree(&matches);
    return manifest;
}

/// wgpu aborts when asked for a kind of surface that no driver offers, so ask the loader that it has loaded first.
bool driversKnow(NativeWindow::System system) {
    struct Extension {
        char name[256];
        std::uint32_t version;
    };
    using Enumerate = int (*)(const char* layer, std::uint32_t* count, Extension* extensions);

    void* loader = dlopen("libvulkan.so.1", RTLD_LAZY | RTLD_NOLOAD);
    if (!loader) return false;
    std::vector<Extension> extensions(256);
    auto count = static_cast<std::uint32_t>(extensions.size());
    if (void* enumerate = dlsym(loader, "vkEnumerateInstanceExtensionProperties"))
        reinterpret_cast<Enumerate>(enumerate)(nullptr, &count, extensions.data());
    dlclose(loader);

    const std::string_view wanted =
        system == NativeWindow::System::X11 ? "VK_KHR_xlib_surface" : "VK_KHR_wayland_surface";
    return std::ranges::any_of(extensions, [&](const Extension& extension) { return extension.name == wanted; });
}

const char* backendName(WGPUBackendType backend) {
    switch (backend) {
    case WGPUBackendType_Vulkan: return "Vulkan";
    case WGPUBackendType_Metal: return "Metal";
    case WGPUBackendType_D3D12: return "Direct3D 12";
    case WGPUBackendType_OpenGL:
    case WGPUBackendType_OpenGLES: return "OpenGL";
    default: return "WebGPU";
    }
}

AdapterInfo describe(WGPUAdapter adapter) {
    WGPUAdapterInfo info{.adapterType = WGPUAdapterType_Unknown};
    wgpuAdapterGetInfo(adapter, &info);
    AdapterInfo result{backendName(info.backendType), toString(info.device), info.adapterType == WGPUAdapterType_CPU};
    wgpuAdapterInfoFreeMembers(info);
    return result;
}

Owned<WGPUAdapter> requestAdapter(WGPUInstance instance, WGPUSurface surface, bool software) {
    const WGPURequestAdapterOptions options{.featureLevel = WGPUFeatureLevel_Core,
                                            .powerPreference = WGPUPowerPreference_HighPerformance,
                                            .forceFallbackAdapter = software,
                                            .compatibleSurface = surface};
    WGPUAdapter adapter = nullptr;
    // wgpu answers before the request returns.
    const auto answer = [](WGPURequestAdapterStatus, WGPUAdapter found, WGPUStringView, void* out, void*) {
        *static_cast<WGPUAdapter*>(out) = found;
    };
    wgpuInstanceRequestAdapter(
        instance, &options,
        {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = answer, .userdata1 = static_cast<void*>(&adapter)});
    return Owned<WGPUAdapter>(adapter);
}

/// Lavapipe frees megabytes after each frame. Handing them to the system and faulting them in again costs a third
/// of a busy frame.
void keepFreedMemory() {
#ifdef __GLIBC__
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
    mallopt(M_MMAP_THRESHOLD, 32 << 20); // setting the first stops this one from rising by itself
#endif
}

/// Mesa complains on standard error when it cannot keep compiled shaders, as in a container with no home folder.
void disableUnwritableShaderCache() {
    const char* home = std::getenv("HOME");
    if (std::getenv("MESA_SHADER_CACHE_DIR") || std::getenv("XDG_CACHE_HOME") || !home) return;
    if (access(home, W_OK) != 0) setenv("MESA_SHADER_CACHE_DISABLE", "true", 0);
}

/// The best adapter of the drivers that the loader can see now.
std::optional<Driver> chooseAdapter(WGPUInstanceBackend backends, const Canvas* window, bool software) {
    const WGPUInstanceExtras extras{.chain = {.sType = static_cast<WGPUSType>(WGPUSType_InstanceExtras)},
                                    .backends = backends};
    const WGPUInstanceDescriptor descriptor{.nextInChain = &extras.chain};
    Driver driver{.instance = Owned<WGPUInstance>(wgpuCreateInstance(&descriptor))};
    if (!driver.instance) return std::nullopt;

    driver.adapter = requestAdapter(driver.instance.get(), nullptr, software);
    if (driver.adapter && window) {
        if (backends != WGPUInstanceBackend_GL && !driversKnow(window->native().system)) return std::nullopt;
        const Owned<WGPUSurface> surface = createSurface(driver.instance.get(), window->native());
        driver.adapter = requestAdapter(driver.instance.get(), surface.get(), software);
    }
    if (!driver.adapter) return std::nullopt;
    driver.info = describe(driver.adapter.get());
    if (driver.info.software) keepFreedMemory();
    return driver;
}

std::optional<Driver> chooseOpenGl(const Canvas* window) {
    const ScopedVariable quiet("EGL_LOG_LEVEL", "fatal"); // Mesa warns of each GPU that it looks for in vain
    std::optional<ScopedVariable> runtime;                // and wgpu always tries Wayland, which complains without this
    if (!std::getenv("XDG_RUNTIME_DIR")) runtime.emplace("XDG_RUNTIME_DIR", "/nonexistent");
    return chooseAdapter(WGPUInstanceBackend_GL, window, false);
}

std::optional<Driver> chooseSoftware(const Canvas* window) {
    if (const auto manifest = softwareManifest()) {
        const ScopedVariable drivers("VK_DRIVER_FILES", *manifest);
        if (auto driver = chooseAdapter(WGPUInstanceBackend_Primary, window, true)) return driver;
    }
    return chooseAdapter(WGPUInstanceBackend_Primary, window, true);
}

/// Whether the system shows any sign of a GPU. Loading OpenGL to find that there is none takes a while.
bool mayHaveGpu() {
    return std::ranges::any_of(std::array{"/dev/dri", "/dev/nvidiactl", "/dev/dxg"},
                               [](const char* device) { return access(device, F_OK) == 0; });
}

std::optional<Driver> chooseBest(const Canvas* window) {
    std::optional<Driver> primary = chooseAdapter(WGPUInstanceBackend_Primary, window, false);
    if (primary && !primary->info.software) return primary;
    if (mayHaveGpu())
        if (auto openGl = chooseOpenGl(window); openGl && !openGl->info.software) return openGl;
    if (primary) return primary;
    if (auto software = chooseSoftware(window)) return software;
    return chooseOpenGl(window);
}

Result<DriverChoice> readChoice() {
    const char* variable = std::getenv("RONDO_GPU");
    const std::string_view choice = variable ? variable : "";
    if (choice.empty()) return DriverChoice::Best;
    if (choice == "software") return DriverChoice::Software;
    if (choice == "opengl") return DriverChoice::OpenGl;
    return fail("gpu.choice", format("RONDO_GPU is {}", quote(choice)), {},
                "set it to 'software' or 'opengl', or unset it");
}

} // namespace

Result<Driver> findDriver(const DeviceDesc& desc) {
    const Result<DriverChoice> choice = desc.driver == DriverChoice::Best ? readChoice() : desc.driver;
    RONDO_TRY(choice);
    disableUnwritableShaderCache();
    driverWasLoaded = true;

    std::optional<Driver> driver = choice == DriverChoice::OpenGl     ? chooseOpenGl(desc.window)
                                   : choice == DriverChoice::Software ? chooseSoftware(desc.window)
                                                                      : chooseBest(desc.window);
    if (driver) return std::move(*driver);

    if (choice == DriverChoice::OpenGl)
        return fail("gpu.no-adapter", "no OpenGL driver works", {},
                    "install your GPU's EGL driver or Mesa's, or unset RONDO_GPU");
    if (desc.window && desc.window->native().system == NativeWindow::System::Wayland)
        return fail("gpu.no-adapter", "no graphics driver can draw to a Wayland window", {},
                    "install your GPU's Vulkan driver, or set SDL_VIDEO_DRIVER=x11");
    return fail("gpu.no-adapter",
                desc.window ? "no graphics driver can draw to the window" : "no graphics driver works", {},
                "install your GPU's Vulkan driver, or Mesa's lavapipe to draw without a GPU");
}

Owned<WGPUSurface> createSurface(WGPUInstance instance, const NativeWindow& window) {
    const WGPUSurfaceSourceXlibWindow x11{
        {.sType = WGPUSType_SurfaceSourceXlibWindow}, window.display, window.x11Window};
    const WGPUSurfaceSourceWaylandSurface wayland{
        {.sType = WGPUSType_SurfaceSourceWaylandSurface}, window.display, window.waylandSurface};
    const WGPUSurfaceDescriptor descriptor{.nextInChain = window.system == NativeWindow::System::X11 ? &x11.chain
                                                                                                     : &wayland.chain};
    return Owned<WGPUSurface>(wgpuInstanceCreateSurface(instance, &descriptor));
}

#ifdef __SANITIZE_ADDRESS__
/// Drivers leak, and are unloaded before the leak checker could be told whose leaks to overlook.
extern "C" int __lsan_is_turned_off() {
    return driverWasLoaded;
}
#endif

} // namespace rondo::gpu
