# Every tool and library that Rondo builds with. `./dev` creates this environment on first use,
# and makes a new one whenever this file changes.
name: rondo
channels:
  - conda-forge
dependencies:
  # Build, lint, test
  - gxx=16.2.0
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
  - clang-tools=22.1.0
  - clang-22=22.1.0 # the compiler headers that clang-tidy reads
  - shellcheck=0.11.0
  - gtest=1.18.0
  - nodejs=26.10.0
  - patchelf=0.19.2
  # Basics
  - cli11=2.7.2
  - fmt=12.2.0
  - xxhash=0.8.3
  # Simulation
  - quickjs=2025.09.13
  - jolt-physics=5.5.0
  - libhwy=1.4.0
  - sleef=3.9.0
  - xbyak=7.37
  # Netplay
  - asio=1.36.0
  - libsodium=1.0.22
  # Presentation
  - wgpu-native=27.0.4.0
  - webgpu-headers=0.0.0.2024.11.12.bac5208
  - libvulkan-loader=1.4.357.0
  - mesa-lavapipe=26.2.3
  - sdl3=3.4.18
  - libpng=1.6.59
  - freetype=2.14.3
  - font-ttf-ubuntu=0.83
  - font-ttf-dejavu-sans-mono=2.37
  - openal-soft=1.25.2
  - libsndfile=1.2.2
  - imgui=1.92.8
  # Importers
  - assimp=6.0.5
  - meshoptimizer=1.0.1
  - libjpeg-turbo=3.2.0
  - libwebp-base=1.6.0
