# Projects outside Rondo, built against it in both of the ways that docs/shipping.md gives.
set(ways fetched)
if(RONDO_INSTALL)
    list(APPEND ways installed)
endif()
foreach(way IN LISTS ways)
    add_test(NAME package.${way}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${way}/test.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
    string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
    string(REGEX MATCH "-fsanitize=[^ ]+" sanitizers "${CMAKE_CXX_FLAGS_${type}}")
    set_tests_properties(package.${way} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77
        ENVIRONMENT "CMAKE=${CMAKE_COMMAND};CXX=${CMAKE_CXX_COMPILER};LDFLAGS=${sanitizers}")
endforeach()
