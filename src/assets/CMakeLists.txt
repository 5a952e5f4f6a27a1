find_package(Threads REQUIRED GLOBAL)
if(NOT EMSCRIPTEN)
    find_package(ZLIB REQUIRED GLOBAL)
    set(zlib ZLIB::ZLIB)
endif()

rondo_module(assets USES core PRIVATE Threads::Threads ${zlib})
