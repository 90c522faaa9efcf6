mini_tool(size SOURCES main.c parts.c LIBRARIES binutils_common PLAIN_NAMES size)
