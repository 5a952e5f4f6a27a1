add_custom_target(benchmarks)

# rondo_benchmark(NAME SOURCES file... [USES library...])
function(rondo_benchmark name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
    add_executable(${name} EXCLUDE_FROM_ALL ${arg_SOURCES})
    target_link_libraries(${name} PRIVATE ${arg_USES})
    target_compile_options(${name} PRIVATE ${RONDO_WARNINGS})
    add_dependencies(benchmarks ${name})
endfunction()

foreach(name rondo collision2d crowd call spawn history)
    rondo_benchmark(${name}_bench SOURCES ${name}_bench.cpp USES rondo::sim)
endforeach()
rondo_benchmark(physics_bench SOURCES physics_bench.cpp peers/boxes-jolt.cpp USES rondo::sim rondo_jolt)
rondo_benchmark(skirmish_bench SOURCES skirmish_bench.cpp peers/skirmish.cpp USES rondo::drift)
rondo_benchmark(model_bench SOURCES model_bench.cpp USES rondo::importers assimp::assimp)
rondo_benchmark(fall_soa SOURCES peers/fall-soa.cpp)
rondo_benchmark(motion SOURCES peers/motion.cpp)

set_source_files_properties(peers/boxes-jolt.cpp PROPERTIES COMPILE_OPTIONS "${RONDO_JOLT_OPTIONS}")
set_source_files_properties(peers/fall-soa.cpp peers/motion.cpp peers/skirmish.cpp
    PROPERTIES COMPILE_OPTIONS "-O3;-mavx2;-ffp-contract=off;-fno-math-errno")
