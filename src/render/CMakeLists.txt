# CMake's own search for libpng insists on zlib's headers, which using it does not need.
find_path(RONDO_PNG_INCLUDE png.h REQUIRED)
find_library(RONDO_PNG_LIBRARY NAMES png16 png REQUIRED)
add_library(png::png UNKNOWN IMPORTED GLOBAL)
set_target_properties(png::png PROPERTIES
    IMPORTED_LOCATION ${RONDO_PNG_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${RONDO_PNG_INCLUDE})

rondo_module(render USES assets gpu PRIVATE png::png)
rondo_embed(rondo_render rondo::render::shaderFile shaders)
