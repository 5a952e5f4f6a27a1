find_package(OpenAL REQUIRED CONFIG GLOBAL)
find_library(SNDFILE_LIBRARY sndfile REQUIRED)

rondo_module(audio USES assets PRIVATE OpenAL::OpenAL ${SNDFILE_LIBRARY})
