# rondo_example(NAME TESTS library...), where TESTS is the test program that runs it.
function(rondo_example name tests)
    add_executable(${name} ${name}.cpp)
    target_link_libraries(${name} PRIVATE ${ARGN})
    target_compile_options(${name} PRIVATE ${RONDO_WARNINGS})
    add_dependencies(${tests} ${name})
endfunction()

rondo_example(spinning_box player_tests rondo::platform rondo::render)
rondo_example(falling_ball physics_tests rondo::physics)
rondo_example(systems drift_tests rondo::drift)
