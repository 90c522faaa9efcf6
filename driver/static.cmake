# Building a small program runs five of ours, and much of the life of each would be spent in the
# dynamic loader. A static tool also runs from a tarball on a machine that lacks its libraries. So
# each is linked statically, where the system has the archives for it.
include(CheckCSourceCompiles)

# link_statically_if(RESULT SOURCE LIBRARIES TOOLS): if the source links that way, so do the tools.
function(link_statically_if result source libraries tools)
  set(CMAKE_REQUIRED_LINK_OPTIONS -static)
  set(CMAKE_REQUIRED_LIBRARIES ${libraries})
  check_c_source_compiles("${source}" ${result})
  if(${result})
    foreach(tool IN LISTS tools)
      target_link_options(${tool} PRIVATE -static)
    endforeach()
  endif()
endfunction()

set(stages mini-cc mini-cpp mini-cc1 mini-as mini-ld)
get_property(inspectors GLOBAL PROPERTY MINI_TOOLS)
list(REMOVE_ITEM inspectors ${stages})

link_statically_if(MINI_STATIC_STAGES "int main(void) { return 0; }"
                   "${LIBELF_STATIC_LDFLAGS};z;m" "${stages}")
link_statically_if(
  MINI_STATIC_INSPECTORS "#include <elfutils/libdw.h>\nint main(void) { return !dwarf_begin(0, 0); }"
  "${CAPSTONE_LDFLAGS};${LIBDW_STATIC_LDFLAGS}" "${inspectors}")
if(MINI_STATIC_INSPECTORS)
  target_link_libraries(binutils_common PUBLIC ${LIBDW_STATIC_LDFLAGS})
endif()
