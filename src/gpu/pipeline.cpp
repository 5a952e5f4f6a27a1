// Pipelines, and the bindings that their shaders read.
#include "backend.hpp"

#include <rondo/core/assert.hpp>

#include <algorithm>

namespace rondo::gpu {
namespace {

WGPUVertexFormat toWebGpu(Attribute::Type type) {
    switch (type) {
    case Attribute::Type::Float2: return WGPUVertexFormat_Float32x2;
    case Attribute::Type::Float3: return WGPUVertexFormat_Float32x3;
    case Attribute::Type::Float4: return WGPUVertexFormat_Float32x4;
    case Attribute::Type::Unorm8x4: return WGPUVertexFormat_Unorm8x4;
    case Attribute::Type::Snorm8x4: return WGPUVertexFormat_Snorm8x4;
    case Attribute::Type::Unorm16x2: return WGPUVertexFormat_Unorm16x2;
    case Attribute::Type::Unorm16x4: return WGPUVertexFormat_Unorm16x4;
    case Attribute::Type::Uint16x4: return WGPUVertexFormat_Uint16x4;
    case Attribute::Type::Uint32: return WGPUVertexFormat_Uint32;
    }
    return WGPUVertexFormat_Float32x4;
}

WGPUBindGroupLayoutEntry toWebGpu(Slot slot) {
    const auto texture = [](WGPUTextureSampleType type) {
        return WGPUBindGroupLayoutEntry{.texture = {.sampleType = type, .viewDimension = WGPUTextureViewDimension_2D}};
    };
    switch (slot) {
    case Slot::Uniforms: return {.buffer = {.type = WGPUBufferBindingType_Uniform}};
    case Slot::UniformsAtOffset: return {.buffer = {.type = WGPUBufferBindingType_Uniform, .hasDynamicOffset = true}};
    case Slot::Image: return texture(WGPUTextureSampleType_Float);
    case Slot::Floats: return texture(WGPUTextureSampleType_UnfilterableFloat);
    case Slot::Integers: return texture(WGPUTextureSampleType_Uint);
    case Slot::Depths: return texture(WGPUTextureSampleType_Depth);
    case Slot::Filter: return {.sampler = {.type = WGPUSamplerBindingType_Filtering}};
    case Slot::Comparison: return {.sampler = {.type = WGPUSamplerBindingType_Comparison}};
    }
    return {};
}

/// Equal layouts are interchangeable, so pipelines and bindings each make their own.
Owned<WGPUBindGroupLayout> createGroupLayout(WGPUDevice device, std::span<const Slot> slots) {
    std::vector<WGPUBindGroupLayoutEntry> entries;
    for (const Slot slot : slots) {
        WGPUBindGroupLayoutEntry& entry = entries.emplace_back(toWebGpu(slot));
        entry.binding = entries.size() - 1;
        entry.visibility = WGPUShaderStage_Vertex | WGPUShaderStage_Fragment;
    }
    const WGPUBindGroupLayoutDescriptor descriptor{.entryCount = entries.size(), .entries = entries.data()};
    return Owned<WGPUBindGroupLayout>(wgpuDeviceCreateBindGroupLayout(device, &descriptor));
}

Owned<WGPUPipelineLayout> createPipelineLayout(WGPUDevice device, const PipelineDesc& desc) {
    std::array<Owned<WGPUBindGroupLayout>, kMaxGroups> owned;
    std::array<WGPUBindGroupLayout, kMaxGroups> groups{};
    std::size_t count = 0;
    for (; count < kMaxGroups && !desc.groups[count].empty(); count++) {
        owned[count] = createGroupLayout(device, desc.groups[count]);
        groups[count] = owned[count].get();
    }
    const WGPUPipelineLayoutDescriptor descriptor{.bindGroupLayoutCount = count, .bindGroupLayouts = groups.data()};
    return Owned<WGPUPipelineLayout>(wgpuDeviceCreatePipelineLayout(device, &descriptor));
}

Owned<WGPUShaderModule> compile(WGPUDevice device, std::string_view wgsl) {
    const WGPUShaderSourceWGSL source{{.sType = WGPUSType_ShaderSourceWGSL}, gpu::toWebGpu(wgsl)};
    const WGPUShaderModuleDescriptor descriptor{.nextInChain = &source.chain};
    return Owned<WGPUShaderModule>(wgpuDeviceCreateShaderModule(device, &descriptor));
}

WGPUDepthStencilState depthState(const PipelineDesc& desc) {
    const WGPUStencilFaceState noStencil{WGPUCompareFunction_Always, WGPUStencilOperation_Keep,
                                         WGPUStencilOperation_Keep, WGPUStencilOperation_Keep};
    return {.format = gpu::toWebGpu(Format::Depth32),
            .depthWriteEnabled = desc.depth == Depth::TestAndWrite ? WGPUOptionalBool_True : WGPUOptionalBool_False,
            .depthCompare = WGPUCompareFunction_GreaterEqual,
            .stencilFront = noStencil,
            .stencilBack = noStencil,
            .depthBiasSlopeScale = -desc.depthSlope};
}

} // namespace

void Release::operator()(PipelineObject* pipeline) const {
    delete pipeline;
}

void Release::operator()(BindingsObject* bindings) const {
    delete bindings;
}

Result<Pipeline> Device::createPipeline(const PipelineDesc& desc) {
    RONDO_CHECK(desc.streams.size() <= kMaxStreams);
    WGPUDevice device = backend_->device.get();
    const Owned<WGPUShaderModule> shader = compile(device, desc.shader);
    const Owned<WGPUPipelineLayout> layout = createPipelineLayout(device, desc);

    std::array<std::vector<WGPUVertexAttribute>, kMaxStreams> attributes;
    std::array<WGPUVertexBufferLayout, kMaxStreams> streams{};
    for (std::size_t index = 0; index < desc.streams.size(); index++) {
        const StreamLayout& stream = desc.streams[index];
        for (const Attribute& attribute : stream.attributes)
            attributes[index].push_back({toWebGpu(attribute.type), attribute.offset, attribute.location});
        streams[index] = {stream.perInstance ? WGPUVertexStepMode_Instance : WGPUVertexStepMode_Vertex, stream.stride,
                          attributes[index].size(), attributes[index].data()};
    }

    const WGPUBlendComponent over{WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha};
    const WGPUBlendState blend{over, over};
    const WGPUColorTargetState target{.format = toWebGpu(desc.colorFormat.value_or(Format::Rgba8)),
                                      .blend = desc.blended ? &blend : nullptr,
                                      .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment{.module = shader.get(),
                                     .entryPoint = toWebGpu(desc.fragment),
                                     .targetCount = desc.colorFormat ? 1U : 0U,
                                     .targets = &target};
    const WGPUDepthStencilState depth = depthState(desc);

    const WGPURenderPipelineDescriptor descriptor{
        .layout = layout.get(),
        .vertex = {.module = shader.get(),
                   .entryPoint = toWebGpu(desc.vertex),
                   .bufferCount = desc.streams.size(),
                   .buffers = streams.data()},
        .primitive = {.topology = WGPUPrimitiveTopology_TriangleList,
                      .frontFace = desc.faces.clockwise ? WGPUFrontFace_CW : WGPUFrontFace_CCW,
                      .cullMode = desc.faces.both ? WGPUCullMode_None : WGPUCullMode_Back},
        .depthStencil = desc.depth == Depth::None ? nullptr : &depth,
        .multisample = {.count = static_cast<std::uint32_t>(desc.samples), .mask = ~0U},
        .fragment = desc.fragment.empty() ? nullptr : &fragment};
    return backend_->adopt(
        PipelineObject{Owned<WGPURenderPipeline>(wgpuDeviceCreateRenderPipeline(device, &descriptor))});
}

Result<Bindings> Device::createBindings(std::span<const Slot> slots, std::span<const Resource> resources) {
    RONDO_CHECK(slots.size() == resources.size());
    WGPUDevice device = backend_->device.get();
    std::vector<WGPUBindGroupEntry> entries(slots.size());
    for (std::uint32_t index = 0; index < entries.size(); index++) {
        const Resource& resource = resources[index];
        entries[index] = {.binding = index,
                          .buffer = resource.buffer ? resource.buffer->buffer.get() : nullptr,
                          .size = slots[index] == Slot::UniformsAtOffset ? kUniformStride : WGPU_WHOLE_SIZE,
                          .sampler = resource.sampler ? resource.sampler->sampler.get() : nullptr,
                          .textureView = resource.texture ? resource.texture->view.get() : nullptr};
    }
    const Owned<WGPUBindGroupLayout> layout = createGroupLayout(device, slots);
    const WGPUBindGroupDescriptor descriptor{
        .layout = layout.get(), .entryCount = entries.size(), .entries = entries.data()};
    return backend_->adopt(BindingsObject{Owned<WGPUBindGroup>(wgpuDeviceCreateBindGroup(device, &descriptor)),
                                          std::ranges::contains(slots, Slot::UniformsAtOffset)});
}

} // namespace rondo::gpu
