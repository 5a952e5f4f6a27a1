// Where the linker sends `fsync` for the page, whose files last only if it copies them to the browser's storage.
extern "C" {

void filesSync(); // platform.lib.js

int __wrap_fsync(int /*file*/) {
    filesSync();
    return 0;
}
}
