mini_library(cpp .)
target_link_libraries(cpp PUBLIC c_common)
mini_tool(cpp SOURCES main.c LIBRARIES cpp PLAIN_NAMES cpp)

# The freestanding headers go where mini-cpp looks for them.
set(header_folder "${PROJECT_SOURCE_DIR}/lib/runtime/include")
file(GLOB headers CONFIGURE_DEPENDS RELATIVE "${header_folder}" "${header_folder}/*.h")
foreach(header IN LISTS headers)
  add_custom_command(
    OUTPUT "${MINI_LIB}/include/${header}"
    COMMAND "${CMAKE_COMMAND}" -E copy "${header_folder}/${header}" "${MINI_LIB}/include/${header}"
    DEPENDS "${header_folder}/${header}"
    VERBATIM)
endforeach()
list(TRANSFORM headers PREPEND "${MINI_LIB}/include/")
add_custom_target(freestanding-headers DEPENDS ${headers})
add_dependencies(mini-cpp freestanding-headers)
