find_package(Threads REQUIRED GLOBAL)

rondo_module(assets USES core PRIVATE Threads::Threads)
