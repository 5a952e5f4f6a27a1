#include "x_server.hpp"

#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

namespace rondo::test {

bool startXServer(std::vector<std::string> arguments) {
    int channel[2];
    if (pipe(channel) != 0) return false;
    arguments.insert(arguments.begin(), {"Xvfb", "-displayfd", std::to_string(channel[1]), "-nolisten", "tcp"});
    std::vector<char*> command;
    command.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) command.push_back(argument.data());
    command.push_back(nullptr);
    if (fork() == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        close(STDOUT_FILENO); // or ctest would wait for it
        close(STDERR_FILENO);
        execvp("Xvfb", command.data());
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

} // namespace rondo::test
