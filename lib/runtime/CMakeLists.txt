# Each target's libraries are built by the toolchain that was just built, so they owe nothing to the
# host compiler. A folder here that is named after an architecture holds what is particular to it.
file(GLOB_RECURSE all_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.c *.S)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h ../bit_int/*.h ../floating/*.h
     ../c/apply.h ../c/check*.h ../c/coverage_format.h ../c/check*.def
     ../dwarf/* ../target/*/*.def ../target/shadow.h
     ../target/*/detection.h ../target/*/identity.h)
set(folders_of_x86_64 "x86_64|x86")
set(folders_of_i686 "i686|x86")
set(folders_of_aarch64 "aarch64|risc")
set(folders_of_riscv64 "riscv64|risc")
set(any_architecture "x86_64|i686|x86|aarch64|riscv64|risc")

# A tool leaves its memory to the kernel when it exits, which a sanitised build would report.
set(run env ASAN_OPTIONS=detect_leaks=0)

# compile_sources(RESULT TRIPLE SOURCES OPTION...): their objects. The order of those decides that of
# the code in a program, so it goes by their names, which do not say whether a source is generic.
function(compile_sources result triple sources)
  string(REGEX REPLACE "-.*" "" architecture "${triple}")
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${triple}")
  file(MAKE_DIRECTORY "${folder}")
  set(objects)
  foreach(source IN LISTS sources)
    string(REGEX REPLACE "^(${folders_of_${architecture}})/" "" object "${source}")
    if(object MATCHES "^(${any_architecture})/")
      continue()
    endif()
    string(REGEX REPLACE "\\.[cS]$" ".o" object "${object}")
    string(REPLACE "/" "-" object "${object}")
    list(APPEND objects "${folder}/${object}")
    add_custom_command(
      OUTPUT "${folder}/${object}"
      COMMAND ${run} $<TARGET_FILE:mini-cc> --target=${triple} -std=c17 -O2 -fPIC -fvisibility=hidden
              -fasynchronous-unwind-tables
              -Wall -Wextra -I. -Ilib/runtime/${architecture} ${ARGN} -c "lib/runtime/${source}"
              -o "${folder}/${object}"
      DEPENDS "${source}" ${headers} mini-cc mini-cpp mini-cc1 mini-as
      WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
      COMMENT "Building lib/runtime/${source} for ${triple}"
      VERBATIM)
  endforeach()
  list(SORT objects)
  set(${result} ${objects} PARENT_SCOPE)
endfunction()

function(archive_objects archive)
  get_filename_component(name "${archive}" NAME)
  add_custom_command(
    OUTPUT "${archive}"
    COMMAND "${CMAKE_COMMAND}" -E rm -f "${archive}"
    COMMAND ${run} $<TARGET_FILE:mini-ar> rcs "${archive}" ${ARGN}
    DEPENDS ${ARGN} mini-ar
    COMMENT "Archiving ${name} with mini-ar"
    VERBATIM)
endfunction()

# No target's C library need be installed: libc.h stands for its headers. dwarf.h has only numbers.
find_file(DWARF_HEADER dwarf.h REQUIRED)
configure_file("${DWARF_HEADER}" borrowed/dwarf.h COPYONLY)

function(add_archive triple)
  list(FILTER all_sources EXCLUDE REGEX "(^|/)checks/")
  set(own_headers "${MINI_LIB}/${triple}/include")
  if(triple MATCHES "86")
    set(own_headers "${MINI_LIB}/include")
  endif()
  compile_sources(objects ${triple} "${all_sources}" -fno-check-types -nostdinc -isystem "${own_headers}"
                  -isystem "${CMAKE_CURRENT_BINARY_DIR}/borrowed")
  archive_objects("${MINI_LIB}/${triple}/libmini.a" ${objects})
endfunction()

include(checks/libraries.cmake)

# glibc unwinds a dynamic program with libgcc_s.so.1, so the program must use that unwinder too.
# unwinder.so stands for it while linking: it has its name and symbols, no code, and is never loaded.
set(versions "${CMAKE_CURRENT_SOURCE_DIR}/unwind/libgcc_s.map")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${versions}")
file(READ "${versions}" script)
string(REGEX MATCHALL " _[A-Za-z0-9_]+" names "${script}")
list(TRANSFORM names REPLACE "(.+)" "void\\1(void) {}\n")
string(JOIN "" stubs ${names})
file(GENERATE OUTPUT unwinder.c CONTENT "${stubs}")

function(add_unwinder triple)
  if(triple MATCHES "^x86_64") # the one target where these were never glibc's
    string(REGEX REPLACE "};\nGLIBC_2.0 {\n" "" script "${script}")
  endif()
  set(versions "${CMAKE_CURRENT_BINARY_DIR}/${triple}/libgcc_s.map")
  file(GENERATE OUTPUT "${versions}" CONTENT "${script}")
  add_custom_command(
    OUTPUT "${MINI_LIB}/${triple}/unwinder.so"
    COMMAND ${run} $<TARGET_FILE:mini-cc> --target=${triple} -shared -nostdlib -fno-check-types -s
            unwinder.c -Wl,-soname,libgcc_s.so.1 -Xlinker "--version-script=${versions}"
            -o "${MINI_LIB}/${triple}/unwinder.so"
    DEPENDS "${versions}" mini-cc mini-cpp mini-cc1 mini-as mini-ld
    COMMENT "Linking ${triple}/unwinder.so with mini-cc"
    VERBATIM)
endfunction()

# A Makefile that links with -nostartfiles may ask where gcc's start files are. The first holds what
# the archive would otherwise supply, and nothing is left for the second.
file(GENERATE OUTPUT crtend.c CONTENT "typedef int nothing;\n")

function(add_start_file triple name source)
  add_custom_command(
    OUTPUT "${MINI_LIB}/${triple}/${name}"
    COMMAND ${run} $<TARGET_FILE:mini-cc> --target=${triple} -O2 -fPIC -fno-check-types -nostdinc
            -c "${source}" -o "${MINI_LIB}/${triple}/${name}"
    DEPENDS "${source}" mini-cc mini-cpp mini-cc1 mini-as
    COMMENT "Building ${triple}/${name}"
    VERBATIM)
endfunction()

set(libraries)
foreach(triple IN LISTS MINI_TARGETS)
  string(REGEX REPLACE "-.*" "" architecture "${triple}")
  if(NOT EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${architecture}/architecture.h")
    continue()
  endif()
  add_archive(${triple})
  add_unwinder(${triple})
  add_start_file(${triple} crtbegin.o "${CMAKE_CURRENT_SOURCE_DIR}/dso_handle.c")
  add_start_file(${triple} crtend.o "${CMAKE_CURRENT_BINARY_DIR}/crtend.c")
  set(names libmini.a unwinder.so crtbegin.o crtend.o)
  if(IS_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/${architecture}/checks"
     AND triple IN_LIST MINI_HOSTED_TARGETS)
    add_checks(${triple})
    list(APPEND names libmini-address.a libmini-checks.a libmini-checks.so)
  endif()
  foreach(name IN LISTS names)
    list(APPEND libraries "${MINI_LIB}/${triple}/${name}")
  endforeach()
endforeach()
add_custom_target(runtime ALL DEPENDS ${libraries})
