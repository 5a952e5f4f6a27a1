find_package(CLI11 REQUIRED GLOBAL)

rondo_module(cli USES importers player tools PRIVATE CLI11::CLI11)
# Parsing arguments takes no time, and optimising CLI11 takes a lot. Unoptimised, libstdc++ turns its assertions on,
# which would put this machine's paths in every exported game.
set_source_files_properties(call/parser.cpp PROPERTIES
    COMPILE_OPTIONS -O0
    COMPILE_DEFINITIONS "RONDO_VERSION=\"${PROJECT_VERSION}\";_GLIBCXX_NO_ASSERTIONS")
target_include_directories(rondo_cli SYSTEM PRIVATE ${RONDO_ASIO_HEADERS})
set_source_files_properties(serve/server.cpp PROPERTIES COMPILE_OPTIONS -O1) # as for net/udp.cpp

add_executable(rondo main.cpp)
target_link_libraries(rondo PRIVATE rondo::cli)
add_executable(rondo::rondo ALIAS rondo)
rondo_data(schema templates types)
if(RONDO_INSTALL)
    set_target_properties(rondo PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS rondo EXPORT rondo RUNTIME DESTINATION bin)
    # It is there once `./dev web` has been run. The dot installs what a link leads to.
    install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/rondo/runtimes/web/. DESTINATION lib/rondo/runtimes/web OPTIONAL)
endif()

# The linker leaves out what its verbs do not reach: the importers and the tools, and their libraries.
add_executable(rondo-player exported/main.cpp)
target_link_libraries(rondo-player PRIVATE rondo::cli)
target_link_options(rondo-player PRIVATE LINKER:--as-needed)
set_target_properties(rondo-player PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
rondo_runtime(rondo-player
    COMPILED_IN asio cli11 font-ttf-dejavu-sans-mono font-ttf-ubuntu quickjs webgpu-headers xbyak)
add_dependencies(rondo rondo_runtime)

if(TARGET cli_tests)
    add_dependencies(cli_tests rondo)
    add_dependencies(player_tests rondo)
    add_dependencies(tools_tests rondo)
endif()
