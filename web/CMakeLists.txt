# The player in WebAssembly, from the sources of the desktop's. `./dev web` fetches what it needs, and builds it.
cmake_minimum_required(VERSION 3.29)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
project(rondo-web LANGUAGES C CXX)

cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH root)
file(STRINGS ${root}/CMakeLists.txt declaration REGEX "^project\\(")
string(REGEX MATCH "[0-9.]+" RONDO_VERSION "${declaration}")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Every byte is a download, so all is built for size but the files that are marked as hot.
add_compile_options(-Oz -DNDEBUG -msimd128 -ffp-contract=off -fno-math-errno)

include(${root}/cmake/Embed.cmake)
include(${root}/cmake/Modules.cmake)
include(Libraries.cmake)
include(Modules.cmake)

web_module(core HOT arena.cpp hash.cpp libm.cpp USES sleef)
web_sources(rondo_core libraries/fmt.cpp)
# With SIMD, xxHash includes a header that does not compile there.
set_property(SOURCE ${root}/src/core/hash.cpp APPEND PROPERTY COMPILE_OPTIONS -mno-simd128)
web_module(assets WITHOUT compression.cpp)
web_module(world HOT table.cpp)
web_module(js HOT meter.cpp hooks.cpp USES quickjs)
web_module(physics WITHOUT jolt/ web/solver/)
web_module(drift
    WITHOUT native/
    HOT batch/routines.cpp batch/runner.cpp batch/worker.cpp batch/folds.cpp run/interpreter.cpp)
web_module(scripts USES quickjs)
web_module(behaviors USES quickjs)
web_module(sim USES quickjs)
web_module(gpu WITHOUT device.cpp driver.cpp passes.cpp pipeline.cpp resources.cpp swapchain.cpp)
web_module(platform WITHOUT devices.cpp pacing.cpp window.cpp write_notices.cpp)
web_module(render WITHOUT image.cpp)
web_module(ui WITHOUT default_fonts.cpp USES freetype)
web_module(audio WITHOUT clip.cpp decoder.cpp output.cpp playhead.cpp)
web_module(player WITHOUT capture.cpp play_match.cpp USES quickjs)
web_module(cli ONLY
    baking.cpp call/flags.cpp call/shared_flags.cpp escaping.cpp expectations.cpp playback.cpp recording.cpp replay.cpp
    reporter.cpp run.cpp session.cpp simulate.cpp windowed.cpp
    USES quickjs)

rondo_embed(rondo_scripts rondo::scripts::embeddedModule ${root}/src/scripts/js)
rondo_embed(rondo_sim rondo::sim::schemaFile ${root}/schema)
rondo_embed(rondo_render rondo::render::shaderFile ${root}/src/render/shaders)
set_source_files_properties(${root}/src/sim/replay/recorded_game.cpp
    PROPERTIES COMPILE_DEFINITIONS RONDO_VERSION="${RONDO_VERSION}")

include(Physics.cmake)
include(Programs.cmake)
