mini_tool(strings SOURCES main.c scan.c LIBRARIES binutils_common PLAIN_NAMES strings)
