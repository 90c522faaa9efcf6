# What `cmake --install` and CPack ship. The programs find each other and lib/mini from their own
# path, so the layout under the prefix is fixed and the whole tree can be moved.
get_property(tools GLOBAL PROPERTY MINI_TOOLS)
install(TARGETS ${tools} RUNTIME DESTINATION bin)
install(DIRECTORY "${MINI_LIBEXEC}" DESTINATION libexec)
install(DIRECTORY "${MINI_LIB}" DESTINATION lib)

install(DIRECTORY man/ DESTINATION share/man/man1 FILES_MATCHING PATTERN "mini*.1"
        REGEX "/man/[^/.]+$" EXCLUDE)
install(DIRECTORY man DESTINATION share/doc/mini)
install(FILES README.md DESTINATION share/doc/mini)

# bash-completion loads the file that is named after the command.
foreach(tool IN LISTS tools)
  install(FILES driver/completion.bash DESTINATION share/bash-completion/completions RENAME ${tool})
endforeach()

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_FILE_NAME "mini-${PROJECT_VERSION}-x86_64-linux")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "C toolchain for x86-64 Linux")
set(CPACK_PACKAGE_DESCRIPTION
    "A preprocessor, a compiler, an assembler, a linker and the tools that inspect
their output, as separate programs that take GNU's options.")
# A .deb must have this field. It is for whoever builds the package and passes it on to fill in.
set(CPACK_PACKAGE_CONTACT "unspecified" CACHE STRING "The .deb's maintainer, as NAME <ADDRESS>")
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR "")

set(CPACK_DEBIAN_PACKAGE_NAME mini-toolchain)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libc6-dev)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
