find_package(hwy REQUIRED GLOBAL)
find_package(Threads REQUIRED GLOBAL)
find_package(xbyak REQUIRED GLOBAL)

rondo_module(drift USES world physics PRIVATE hwy::hwy Threads::Threads xbyak::xbyak)
