# Building a small program runs five of ours, and much of the life of each would be spent in the
# dynamic loader. A static tool also runs from a tarball on a machine that lacks its libraries. So
# each tool is linked statically, if the system's archives of its own libraries allow.
include(CheckCSourceCompiles)

# That an archive exists proves little: Debian 13's libelf.a calls functions that no archive defines.
# A trial link finds that out only if it takes code from the archive, so it asks for this function.
set(entry_of_elf elf_begin)
set(entry_of_dw dwarf_begin)
set(entry_of_capstone cs_open)
set(entry_of_deflate libdeflate_zlib_compress)
set(entry_of_z deflate)
set(entry_of_zstd ZSTD_decompress)

# links_statically(RESULT LIBRARY...): the trial link. Tools with the same libraries share one.
function(links_statically result)
  set(CMAKE_REQUIRED_LIBRARIES ${ARGN})
  set(CMAKE_REQUIRED_LINK_OPTIONS -static)
  set(trial MINI_STATIC_c)
  library_names(names ${ARGN})
  foreach(name IN LISTS names)
    string(APPEND trial "_${name}")
    if(DEFINED entry_of_${name})
      list(APPEND CMAKE_REQUIRED_LINK_OPTIONS "LINKER:-u,${entry_of_${name}}")
    endif()
  endforeach()
  check_c_source_compiles("int main(void) { return 0; }" ${trial})
  set(${result} "${${trial}}" PARENT_SCOPE)
endfunction()

# libdw.so brings the libraries that it needs, but libdw.a must be followed by them.
system_libraries(libraries binutils_common)
links_statically(possible ${libraries} ${LIBDW_STATIC_LDFLAGS})
if(possible)
  target_link_libraries(binutils_common PUBLIC ${LIBDW_STATIC_LDFLAGS})
endif()

# Packages are made under fakeroot, which sees only what goes through the shared C library. A static
# tool that replaced a file there would lose its owner and set-id bits, and leave fakeroot's record
# to whichever file got the inode next. So the tools that edit files take only their other libraries
# from archives: the linker finds those first, in a folder of links to them.
set(editors mini-strip mini-objcopy mini-ar mini-ranlib)

function(link_archives_but_glibc tool)
  set(folder "${PROJECT_BINARY_DIR}/archives")
  file(MAKE_DIRECTORY "${folder}")
  linked_archives(archives ${tool})
  list(FILTER archives EXCLUDE REGEX "/lib(c|m|dl|rt|pthread)\\.a$")
  foreach(archive IN LISTS archives)
    get_filename_component(name "${archive}" NAME)
    file(CREATE_LINK "${archive}" "${folder}/${name}" SYMBOLIC)
  endforeach()
  target_link_options(${tool} PRIVATE -no-pie "-L${folder}")
endfunction()

get_property(tools GLOBAL PROPERTY MINI_TOOLS)
foreach(tool IN LISTS tools)
  system_libraries(libraries ${tool})
  links_statically(possible ${libraries})
  set_property(TARGET ${tool} PROPERTY MINI_STATIC ${possible})
  if(possible AND tool IN_LIST editors)
    link_archives_but_glibc(${tool})
  elseif(possible)
    target_link_options(${tool} PRIVATE -static)
  endif()
endforeach()
