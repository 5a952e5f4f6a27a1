// What default_fonts.cpp calls. `Module.font(name)` gives a font's bytes, or null while the page is fetching them.
addToLibrary({
    fontSize__deps: ['$UTF8ToString'],
    fontSize__sig: 'pp',
    fontSize: (name) => Module.font(UTF8ToString(name))?.length ?? 0,
    fontCopy__deps: ['$UTF8ToString'],
    fontCopy__sig: 'vpp',
    fontCopy: (name, bytes) => HEAPU8.set(Module.font(UTF8ToString(name)), bytes),
});
