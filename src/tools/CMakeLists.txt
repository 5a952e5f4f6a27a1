# The package's own CMake target would link SDL2, for a back end that is not used, beside SDL3.
find_library(RONDO_IMGUI_LIBRARY imgui REQUIRED)

rondo_module(tools USES player PUBLIC ${RONDO_IMGUI_LIBRARY})

find_file(RONDO_PANEL_FONT Ubuntu-R.ttf PATH_SUFFIXES fonts PATHS ${CMAKE_PREFIX_PATH} REQUIRED)
find_file(RONDO_CODE_FONT UbuntuMono-R.ttf PATH_SUFFIXES fonts PATHS ${CMAKE_PREFIX_PATH} REQUIRED)
set_source_files_properties(gui/fonts.cpp PROPERTIES
    COMPILE_DEFINITIONS "RONDO_PANEL_FONT=\"${RONDO_PANEL_FONT}\";RONDO_CODE_FONT=\"${RONDO_CODE_FONT}\""
    OBJECT_DEPENDS "${RONDO_PANEL_FONT};${RONDO_CODE_FONT}")
