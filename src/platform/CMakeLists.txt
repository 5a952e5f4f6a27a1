find_package(SDL3 REQUIRED CONFIG GLOBAL)

rondo_module(platform USES core PRIVATE SDL3::SDL3)
