add_executable(spinning_box spinning_box.cpp)
target_link_libraries(spinning_box PRIVATE rondo::platform rondo::render)
target_compile_options(spinning_box PRIVATE ${RONDO_WARNINGS})

if(TARGET player_tests)
    add_dependencies(player_tests spinning_box)
endif()

add_executable(falling_ball falling_ball.cpp)
target_link_libraries(falling_ball PRIVATE rondo::physics)
target_compile_options(falling_ball PRIVATE ${RONDO_WARNINGS})

if(TARGET physics_tests)
    add_dependencies(physics_tests falling_ball)
endif()

add_executable(systems systems.cpp)
target_link_libraries(systems PRIVATE rondo::drift)
target_compile_options(systems PRIVATE ${RONDO_WARNINGS})

if(TARGET drift_tests)
    add_dependencies(drift_tests systems)
endif()
