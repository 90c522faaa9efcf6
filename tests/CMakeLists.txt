# Unit tests take the compiler's arithmetic and layouts for the truth. Building them with mini is a
# test of its own (.ci/self-host), which must not happen by accident of PATH.
execute_process(COMMAND "${CMAKE_C_COMPILER}" --version OUTPUT_VARIABLE banner ERROR_QUIET)
if(banner MATCHES " \\(mini\\) " AND NOT CMAKE_C_COMPILER MATCHES "/mini-cc$")
  message(FATAL_ERROR "${CMAKE_C_COMPILER} is mini, which would be tested against itself. Delete "
                      "${PROJECT_BINARY_DIR}/CMakeCache.txt and use tests/run. To build with mini "
                      "on purpose, give -DCMAKE_C_COMPILER=mini-cc.")
endif()

# Unit tests: each folder unit/LIBRARY becomes one Check program, linked with that library.
find_package(PkgConfig REQUIRED)
pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)

file(GLOB unit_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/unit" unit/*/*.c)
list(TRANSFORM unit_sources REPLACE "/.*" "" OUTPUT_VARIABLE libraries)
list(REMOVE_DUPLICATES libraries)
foreach(library IN LISTS libraries)
  file(GLOB sources unit/${library}/*.c)
  add_executable(unit-${library} unit/main.c ${sources})
  target_link_libraries(unit-${library} PRIVATE ${library} base m PkgConfig::CHECK)
  add_test(NAME unit/${library} COMMAND unit-${library})
endforeach()

# Cases: each script FOLDER/NAME.sh is the test FOLDER/NAME. See run-case.
file(GLOB cases CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.sh)
list(FILTER cases EXCLUDE REGEX "^bench/")
foreach(case IN LISTS cases)
  string(REGEX REPLACE "\\.sh$" "" name "${case}")
  add_test(NAME ${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run-case" "${PROJECT_BINARY_DIR}"
                                "${CMAKE_CURRENT_SOURCE_DIR}/${case}")
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
endforeach()
