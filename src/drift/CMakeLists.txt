find_package(hwy REQUIRED GLOBAL)
find_package(sleef REQUIRED GLOBAL)
find_package(Threads REQUIRED GLOBAL)
find_package(xbyak REQUIRED GLOBAL)

rondo_module(drift USES world physics PRIVATE hwy::hwy sleef::sleef Threads::Threads xbyak::xbyak)
