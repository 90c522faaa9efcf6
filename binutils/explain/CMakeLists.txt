file(GLOB assets CONFIGURE_DEPENDS page/assets/*)
set(embedded "${CMAKE_CURRENT_BINARY_DIR}/assets.c")
add_custom_command(
  OUTPUT "${embedded}"
  COMMAND "${CMAKE_COMMAND}" "-DASSETS=${CMAKE_CURRENT_SOURCE_DIR}/page/assets"
          "-DOUTPUT=${embedded}" -P "${CMAKE_CURRENT_SOURCE_DIR}/page/embed.cmake"
  DEPENDS ${assets} page/embed.cmake
  VERBATIM)

mini_library(explain .)
target_sources(explain PRIVATE "${embedded}")
target_link_libraries(explain PUBLIC binutils_common c_common objdump)
mini_tool(explain SOURCES main.c LIBRARIES explain PLAIN_NAMES explain)
