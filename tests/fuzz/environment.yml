# What `./dev fuzz` needs beyond the toolchain. It gets an environment of its own, so that nobody else waits for it.
name: rondo-fuzz
channels:
  - conda-forge
dependencies:
  - clangxx=22.1.0
  - compiler-rt=22.1.0
