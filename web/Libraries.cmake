# Other people's code: libraries that are only headers come from the toolchains, and the rest from `fetch_sources.sh`.
set(sources $ENV{RONDO_CACHE}/web/sources)

# A folder of those headers alone, since the toolchains' own folders have many that are for Linux.
set(RONDO_WEB_HEADERS $ENV{RONDO_CACHE}/web/include)
file(MAKE_DIRECTORY ${RONDO_WEB_HEADERS})
foreach(name fmt hwy sleef.h xxhash.h)
    file(CREATE_LINK $ENV{RONDO_ENV}/include/${name} ${RONDO_WEB_HEADERS}/${name} SYMBOLIC)
endforeach()
file(CREATE_LINK $ENV{RONDO_WEB_ENV}/include/fast_float ${RONDO_WEB_HEADERS}/fast_float SYMBOLIC)

# This version's exp and pow overflow a little early. The desktop's do so at the logarithm of the largest double.
file(READ ${sources}/sleef/src/libm/sleefsimddp.c kernels)
string(REPLACE 709.78271114955742909217217426 0x1.62e42fefa39efp+9 kernels "${kernels}")
file(CONFIGURE OUTPUT sleef/sleef_mended.c CONTENT "${kernels}" @ONLY)
add_library(sleef STATIC libraries/sleef_trigonometry.c libraries/sleef_rest.c ${sources}/sleef/src/libm/rempitab.c)
target_compile_definitions(sleef PRIVATE ENABLE_PUREC_SCALAR ENABLE_BUILTIN_MATH)
target_compile_options(sleef PRIVATE -O2 -w)
target_include_directories(sleef SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/sleef
    ${sources}/sleef/src/libm ${sources}/sleef/src/common ${sources}/sleef/src/arch)

set(freetype_files
    base/ftbase.c base/ftbitmap.c base/ftdebug.c base/ftglyph.c base/ftinit.c base/ftmm.c base/ftstroke.c base/ftsystem.c
    cff/cff.c psaux/psaux.c pshinter/pshinter.c psnames/psnames.c sfnt/sfnt.c smooth/smooth.c truetype/truetype.c)
list(TRANSFORM freetype_files PREPEND ${sources}/freetype/src/)
add_library(freetype STATIC ${freetype_files})
target_compile_definitions(freetype PRIVATE FT2_BUILD_LIBRARY
    "FT_CONFIG_MODULES_H=<freetype_modules.h>" "FT_CONFIG_OPTIONS_H=<freetype_options.h>")
target_compile_options(freetype PRIVATE -w)
target_include_directories(freetype PRIVATE libraries)
target_include_directories(freetype SYSTEM PUBLIC ${sources}/freetype/include)

include(QuickJs.cmake)
