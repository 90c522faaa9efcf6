mini_tool(objcopy SOURCES main.c arguments.c LIBRARIES binutils_common PLAIN_NAMES objcopy)
