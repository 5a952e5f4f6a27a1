#include "display.hpp"

#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <string>

namespace rondo::player {
namespace {

bool startDisplay() {
    int channel[2];
    if (pipe(channel) != 0) return false;
    const std::string descriptor = std::to_string(channel[1]);
    if (fork() == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        close(STDOUT_FILENO); // or ctest would wait for it
        close(STDERR_FILENO);
        execlp("Xvfb", "Xvfb", "-displayfd", descriptor.c_str(), "-nolisten", "tcp", "-screen", "0", "640x480x24",
               nullptr);
        _exit(127);
    }
    close(channel[1]);
    std::string display = ":";
    for (char digit = 0; read(channel[0], &digit, 1) == 1 && digit != '\n';) display += digit;
    close(channel[0]);
    if (display == ":") return false;
    setenv("DISPLAY", display.c_str(), 1);
    setenv("RONDO_GPU", "software", 1);
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("SDL_VIDEO_DRIVER");
    return true;
}

} // namespace

bool useDisplay() {
    static const bool started = startDisplay();
    return started;
}

} // namespace rondo::player
