mini_tool(gcov SOURCES main.c read.c solve.c lines.c listing.c json.c names.c
          LIBRARIES binutils_common PLAIN_NAMES gcov)
