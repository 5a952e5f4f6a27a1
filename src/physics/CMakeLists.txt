# Jolt's own CMake target asks for a profiler and a debug renderer that the packaged library lacks, so this one
# describes the library as it was built. It leaves out the library's instruction sets: they change neither a layout
# nor a result, and would let the linker pick an AVX2 copy of an inline function for the whole program.
find_package(Jolt REQUIRED)
find_package(Threads REQUIRED GLOBAL)
get_target_property(jolt_library Jolt::Jolt LOCATION)
get_target_property(jolt_headers Jolt::Jolt INTERFACE_INCLUDE_DIRECTORIES)
add_library(rondo_jolt SHARED IMPORTED GLOBAL)
set_target_properties(rondo_jolt PROPERTIES IMPORTED_LOCATION ${jolt_library})
target_include_directories(rondo_jolt INTERFACE ${jolt_headers})
target_compile_definitions(rondo_jolt INTERFACE
    JPH_SHARED_LIBRARY JPH_CROSS_PLATFORM_DETERMINISTIC JPH_OBJECT_STREAM JPH_NO_DEBUG)
target_link_libraries(rondo_jolt INTERFACE Threads::Threads)

rondo_module(physics USES world PRIVATE rondo_jolt)

# The library has no type information, and must keep using its own copies of its inline functions.
set(RONDO_JOLT_OPTIONS -fno-rtti -fno-sanitize=vptr -fvisibility-inlines-hidden CACHE INTERNAL "")
file(GLOB jolt_sources CONFIGURE_DEPENDS jolt/*.cpp)
set_source_files_properties(${jolt_sources} PROPERTIES COMPILE_OPTIONS "${RONDO_JOLT_OPTIONS}")
