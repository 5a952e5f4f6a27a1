find_library(QUICKJS_LIBRARY libquickjs.a PATH_SUFFIXES quickjs REQUIRED)
find_path(QUICKJS_INCLUDE_DIR quickjs/quickjs.h REQUIRED)

# The module carries its own copy of QuickJS, in which some calls lead to hooks.cpp instead. Unlike the linker's
# --wrap, that leaves the rest of a program alone. The `std` and `os` modules are not copied.
include(redirected.cmake)
# QuickJS defines these itself. hooks.cpp and lazy.cpp override them, and find the originals under another name.
set(overridden JS_HasProperty JS_ValueToAtom JS_GetPropertyUint32 JS_ThrowOutOfMemory JS_NewAtomString)

set(edits --strip-debug)
foreach(symbol IN LISTS redirected)
    list(APPEND edits --redefine-sym ${symbol}=rondo_js_${symbol})
endforeach()
foreach(symbol IN LISTS overridden)
    list(APPEND edits --weaken-symbol ${symbol} --add-symbol rondo_original_${symbol}=.text.${symbol}:0,global,function)
endforeach()

set(members quickjs.o dtoa.o libregexp.o libunicode.o cutils.o)
list(TRANSFORM members PREPEND ${CMAKE_CURRENT_BINARY_DIR}/ OUTPUT_VARIABLE objects)
add_custom_command(OUTPUT ${objects}
    COMMAND ${CMAKE_AR} x ${QUICKJS_LIBRARY} ${members}
    COMMAND ${CMAKE_OBJCOPY} ${edits} quickjs.o
    COMMAND ${CMAKE_OBJCOPY} --redefine-sym vsnprintf=rondo_js_vsnprintf cutils.o
    DEPENDS ${QUICKJS_LIBRARY}
    COMMENT "Redirecting QuickJS"
    VERBATIM)

rondo_module(js USES core)
target_sources(rondo_js PRIVATE ${objects})
target_include_directories(rondo_js SYSTEM PUBLIC ${QUICKJS_INCLUDE_DIR})
