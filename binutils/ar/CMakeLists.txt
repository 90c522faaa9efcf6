mini_tool(ar SOURCES main.c edit.c names.c read.c script.c LIBRARIES binutils_common PLAIN_NAMES ar gcc-ar)
