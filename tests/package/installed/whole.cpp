#include <rondo/cli/cli.hpp>

int main(int argc, char** argv) {
    return static_cast<int>(rondo::cli::runCommandLine(argc, argv));
}
