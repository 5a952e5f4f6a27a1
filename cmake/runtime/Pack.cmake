# The script behind rondo_runtime(), in ../Runtime.cmake.
cmake_minimum_required(VERSION 3.29)
include(${CMAKE_CURRENT_LIST_DIR}/Licenses.cmake)

# What the loader needs to start PLAYER, less the C library, which is the system's. Whatever those open later is the
# system's too: window systems, sound servers and graphics drivers.
function(find_libraries result)
    set(found)
    set(unread ${PLAYER})
    while(unread)
        list(POP_FRONT unread file)
        execute_process(COMMAND ${PATCHELF} --print-needed ${file} OUTPUT_VARIABLE names COMMAND_ERROR_IS_FATAL ANY)
        string(REGEX MATCHALL "[^\n]+" names "${names}")
        foreach(name IN LISTS names)
            if(EXISTS ${ENVIRONMENT}lib/${name} AND NOT name IN_LIST found)
                list(APPEND found ${name})
                list(APPEND unread ${ENVIRONMENT}lib/${name})
            endif()
        endforeach()
    endwhile()
    list(SORT found)
    set(${result} ${found} PARENT_SCOPE)
endfunction()

function(copy_stripped from to)
    execute_process(COMMAND ${STRIP} -o ${to} ${from} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

find_libraries(libraries)

# Libraries and licences change far less often than the player does.
file(SHA1 ${CMAKE_CURRENT_LIST_DIR}/Licenses.cmake rules)
set(wanted "${ENVIRONMENT} ${VERSION} ${libraries} ${COMPILED_IN} ${rules}")
if(EXISTS ${STAMP} AND EXISTS ${FOLDER}/lib)
    file(READ ${STAMP} packed)
endif()
if(NOT wanted STREQUAL packed)
    file(REMOVE_RECURSE ${STAMP} ${FOLDER})
    file(MAKE_DIRECTORY ${FOLDER}/lib)
    foreach(name IN LISTS libraries)
        copy_stripped(${ENVIRONMENT}lib/${name} ${FOLDER}/lib/${name}) # conda's already look beside themselves
    endforeach()
    write_licenses(${FOLDER}/licenses "${libraries}" "${COMPILED_IN}")
    file(WRITE ${STAMP} "${wanted}")
endif()

copy_stripped(${PLAYER} ${STAMP}.player)
execute_process(COMMAND ${PATCHELF} --force-rpath --set-rpath "$ORIGIN/lib" ${STAMP}.player COMMAND_ERROR_IS_FATAL ANY)
file(RENAME ${STAMP}.player ${FOLDER}/player)
