# The stage puts these programs on the path. They run Zig's clang, which has libc++ and the
# system's headers for Apple silicon.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_C_COMPILER macos-cc)
set(CMAKE_CXX_COMPILER macos-c++)
find_program(CMAKE_AR macos-ar REQUIRED)
find_program(CMAKE_RANLIB macos-ranlib REQUIRED)
# Nothing is installed, so nothing needs it.
set(CMAKE_INSTALL_NAME_TOOL /bin/true)
set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
