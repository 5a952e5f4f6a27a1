# The programs that `./dev test-web` and `./dev bench web` run under Node.

# The desktop's own tests of what differs most in WebAssembly: maths, QuickJS and its limits, vector code and Jolt.
set(tests ${root}/tests)
file(GLOB js_tests CONFIGURE_DEPENDS ${tests}/js/*.cpp)
file(GLOB physics_tests CONFIGURE_DEPENDS ${tests}/physics/3d/*.cpp ${tests}/physics/character/*.cpp)
set(googletest $ENV{RONDO_CACHE}/web/sources/googletest/googletest)
node_program(engine_tests ${googletest}/src/gtest-all.cc ${googletest}/src/gtest_main.cc
    ${tests}/support/allocations.cpp ${tests}/support/paths.cpp ${tests}/support/testing.cpp
    ${tests}/core/math_test.cpp ${js_tests} ${physics_tests} ${tests}/scripts/cases_test.cpp ${tests}/scripts/game.cpp
    ${tests}/drift/cases.cpp ${tests}/drift/conformance_test.cpp ${tests}/drift/everywhere.cpp ${tests}/drift/game.cpp)
target_include_directories(engine_tests PRIVATE ${tests} ${root}/src/drift ${root}/src/js ${root}/src/scripts)
target_include_directories(engine_tests SYSTEM PRIVATE ${googletest} ${googletest}/include)
target_compile_definitions(engine_tests PRIVATE GTEST_HAS_EXCEPTIONS=0 GTEST_HAS_PTHREAD=0 GTEST_HAS_STREAM_REDIRECTION=0)
target_compile_options(engine_tests PRIVATE -Wno-sign-compare)
set_source_files_properties(${tests}/support/paths.cpp PROPERTIES
    COMPILE_DEFINITIONS "RONDO_SOURCE_DIR=\"${root}\";RONDO_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

node_program(rondo_bench ${root}/bench/rondo_bench.cpp)
