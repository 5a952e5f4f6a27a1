# Makes bin/physics.wasm, the 3D solver, which only the games that use it download. See src/physics/web/solver/.
set(folder ${root}/src/physics)
set(package ${PROJECT_SOURCE_DIR}/node_modules/jolt-physics)
file(CREATE_LINK $ENV{RONDO_ENV}/include/Jolt ${RONDO_WEB_HEADERS}/Jolt SYMBOLIC)

# As the package was built, since the two share objects.
set(jolt_options -msse4.2 -DJPH_OBJECT_LAYER_BITS=32 -DJPH_DISABLE_CUSTOM_ALLOCATOR -DJPH_CROSS_PLATFORM_DETERMINISTIC)
target_sources(rondo_physics PRIVATE ${folder}/jolt/version.cpp)
set_source_files_properties(${folder}/jolt/version.cpp PROPERTIES COMPILE_OPTIONS "${jolt_options}")

set(adapter bodies.cpp continuous.cpp engine.cpp joints.cpp queries.cpp shapes.cpp)
set(stand_ins functions.cpp heap.cpp library.cpp)
set(others runtime.cpp serve.cpp virtual_tables.cpp)
list(TRANSFORM adapter PREPEND ${folder}/jolt/)
list(TRANSFORM stand_ins PREPEND ${folder}/web/solver/)
list(TRANSFORM others PREPEND ${folder}/web/solver/)
add_executable(solver ${adapter} ${stand_ins} ${others} $<FILTER:$<TARGET_OBJECTS:rondo_physics>,INCLUDE,shape_words>)
# Jolt's headers take longer to compile than these files, so each group is compiled as one.
set_source_files_properties(${adapter} PROPERTIES UNITY_GROUP adapter)
set_source_files_properties(${stand_ins} PROPERTIES UNITY_GROUP stand_ins)
set_target_properties(solver PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_MODE GROUP SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_options(solver PRIVATE ${RONDO_WEB_FLAGS} ${RONDO_WARNINGS} ${jolt_options}
    -O2 -fno-access-control -Wno-shadow -Wno-invalid-offsetof)
target_include_directories(solver PRIVATE ${root}/include ${folder})
target_include_directories(solver SYSTEM PRIVATE ${RONDO_WEB_HEADERS})
target_link_libraries(solver PRIVATE rondo_core)

# Its data and its functions go after the package's.
target_link_options(solver PRIVATE
    -O1 -fno-rtti --oformat=bare --no-entry -sASSERTIONS=0 -sERROR_ON_UNDEFINED_SYMBOLS=0 -sMALLOC=none
    -sGLOBAL_BASE=2MB -sSTACK_SIZE=256KB -sINITIAL_MEMORY=8MB -sALLOW_MEMORY_GROWTH -sTABLE_BASE=3072
    -Wno-experimental LINKER:--wrap=_ZN5rondo6detail15assertionFailedEPKcS2_i)

set(physics ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/physics)
add_custom_command(OUTPUT ${physics}.wasm ${physics}.LICENSE.txt
    COMMAND node ${PROJECT_SOURCE_DIR}/link_physics.mjs $<TARGET_FILE:solver> ${physics}.wasm
    COMMAND ${CMAKE_COMMAND} -E copy ${package}/LICENSE ${physics}.LICENSE.txt
    DEPENDS solver link_physics.mjs ${package}/package.json)
add_custom_target(physics ALL DEPENDS ${physics}.wasm)
