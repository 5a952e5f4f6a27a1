# libFuzzer targets, which only `./dev fuzz` builds. Clang compiles the code that reads a user's files
# again, with coverage and sanitizers. The rest comes from the ordinary libraries.
set(drift ${PROJECT_SOURCE_DIR}/src/drift)
set(clang ${CMAKE_CURRENT_SOURCE_DIR}/with_clang.sh)

function(rondo_fuzzed target)
    set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER ${clang} CXX_LINKER_LAUNCHER ${clang})
    target_include_directories(${target} PRIVATE ${drift})
    target_link_libraries(${target} PRIVATE rondo::drift ${ARGN})
endfunction()

foreach(part syntax check)
    file(GLOB sources CONFIGURE_DEPENDS ${drift}/${part}/*.cpp)
    add_library(fuzzed_${part} OBJECT EXCLUDE_FROM_ALL ${sources})
    set_target_properties(fuzzed_${part} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    rondo_fuzzed(fuzzed_${part})
endforeach()

add_executable(fuzz_lexer EXCLUDE_FROM_ALL lexer.cpp)
add_executable(fuzz_parser EXCLUDE_FROM_ALL parser.cpp mutator.cpp)
add_executable(fuzz_checker EXCLUDE_FROM_ALL checker.cpp mutator.cpp)
rondo_fuzzed(fuzz_lexer fuzzed_syntax)
rondo_fuzzed(fuzz_parser fuzzed_syntax)
rondo_fuzzed(fuzz_checker fuzzed_syntax fuzzed_check)

file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/assets/*.cpp)
add_library(fuzzed_model OBJECT EXCLUDE_FROM_ALL ${sources})
set_target_properties(fuzzed_model PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
rondo_fuzzed(fuzzed_model rondo::assets)
add_executable(fuzz_model EXCLUDE_FROM_ALL model.cpp)
rondo_fuzzed(fuzz_model fuzzed_model rondo::assets)

set(importers ${PROJECT_SOURCE_DIR}/src/importers)
file(GLOB sources CONFIGURE_DEPENDS ${importers}/splats/*.cpp)
add_library(fuzzed_splats OBJECT EXCLUDE_FROM_ALL ${sources})
set_target_properties(fuzzed_splats PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(fuzzed_splats PUBLIC ${importers})
rondo_fuzzed(fuzzed_splats rondo::importers)
add_executable(fuzz_splats EXCLUDE_FROM_ALL splats.cpp)
rondo_fuzzed(fuzz_splats fuzzed_splats rondo::importers)

set(replay ${PROJECT_SOURCE_DIR}/src/sim/replay)
add_library(fuzzed_replay OBJECT EXCLUDE_FROM_ALL ${replay}/reader.cpp ${replay}/input_coding.cpp)
set_target_properties(fuzzed_replay PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
rondo_fuzzed(fuzzed_replay rondo::sim)
add_executable(fuzz_replay EXCLUDE_FROM_ALL replay.cpp)
rondo_fuzzed(fuzz_replay fuzzed_replay rondo::sim)

set(src ${PROJECT_SOURCE_DIR}/src)
add_library(fuzzed_save OBJECT EXCLUDE_FROM_ALL
    ${src}/sim/saved_game/seal.cpp ${src}/world/archive/values.cpp ${src}/world/archive/resuming.cpp
    ${src}/drift/tasks/frames.cpp ${src}/drift/tasks/saving.cpp)
set_target_properties(fuzzed_save PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(fuzzed_save PRIVATE ${src}/world)
rondo_fuzzed(fuzzed_save rondo::sim)
add_executable(fuzz_save EXCLUDE_FROM_ALL save.cpp)
target_compile_definitions(fuzz_save PRIVATE RONDO_SAVED_GAME="${PROJECT_SOURCE_DIR}/tests/sim/saved/game")
rondo_fuzzed(fuzz_save fuzzed_save rondo::sim)
