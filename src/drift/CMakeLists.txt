find_package(hwy REQUIRED GLOBAL)

rondo_module(drift USES world PRIVATE hwy::hwy)
