mini_library(cpp .)
target_link_libraries(cpp PUBLIC c_common)
mini_tool(cpp SOURCES main.c LIBRARIES cpp PLAIN_NAMES cpp)

# The freestanding headers of every target go where mini-cpp looks for them.
set(runtime "${PROJECT_SOURCE_DIR}/lib/runtime")
file(GLOB sources CONFIGURE_DEPENDS "${runtime}/include/*.h" "${runtime}/include/*/*.h"
     "${runtime}/*/include/*.h")
set(headers)
foreach(source IN LISTS sources)
  string(REGEX REPLACE ".*/include/" "" name "${source}")
  list(APPEND headers "${MINI_LIB}/include/${name}")
  add_custom_command(
    OUTPUT "${MINI_LIB}/include/${name}"
    COMMAND "${CMAKE_COMMAND}" -E copy "${source}" "${MINI_LIB}/include/${name}"
    DEPENDS "${source}"
    VERBATIM)
endforeach()
add_custom_target(freestanding-headers DEPENDS ${headers})
add_dependencies(mini-cpp freestanding-headers)
include("${runtime}/x86/headers.cmake")
