# rondo_embed(TARGET FUNCTION FOLDER)
#
# Compiles every file under FOLDER into TARGET, and defines
#     std::string_view FUNCTION(std::string_view path);
# which gives a file's bytes (followed by a NUL) from its path under FOLDER, or an empty view.
if(NOT CMAKE_SCRIPT_MODE_FILE)
    function(rondo_embed target function folder)
        cmake_path(ABSOLUTE_PATH folder)
        file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*)
        string(MAKE_C_IDENTIFIER ${function} stem)
        set(output ${CMAKE_CURRENT_BINARY_DIR}/${stem}.cpp)
        add_custom_command(OUTPUT ${output}
            COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DFOLDER=${folder} -DOUTPUT=${output}
                    -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            VERBATIM)
        target_sources(${target} PRIVATE ${output})
    endfunction()
    return()
endif()

string(REGEX MATCH "^(.+)::([^:]+)$" _ ${FUNCTION})
set(code "#include <string_view>\nnamespace ${CMAKE_MATCH_1} {\n")
string(APPEND code "std::string_view ${CMAKE_MATCH_2}(std::string_view path) {\n")
file(GLOB_RECURSE files RELATIVE ${FOLDER} ${FOLDER}/*)
foreach(file IN LISTS files)
    file(READ ${FOLDER}/${file} hex HEX)
    file(SIZE ${FOLDER}/${file} size)
    string(REGEX REPLACE ".." "\\\\x\\0" escaped "${hex}")
    string(APPEND code "    if (path == \"${file}\") return {\"${escaped}\", ${size}};\n")
endforeach()
file(WRITE ${OUTPUT} "${code}    return {};\n}\n}\n")
