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

# The verbs that need no window, under Node and on the machine's own files. It links in seconds, and keeps its names.
web_program(rondo-node ${root}/src/cli/web/main.cpp)
target_include_directories(rondo-node PRIVATE ${root}/src/cli)
target_link_options(rondo-node PRIVATE -O1 --profiling-funcs -sENVIRONMENT=node -sNODERAWFS)
