# libmini.a is built by the toolchain that was just built, so it owes nothing to the host compiler.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.c *.S)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h ../floating/*.h)

# A tool leaves its memory to the kernel when it exits, which a sanitised build would report.
set(run "${CMAKE_COMMAND}" -E env ASAN_OPTIONS=detect_leaks=0)

set(objects)
foreach(source IN LISTS sources)
  string(REGEX REPLACE "\\.[cS]$" ".o" object "${source}")
  string(REPLACE "/" "-" object "${object}")
  set(object "${CMAKE_CURRENT_BINARY_DIR}/${object}")
  list(APPEND objects "${object}")
  add_custom_command(
    OUTPUT "${object}"
    COMMAND ${run} $<TARGET_FILE:mini-cc> -std=c17 -O2 -fPIC -fvisibility=hidden -Wall -Wextra -I.
            -c "lib/runtime/${source}" -o "${object}"
    DEPENDS "${source}" ${headers} ../target/x86/cpu_features.def mini-cc mini-cpp mini-cc1 mini-as
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMENT "Building lib/runtime/${source} with mini-cc"
    VERBATIM)
endforeach()

add_custom_command(
  OUTPUT "${MINI_LIB}/libmini.a"
  COMMAND "${CMAKE_COMMAND}" -E rm -f "${MINI_LIB}/libmini.a"
  COMMAND ${run} $<TARGET_FILE:mini-ar> rcs "${MINI_LIB}/libmini.a" ${objects}
  DEPENDS ${objects} mini-ar
  COMMENT "Archiving libmini.a with mini-ar"
  VERBATIM)

# glibc unwinds a dynamic program with libgcc_s.so.1, so the program must use that unwinder too.
# unwinder.so stands for it while linking: it has its name and symbols, no code, and is never loaded.
set(versions "${CMAKE_CURRENT_SOURCE_DIR}/unwind/libgcc_s.map")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${versions}")
file(READ "${versions}" names)
string(REGEX MATCHALL " _[A-Za-z0-9_]+" names "${names}")
list(TRANSFORM names REPLACE "(.+)" "void\\1(void) {}\n")
string(JOIN "" stubs ${names})
file(GENERATE OUTPUT unwinder.c CONTENT "${stubs}")
add_custom_command(
  OUTPUT "${MINI_LIB}/unwinder.so"
  COMMAND ${run} $<TARGET_FILE:mini-cc> -shared -nostdlib -fno-check-types -s unwinder.c
          -Wl,-soname,libgcc_s.so.1 -Xlinker "--version-script=${versions}"
          -o "${MINI_LIB}/unwinder.so"
  DEPENDS "${versions}" mini-cc mini-cpp mini-cc1 mini-as mini-ld
  COMMENT "Linking unwinder.so with mini-cc"
  VERBATIM)
add_custom_target(runtime ALL DEPENDS "${MINI_LIB}/libmini.a" "${MINI_LIB}/unwinder.so")
