cmake_minimum_required(VERSION 3.29)
project(outside LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(rondo GIT_REPOSITORY ${RONDO_URL} GIT_TAG main EXCLUDE_FROM_ALL)
FetchContent_MakeAvailable(rondo)

# Only the lowest module is compiled. The rest are configured, and their links resolved.
add_executable(outside main.cpp)
target_link_libraries(outside PRIVATE rondo::core)
add_executable(whole EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(whole PRIVATE rondo::player)

if(TARGET core_tests)
    message(FATAL_ERROR "Rondo's own tests are part of this project")
endif()
