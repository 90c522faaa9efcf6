mini_tool(size SOURCES main.c LIBRARIES binutils_common PLAIN_NAMES size)
