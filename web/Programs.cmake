get_property(modules GLOBAL PROPERTY RONDO_WEB_MODULES)

# web_program(NAME file...)
#
# Makes bin/NAME.mjs, whose default export starts the program, and bin/NAME.wasm.
function(web_program name)
    add_executable(${name})
    web_sources(${name} ${ARGN})
    set_target_properties(${name} PROPERTIES SUFFIX .mjs)
    target_link_libraries(${name} PRIVATE ${modules})
    # The stack has room for the most that a game may give its scripts.
    target_link_options(${name} PRIVATE
        -fno-rtti -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=8MB -sINITIAL_HEAP=32MB -sMODULARIZE -sEXPORT_ES6
        -sASSERTIONS=0 -sEXIT_RUNTIME LINKER:--wrap=mmap,--wrap=munmap)
endfunction()

# One for node.mjs to run, on the machine's own files. It links in seconds, keeps its names, and is built only if asked for.
function(node_program name)
    web_program(${name} ${ARGN})
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    target_link_options(${name} PRIVATE -O1 --profiling-funcs -sENVIRONMENT=node -sNODERAWFS)
endfunction()

node_program(rondo-node ${root}/src/cli/web/main.cpp)
target_include_directories(rondo-node PRIVATE ${root}/src/cli)
include(Checks.cmake)

# The player for a page. Asyncify lets `runLoop` wait for a frame, and rewrites only the calls that lead straight to it.
web_program(rondo-web ${root}/src/cli/web/main.cpp)
target_include_directories(rondo-web PRIVATE ${root}/src/cli)
target_link_options(rondo-web PRIVATE
    -Oz -sENVIRONMENT=web -sINVOKE_RUN=0 -sASYNCIFY -sASYNCIFY_IGNORE_INDIRECT -sASYNCIFY_STACK_SIZE=16KB
    -sEXPORTED_RUNTIME_METHODS=Asyncify,callMain,ENV,FS -sINCOMING_MODULE_JS_API=instantiateWasm,preRun,print,printErr
    LINKER:--wrap=fsync)

# What `rondo export --target web` copies, put where the desktop's build looks for it.
set(runtime ${root}/build/release/lib/rondo/runtimes/web)
file(GLOB page_modules CONFIGURE_DEPENDS ${root}/web/page/*.js ${root}/src/*/web/*.js)
list(FILTER page_modules EXCLUDE REGEX "\\.lib\\.js$")
add_custom_command(OUTPUT ${runtime}/index.html
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${runtime} -DROOT=${root} -DBIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
            "-DMODULES=${page_modules}" -DVERSION=${RONDO_VERSION} -DTOOLCHAIN=$ENV{RONDO_ENV}
            -DWEB_TOOLCHAIN=$ENV{RONDO_WEB_ENV} -DEMSCRIPTEN=${EMSCRIPTEN_ROOT_PATH}
            -DSOURCES=$ENV{RONDO_CACHE}/web/sources -P ${root}/web/PackRuntime.cmake
    DEPENDS rondo-web physics ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/physics.wasm page/index.html ${page_modules}
            PackRuntime.cmake ${root}/cmake/runtime/Licenses.cmake
    COMMENT "Packing the web player for exported games"
    VERBATIM)
add_custom_target(rondo_web_runtime ALL DEPENDS ${runtime}/index.html)
