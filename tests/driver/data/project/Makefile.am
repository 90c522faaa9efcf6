noinst_LIBRARIES = libarea.a
libarea_a_SOURCES = area.c
lib_LTLIBRARIES = libgreeting.la
libgreeting_la_SOURCES = greeting.c
libgreeting_la_LDFLAGS = -version-info 1:0:0 -export-symbols-regex '^greeting$$'
bin_PROGRAMS = program
program_SOURCES = main.c
program_LDADD = libarea.a libgreeting.la
