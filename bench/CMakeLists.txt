add_executable(rondo_bench rondo_bench.cpp)
target_link_libraries(rondo_bench PRIVATE rondo::sim)
target_compile_options(rondo_bench PRIVATE ${RONDO_WARNINGS})

add_executable(collision2d_bench EXCLUDE_FROM_ALL collision2d_bench.cpp)
target_link_libraries(collision2d_bench PRIVATE rondo::sim)
target_compile_options(collision2d_bench PRIVATE ${RONDO_WARNINGS})

add_executable(crowd_bench EXCLUDE_FROM_ALL crowd_bench.cpp)
target_link_libraries(crowd_bench PRIVATE rondo::sim)
target_compile_options(crowd_bench PRIVATE ${RONDO_WARNINGS})

add_executable(call_bench EXCLUDE_FROM_ALL call_bench.cpp)
target_link_libraries(call_bench PRIVATE rondo::sim)
target_compile_options(call_bench PRIVATE ${RONDO_WARNINGS})

add_executable(spawn_bench EXCLUDE_FROM_ALL spawn_bench.cpp)
target_link_libraries(spawn_bench PRIVATE rondo::sim)
target_compile_options(spawn_bench PRIVATE ${RONDO_WARNINGS})

add_executable(physics_bench EXCLUDE_FROM_ALL physics_bench.cpp peers/boxes-jolt.cpp)
target_link_libraries(physics_bench PRIVATE rondo::sim rondo_jolt)
target_compile_options(physics_bench PRIVATE ${RONDO_WARNINGS})
set_source_files_properties(peers/boxes-jolt.cpp PROPERTIES COMPILE_OPTIONS "${RONDO_JOLT_OPTIONS}")

add_executable(skirmish_bench EXCLUDE_FROM_ALL skirmish_bench.cpp peers/skirmish.cpp)
target_link_libraries(skirmish_bench PRIVATE rondo::drift)
target_compile_options(skirmish_bench PRIVATE ${RONDO_WARNINGS})
set_source_files_properties(peers/skirmish.cpp PROPERTIES COMPILE_OPTIONS "-O3;-mavx2;-ffp-contract=off")

add_executable(fall_soa EXCLUDE_FROM_ALL peers/fall-soa.cpp)
target_compile_options(fall_soa PRIVATE -O3 -mavx2 -ffp-contract=off)

add_executable(motion EXCLUDE_FROM_ALL peers/motion.cpp)
target_compile_options(motion PRIVATE -O3 -mavx2 -ffp-contract=off -fno-math-errno)

add_custom_target(benchmarks
    DEPENDS rondo_bench spawn_bench physics_bench collision2d_bench crowd_bench call_bench fall_soa motion skirmish_bench)
