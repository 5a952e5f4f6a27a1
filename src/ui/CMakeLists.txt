find_package(Freetype REQUIRED GLOBAL)
rondo_module(ui USES render PRIVATE Freetype::Freetype)

find_file(RONDO_TEXT_FONT Ubuntu-M.ttf PATH_SUFFIXES fonts PATHS ${CMAKE_PREFIX_PATH} REQUIRED)
find_file(RONDO_SYMBOL_FONT DejaVuSans.ttf PATH_SUFFIXES fonts PATHS ${CMAKE_PREFIX_PATH} REQUIRED)
set_source_files_properties(default_fonts.cpp PROPERTIES
    COMPILE_DEFINITIONS "RONDO_TEXT_FONT=\"${RONDO_TEXT_FONT}\";RONDO_SYMBOL_FONT=\"${RONDO_SYMBOL_FONT}\""
    OBJECT_DEPENDS "${RONDO_TEXT_FONT};${RONDO_SYMBOL_FONT}")
if(TARGET rondo_test_support)
    cmake_path(GET RONDO_TEXT_FONT PARENT_PATH fonts)
    file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
    file(CREATE_LINK ${fonts}/UbuntuMono-R.ttf ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/mono.ttf SYMBOLIC) # for tests
endif()
