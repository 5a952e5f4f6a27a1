# rondo_runtime(PLAYER COMPILED_IN package...)
#
# Makes the target rondo_runtime, which fills lib/rondo/runtimes/linux with what `rondo export` puts in every game: the
# program PLAYER, the libraries that it needs, and their licences. So exporting takes no toolchain.
# COMPILED_IN names the conda packages that end up inside the program: static libraries, headers and fonts.
function(rondo_runtime player)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" COMPILED_IN)
    add_custom_target(rondo_runtime)

    find_program(RONDO_PATCHELF patchelf)
    cmake_path(APPEND RONDO_PATCHELF .. .. OUTPUT_VARIABLE environment)
    cmake_path(NORMAL_PATH environment)
    if(NOT EXISTS ${environment}conda-meta)
        message(STATUS "Rondo: this is not the environment of environment.yml, so 'rondo export' will have no player")
        return()
    endif()

    set(folder ${PROJECT_BINARY_DIR}/lib/rondo/runtimes/linux)
    set(scripts ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/runtime)
    add_custom_command(OUTPUT ${folder}/player
        COMMAND ${CMAKE_COMMAND} -DPLAYER=$<TARGET_FILE:${player}> -DFOLDER=${folder} -DENVIRONMENT=${environment}
                -DPATCHELF=${RONDO_PATCHELF} -DSTRIP=${CMAKE_STRIP} "-DCOMPILED_IN=${arg_COMPILED_IN}"
                -DOWN_LICENSE=${PROJECT_SOURCE_DIR}/LICENSE -DVERSION=${PROJECT_VERSION}
                -DSTAMP=${CMAKE_CURRENT_BINARY_DIR}/runtime.stamp -P ${scripts}/Pack.cmake
        DEPENDS ${player} ${scripts}/Pack.cmake ${scripts}/Licenses.cmake
        COMMENT "Packing the player for exported games"
        VERBATIM)
    target_sources(rondo_runtime PRIVATE ${folder}/player)
    if(RONDO_INSTALL)
        install(DIRECTORY ${folder} DESTINATION lib/rondo/runtimes USE_SOURCE_PERMISSIONS)
    endif()
endfunction()
