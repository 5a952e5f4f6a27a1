set(RONDO_WEB_FLAGS -std=c++23 -fno-rtti -fexperimental-library -DFMT_USE_LOCALE=0 -DFMT_OPTIMIZE_SIZE=2)
set(RONDO_WEB_PRELUDE ${root}/src/platform/web/prelude.hpp)

# Precompiling the prelude halves the build's time. The result holds its own path, so it is kept beside the compiler
# cache, where every checkout finds the same one.
get_directory_property(common_flags COMPILE_OPTIONS)
file(READ ${RONDO_WEB_PRELUDE} prelude_text)
string(SHA256 digest "${prelude_text};${common_flags};${RONDO_WEB_FLAGS};$ENV{RONDO_ENV};$ENV{RONDO_WEB_ENV}")
string(SUBSTRING ${digest} 0 12 digest)
set(prelude $ENV{RONDO_CACHE}/web/prelude-${digest}.hpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${RONDO_WEB_PRELUDE})
if(NOT EXISTS ${prelude}.built)
    file(WRITE ${prelude} "${prelude_text}")
    execute_process(COMMAND_ERROR_IS_FATAL ANY
        COMMAND ${CMAKE_CXX_COMPILER} ${common_flags} ${RONDO_WEB_FLAGS} -isystem ${RONDO_WEB_HEADERS}
                -fpch-instantiate-templates -Xclang -fno-pch-timestamp -x c++-header -c ${prelude} -o ${prelude}.built)
endif()

# web_sources(TARGET file... [HOT file...])
#
# Adds C++ files to TARGET. The HOT ones among them are built for speed.
function(web_sources target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" HOT)
    target_sources(${target} PRIVATE ${arg_UNPARSED_ARGUMENTS})
    target_compile_options(${target} PRIVATE ${RONDO_WEB_FLAGS} ${RONDO_WARNINGS} -Wno-shadow -Wno-c++26-extensions)
    target_include_directories(${target} PRIVATE ${root}/include)
    target_include_directories(${target} SYSTEM PRIVATE ${RONDO_WEB_HEADERS})
    set_source_files_properties(${arg_UNPARSED_ARGUMENTS} PROPERTIES COMPILE_OPTIONS "-include-pch;${prelude}.built")
    set_source_files_properties(${arg_HOT} PROPERTIES COMPILE_OPTIONS "-O2;-include;${prelude}")
endfunction()

# web_module(NAME [WITHOUT path... | ONLY file...] [HOT file...] [USES library...])
#
# Makes the library rondo_NAME from src/NAME/. What is in src/NAME/web/ takes the place of what it does WITHOUT: its
# C++ is compiled, and each *.lib.js there is linked as an emscripten library.
function(web_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "WITHOUT;ONLY;HOT;USES")
    set(folder ${root}/src/${name})
    if(arg_ONLY)
        file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/web/*.cpp)
        list(APPEND sources ${arg_ONLY})
    else()
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.cpp)
    endif()
    foreach(path IN LISTS arg_WITHOUT ITEMS web/main.cpp)
        list(FILTER sources EXCLUDE REGEX "^${path}")
    endforeach()
    list(TRANSFORM sources PREPEND ${folder}/)
    list(TRANSFORM arg_HOT PREPEND ${folder}/)

    add_library(rondo_${name} STATIC)
    web_sources(rondo_${name} ${sources} HOT ${arg_HOT})
    target_include_directories(rondo_${name} PRIVATE ${folder})
    target_link_libraries(rondo_${name} PUBLIC ${arg_USES})

    file(GLOB libraries CONFIGURE_DEPENDS ${folder}/web/*.lib.js)
    set_property(TARGET rondo_${name} PROPERTY INTERFACE_LINK_DEPENDS ${libraries})
    list(TRANSFORM libraries PREPEND --js-library=)
    target_link_options(rondo_${name} INTERFACE ${libraries})
    set_property(GLOBAL APPEND PROPERTY RONDO_WEB_MODULES rondo_${name})
endfunction()
