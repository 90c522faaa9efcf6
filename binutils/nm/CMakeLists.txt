mini_tool(nm SOURCES main.c entries.c listing.c macho.c source.c LIBRARIES binutils_common PLAIN_NAMES nm gcc-nm)
