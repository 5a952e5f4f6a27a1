add_executable(spinning_box spinning_box.cpp)
target_link_libraries(spinning_box PRIVATE rondo::platform rondo::render)
target_compile_options(spinning_box PRIVATE ${RONDO_WARNINGS})

if(TARGET player_tests)
    add_dependencies(player_tests spinning_box)
endif()
