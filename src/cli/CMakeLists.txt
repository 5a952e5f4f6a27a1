find_package(CLI11 REQUIRED GLOBAL)

rondo_module(cli USES importers player PRIVATE CLI11::CLI11)
# Parsing arguments takes no time, and optimising CLI11 takes a lot.
set_source_files_properties(call/parser.cpp PROPERTIES
    COMPILE_OPTIONS -O0
    COMPILE_DEFINITIONS RONDO_VERSION="${PROJECT_VERSION}")

add_executable(rondo main.cpp)
target_link_libraries(rondo PRIVATE rondo::cli)
if(TARGET cli_tests)
    add_dependencies(cli_tests rondo)
    add_dependencies(player_tests rondo)
    add_dependencies(tools_tests rondo)
endif()
