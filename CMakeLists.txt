cmake_minimum_required(VERSION 3.29)
project(rondo VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

option(RONDO_BUILD_TESTS "Build the tests, examples and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(RONDO_INSTALL "Make the rules for installing" ${PROJECT_IS_TOP_LEVEL})

include(cmake/Modules.cmake)
include(cmake/Embed.cmake)
include(cmake/Install.cmake)
include(cmake/Runtime.cmake)

if(RONDO_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests/support)
endif()

# Lowest first: a module may use only those before it.
foreach(module core assets importers world js physics drift scripts behaviors sim net
        gpu platform render ui audio player tools cli)
    add_subdirectory(src/${module})
endforeach()

if(RONDO_INSTALL)
    rondo_install_package()
endif()

if(RONDO_BUILD_TESTS)
    add_subdirectory(examples/cpp)
    add_subdirectory(bench)
    add_subdirectory(tests/fuzz)
    add_subdirectory(tests/package)
endif()
