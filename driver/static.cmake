# Building a small program runs five of ours, and much of the life of each would be spent in the
# dynamic loader. So those five are linked statically, on systems that have the archives for it.
include(CheckCSourceCompiles)
include(CMakePushCheckState)

cmake_push_check_state()
set(CMAKE_REQUIRED_LINK_OPTIONS -static)
set(CMAKE_REQUIRED_LIBRARIES ${LIBELF_STATIC_LDFLAGS} z m)
check_c_source_compiles("int main(void) { return 0; }" MINI_HAS_STATIC_LIBRARIES)
cmake_pop_check_state()

if(MINI_HAS_STATIC_LIBRARIES)
  foreach(stage cc cpp cc1 as ld)
    target_link_options(mini-${stage} PRIVATE -static)
  endforeach()
endif()
