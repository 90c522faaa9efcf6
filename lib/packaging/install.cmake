# What `cmake --install` and CPack ship. The programs find each other and lib/mini from their own
# path, so the layout under the prefix is fixed and the whole tree can be moved.
get_property(tools GLOBAL PROPERTY MINI_TOOLS)
install(TARGETS ${tools} RUNTIME DESTINATION bin COMPONENT programs)
install(DIRECTORY "${MINI_LIBEXEC}" DESTINATION libexec)
install(DIRECTORY "${MINI_LIB}" DESTINATION lib)

install(DIRECTORY man/ DESTINATION share/man/man1 FILES_MATCHING PATTERN "mini*.1"
        REGEX "/man/[^/.]+$" EXCLUDE)
install(DIRECTORY man DESTINATION share/doc/mini)
install(FILES README.md DESTINATION share/doc/mini)

# bash-completion loads the file that is named after the command.
foreach(tool IN LISTS tools)
  install(FILES lib/packaging/completion.bash DESTINATION share/bash-completion/completions
          RENAME ${tool})
endforeach()
