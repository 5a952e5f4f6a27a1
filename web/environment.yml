# What `./dev web` needs beyond the toolchain. It gets an environment of its own, so that nobody else waits for it.
name: rondo-web
channels:
  - conda-forge
dependencies:
  - emscripten=4.0.9
  - fast_float=8.1.0
