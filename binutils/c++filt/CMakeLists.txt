mini_tool(c++filt SOURCES main.c LIBRARIES binutils_common PLAIN_NAMES c++filt)
