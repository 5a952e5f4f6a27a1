find_package(assimp REQUIRED GLOBAL)
find_package(meshoptimizer REQUIRED GLOBAL)
find_package(libjpeg-turbo REQUIRED GLOBAL)
find_library(RONDO_PNG_LIBRARY NAMES png16 png REQUIRED)
find_library(RONDO_WEBP_LIBRARY webp REQUIRED)

rondo_module(importers USES assets
    PRIVATE assimp::assimp meshoptimizer::meshoptimizer libjpeg-turbo::turbojpeg
        ${RONDO_PNG_LIBRARY} ${RONDO_WEBP_LIBRARY})
