find_package(fmt REQUIRED GLOBAL)
find_package(sleef REQUIRED GLOBAL)

rondo_module(core PUBLIC fmt::fmt PRIVATE sleef::sleef)

# A fused multiply-add rounds once where other machines round twice. Inline maths makes this every user's concern.
target_compile_options(rondo_core PUBLIC -ffp-contract=off -fno-math-errno)
