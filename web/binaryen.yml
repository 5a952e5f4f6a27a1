# The emscripten package insists on a binaryen that is too old for it, so the one that it runs is kept apart.
name: rondo-binaryen
channels:
  - conda-forge
dependencies:
  - binaryen=121
