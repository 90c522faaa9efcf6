mini_tool(addr2line SOURCES main.c LIBRARIES binutils_common PLAIN_NAMES addr2line)
