cmake_minimum_required(VERSION 3.29)
project(outside LANGUAGES CXX)

find_package(rondo 0.1 REQUIRED COMPONENTS sim cli)

add_executable(outside main.cpp)
target_link_libraries(outside PRIVATE rondo::sim)

# This one links every module, and so every library.
add_executable(whole whole.cpp)
target_link_libraries(whole PRIVATE rondo::cli)
