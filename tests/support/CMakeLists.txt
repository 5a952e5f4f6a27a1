find_package(GTest REQUIRED GLOBAL)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(rondo_test_support OBJECT ${sources})
target_include_directories(rondo_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(rondo_test_support PUBLIC rondo::core GTest::gtest_main)
target_compile_options(rondo_test_support PRIVATE ${RONDO_WARNINGS})
# Only this file knows the paths, so every other test object is the same in any checkout.
set_source_files_properties(paths.cpp PROPERTIES
    COMPILE_DEFINITIONS "RONDO_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";RONDO_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
