set(RONDO_WARNINGS
    -Wall -Wextra -Wshadow -Wfloat-conversion -Wnon-virtual-dtor -Wimplicit-fallthrough
    -Wno-missing-field-initializers) # descriptions name only what differs from their defaults

# rondo_module(NAME [USES module...] [PUBLIC library...] [PRIVATE library...])
#
# Makes the library rondo::NAME from src/NAME/, and the program NAME_tests from tests/NAME/.
# The module sees the public headers of the modules that it USES, and no others. It is installed with its headers.
function(rondo_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;PUBLIC;PRIVATE")
    set(target rondo_${name})

    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|/src/${name}/web/")
    add_library(${target} STATIC ${sources})
    add_library(rondo::${name} ALIAS ${target})

    # An include folder that holds this module alone, so that the link graph governs headers too.
    set(headers ${CMAKE_CURRENT_BINARY_DIR}/include)
    file(MAKE_DIRECTORY ${headers}/rondo)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include/rondo/${name} ${headers}/rondo/${name} SYMBOLIC)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${headers}> PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})

    foreach(used IN LISTS arg_USES)
        if(NOT TARGET rondo::${used})
            message(FATAL_ERROR "${name} cannot use ${used}, which is not below it")
        endif()
        target_link_libraries(${target} PUBLIC rondo::${used})
    endforeach()
    target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    target_compile_options(${target} PRIVATE ${RONDO_WARNINGS})
    target_compile_features(${target} PUBLIC cxx_std_23)
    if(RONDO_INSTALL)
        cmake_language(EVAL CODE "cmake_language(DEFER CALL rondo_install_module ${name})")
    endif()

    file(GLOB_RECURSE tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/${name}/*.cpp)
    if(RONDO_BUILD_TESTS AND tests)
        add_executable(${name}_tests ${tests})
        target_link_libraries(${name}_tests PRIVATE ${target} ${arg_PRIVATE} rondo_test_support)
        target_include_directories(${name}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
        # Test code is not worth the optimiser's time; the libraries under test are optimised.
        target_compile_options(${name}_tests PRIVATE ${RONDO_WARNINGS} -O0)
        gtest_discover_tests(${name}_tests
            TEST_PREFIX ${name}.
            DISCOVERY_MODE PRE_TEST
            NO_PRETTY_VALUES
            PROPERTIES TIMEOUT 300)
    endif()
endfunction()
