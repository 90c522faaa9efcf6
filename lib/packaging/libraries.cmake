# Which of the system's libraries a tool uses. The answers come from the targets themselves, so a new
# library is tried statically, and gets its notice, without being listed again.

# system_libraries(RESULT TARGET): the flags and paths that the target and those below it link with.
function(system_libraries result target)
  set(found)
  get_property(items TARGET ${target} PROPERTY LINK_LIBRARIES)
  list(FILTER items EXCLUDE REGEX "^::@") # CMake's own marks around what another folder added
  foreach(item IN LISTS items)
    if(TARGET ${item})
      system_libraries(item ${item})
    endif()
    list(APPEND found ${item})
  endforeach()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# library_names(RESULT ITEM...): "z" for each of z, -lz and /usr/lib/libz.a; nothing for other flags.
function(library_names result)
  list(TRANSFORM ARGN REPLACE "^-l" "")
  list(FILTER ARGN EXCLUDE REGEX "^-")
  list(TRANSFORM ARGN REPLACE "^.*/lib([^/.]+)[^/]*$" "\\1")
  list(REMOVE_DUPLICATES ARGN)
  list(SORT ARGN)
  set(${result} ${ARGN} PARENT_SCOPE)
endfunction()

# linked_archives(RESULT TOOL...): the system's archives from which these tools may hold code.
function(linked_archives result)
  set(archives)
  foreach(tool IN LISTS ARGN)
    system_libraries(libraries ${tool})
    get_target_property(is_static ${tool} MINI_STATIC)
    if(is_static)
      set(folders ${libraries})
      list(FILTER folders INCLUDE REGEX "^-L")
      list(TRANSFORM folders REPLACE "^-L" "")
      library_names(names ${libraries} ${CMAKE_C_IMPLICIT_LINK_LIBRARIES} c)
      foreach(name IN LISTS names)
        find_library(MINI_ARCHIVE_${name} lib${name}.a HINTS ${folders} ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES})
        list(APPEND libraries "${MINI_ARCHIVE_${name}}")
      endforeach()
    endif()
    list(APPEND archives ${libraries})
  endforeach()
  list(FILTER archives INCLUDE REGEX "\\.a$")
  list(FILTER archives EXCLUDE REGEX "/libmini\\.a$") # ours, when mini builds mini
  list(REMOVE_DUPLICATES archives)
  set(${result} ${archives} PARENT_SCOPE)
endfunction()
