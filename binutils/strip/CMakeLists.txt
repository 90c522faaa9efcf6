mini_tool(strip SOURCES main.c LIBRARIES binutils_common PLAIN_NAMES strip)
