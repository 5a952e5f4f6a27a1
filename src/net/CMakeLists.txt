find_package(Threads REQUIRED GLOBAL)
find_path(RONDO_ASIO_HEADERS asio.hpp REQUIRED)
find_library(RONDO_SODIUM sodium REQUIRED)

rondo_module(net USES sim PRIVATE ${RONDO_SODIUM} Threads::Threads)
target_include_directories(rondo_net SYSTEM PRIVATE ${RONDO_ASIO_HEADERS})
# asio's templates take long to optimise, and each packet is a system call anyway.
set_source_files_properties(udp.cpp PROPERTIES COMPILE_OPTIONS -O1)
