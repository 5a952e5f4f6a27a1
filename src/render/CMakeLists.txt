find_package(PNG REQUIRED GLOBAL)

rondo_module(render USES core gpu PRIVATE PNG::PNG)
rondo_embed(rondo_render rondo::render::shaderFile shaders)
