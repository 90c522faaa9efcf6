mini_tool(ranlib SOURCES main.c LIBRARIES binutils_common PLAIN_NAMES ranlib gcc-ranlib)
