find_package(Threads REQUIRED GLOBAL)
find_package(ZLIB REQUIRED GLOBAL)

rondo_module(assets USES core PRIVATE Threads::Threads ZLIB::ZLIB)
