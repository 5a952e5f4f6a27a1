// Pipelines, and the bindings that their shaders read.
#include "backend.hpp"

namespace rondo::gpu {
namespace {

WGPUVertexFormat toWebGpu(Attribute::Type type) {
    switch (type) {
    case Attribute::Type::Float3: return WGPUVertexFormat_Float32x3;
    case Attribute::Type::Float4: return WGPUVertexFormat_Float32x4;
    case Attribute::Type::Unorm16x2: return WGPUVertexFormat_Unorm16x2;
    case Attribute::Type::Unorm16x4: return WGPUVertexFormat_Unorm16x4;
    }
    return WGPUVertexFormat_Float32x4;
}

/// Equal layouts are interchangeable, so pipelines and bindings each make their own.
Owned<WGPUBindGroupLayout> createGroupLayout(WGPUDevice device, std::size_t uniformBlocks) {
    std::vector<WGPUBindGroupLayoutEntry> entries(uniformBlocks);
    for (std::uint32_t index = 0; index < uniformBlocks; index++)
        entries[index] = {.binding = index,
                          .visibility = WGPUShaderStage_Vertex | WGPUShaderStage_Fragment,
                          .buffer = {.type = WGPUBufferBindingType_Uniform}};
    const WGPUBindGroupLayoutDescriptor descriptor{.entryCount = entries.size(), .entries = entries.data()};
    return Owned<WGPUBindGroupLayout>(wgpuDeviceCreateBindGroupLayout(device, &descriptor));
}

Owned<WGPUPipelineLayout> createPipelineLayout(WGPUDevice device, std::size_t uniformBlocks) {
    const Owned<WGPUBindGroupLayout> group = createGroupLayout(device, uniformBlocks);
    WGPUBindGroupLayout groups = group.get();
    const WGPUPipelineLayoutDescriptor descriptor{.bindGroupLayoutCount = uniformBlocks > 0 ? 1U : 0U,
                                                  .bindGroupLayouts = &groups};
    return Owned<WGPUPipelineLayout>(wgpuDeviceCreatePipelineLayout(device, &descriptor));
}

Owned<WGPUShaderModule> compile(WGPUDevice device, std::string_view wgsl) {
    const WGPUShaderSourceWGSL source{{.sType = WGPUSType_ShaderSourceWGSL}, gpu::toWebGpu(wgsl)};
    const WGPUShaderModuleDescriptor descriptor{.nextInChain = &source.chain};
    return Owned<WGPUShaderModule>(wgpuDeviceCreateShaderModule(device, &descriptor));
}

} // namespace

void Release::operator()(PipelineObject* pipeline) const {
    delete pipeline;
}

void Release::operator()(BindingsObject* bindings) const {
    delete bindings;
}

Result<Pipeline> Device::createPipeline(const PipelineDesc& desc) {
    WGPUDevice device = backend_->device.get();
    const Owned<WGPUShaderModule> shader = compile(device, desc.shader);
    const Owned<WGPUPipelineLayout> layout = createPipelineLayout(device, desc.uniformBlocks);

    std::vector<WGPUVertexAttribute> attributes;
    for (const VertexLayout& stream : {desc.vertex, desc.instance})
        for (const Attribute& attribute : stream.attributes)
            attributes.push_back(
                {toWebGpu(attribute.type), attribute.offset, static_cast<std::uint32_t>(attributes.size())});
    const std::size_t perVertex = desc.vertex.attributes.size();
    const WGPUVertexBufferLayout streams[] = {
        {WGPUVertexStepMode_Vertex, desc.vertex.stride, perVertex, attributes.data()},
        {WGPUVertexStepMode_Instance, desc.instance.stride, attributes.size() - perVertex,
         attributes.data() + perVertex}};

    const WGPUBlendComponent over{WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha};
    const WGPUBlendState blend{over, over};
    const WGPUColorTargetState target{.format = toWebGpu(desc.colorFormat),
                                      .blend = desc.blended ? &blend : nullptr,
                                      .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment{
        .module = shader.get(), .entryPoint = toWebGpu("fragment"), .targetCount = 1, .targets = &target};

    const WGPUStencilFaceState noStencil{WGPUCompareFunction_Always, WGPUStencilOperation_Keep,
                                         WGPUStencilOperation_Keep, WGPUStencilOperation_Keep};
    const WGPUDepthStencilState depth{.format = toWebGpu(Format::Depth32),
                                      .depthWriteEnabled =
                                          desc.blended ? WGPUOptionalBool_False : WGPUOptionalBool_True,
                                      .depthCompare = WGPUCompareFunction_GreaterEqual,
                                      .stencilFront = noStencil,
                                      .stencilBack = noStencil};

    const WGPURenderPipelineDescriptor descriptor{
        .layout = layout.get(),
        .vertex = {.module = shader.get(), .entryPoint = toWebGpu("vertex"), .bufferCount = 2, .buffers = streams},
        .primitive = {.topology = WGPUPrimitiveTopology_TriangleList,
                      .frontFace = desc.clockwise ? WGPUFrontFace_CW : WGPUFrontFace_CCW,
                      .cullMode = WGPUCullMode_Back},
        .depthStencil = &depth,
        .multisample = {.count = static_cast<std::uint32_t>(desc.samples), .mask = ~0U},
        .fragment = &fragment};
    return backend_->adopt(
        PipelineObject{Owned<WGPURenderPipeline>(wgpuDeviceCreateRenderPipeline(device, &descriptor))});
}

Result<Bindings> Device::createBindings(std::span<const BufferObject* const> uniformBlocks) {
    WGPUDevice device = backend_->device.get();
    std::vector<WGPUBindGroupEntry> entries(uniformBlocks.size());
    for (std::uint32_t index = 0; index < entries.size(); index++)
        entries[index] = {.binding = index, .buffer = uniformBlocks[index]->buffer.get(), .size = WGPU_WHOLE_SIZE};
    const Owned<WGPUBindGroupLayout> layout = createGroupLayout(device, entries.size());
    const WGPUBindGroupDescriptor descriptor{
        .layout = layout.get(), .entryCount = entries.size(), .entries = entries.data()};
    return backend_->adopt(BindingsObject{Owned<WGPUBindGroup>(wgpuDeviceCreateBindGroup(device, &descriptor))});
}

} // namespace rondo::gpu
