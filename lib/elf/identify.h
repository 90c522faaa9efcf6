// Telling what a file is. "File format not recognized" leaves a beginner nowhere, so a tool that is
// handed the wrong kind of file says what it is and what to do with it:
//
//     report_error("%s is %s", path, describe_file_kind(identify_file(path, bytes, size)));
//     // x.c is C source; compile it with -c first
#pragma once

#include "lib/elf/archive.h"

typedef enum FileKind {
    FILE_ELF,
    FILE_ARCHIVE,
    FILE_EMPTY,
    FILE_C_SOURCE,
    FILE_C_HEADER,
    FILE_CXX_SOURCE,
    FILE_ASSEMBLY,
    FILE_SCRIPT,
    FILE_LINKER_SCRIPT,
    FILE_LIBTOOL,
    FILE_TEXT,
    FILE_MACH_O,
    FILE_OLD_MACH_O,
    FILE_UNIVERSAL_MACH_O,
    FILE_PE,
    FILE_COFF,
    FILE_LLVM_BITCODE,
    FILE_WEBASSEMBLY,
    FILE_PRECOMPILED_HEADER,
    FILE_COMPRESSED,
    FILE_UNKNOWN,
} FileKind;

// Binary formats are known by their first bytes; text by its name, or failing that by its words.
FileKind identify_file(const char *path, const void *bytes, size_t size);

// Whether the first member, after any index, is a Mach-O file.
bool is_mac_archive(const Archive *archive);

// Words to follow "PATH is ".
const char *describe_file_kind(FileKind kind);
