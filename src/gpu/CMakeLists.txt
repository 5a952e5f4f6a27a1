# The package has no CMake files of its own.
find_path(RONDO_WGPU_INCLUDE wgpu.h PATH_SUFFIXES webgpu REQUIRED)
find_library(RONDO_WGPU_LIBRARY wgpu_native REQUIRED)
add_library(wgpu::native SHARED IMPORTED GLOBAL)
set_target_properties(wgpu::native PROPERTIES
    IMPORTED_LOCATION ${RONDO_WGPU_LIBRARY}
    IMPORTED_NO_SONAME TRUE
    INTERFACE_INCLUDE_DIRECTORIES ${RONDO_WGPU_INCLUDE})

rondo_module(gpu USES core PRIVATE wgpu::native ${CMAKE_DL_LIBS})
