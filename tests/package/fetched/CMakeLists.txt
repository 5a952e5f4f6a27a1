cmake_minimum_required(VERSION 3.29)
project(outside LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(rondo GIT_REPOSITORY ${RONDO_URL} GIT_TAG main EXCLUDE_FROM_ALL)
FetchContent_MakeAvailable(rondo)

add_executable(outside main.cpp)
target_link_libraries(outside PRIVATE rondo::player)

if(TARGET core_tests)
    message(FATAL_ERROR "Rondo's own tests are part of this project")
endif()
