mini_tool(size SOURCES main.c macho.c LIBRARIES binutils_common PLAIN_NAMES size)
