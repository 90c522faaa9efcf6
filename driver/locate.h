// Finding the stages, the runtime library and glibc.
#pragma once

#include "driver/request.h"

typedef struct Tool {
    const char *path;
    bool is_ours; // so it takes the few options that GNU's does not have
} Tool;

extern const char *const stage_names[STAGE_COUNT]; // cpp, cc1, as, ld

// `name` is a plain name such as "as" or "nm". The file that is named may not exist.
Tool locate_tool(const Request *request, const char *name);

// Whether locate_tool gave this path because the user chose no other.
bool is_own_tool(const char *path);

char *locate_runtime(const Request *request);
char *locate_unwinder(const Request *request); // what stands for libgcc_s.so.1 while linking

// What stands for crtbeginS.o and its kin, or NULL for another name. mini's own links need neither.
const char *own_start_file(const char *name);

// Of a file that gcc would find among its own, as for -print-file-name. A name that is not found
// comes back as it is.
const char *locate_gcc_file(const Request *request, const char *name);
Strings locate_file_folders(const Request *request); // where that looks

// The folder of crt1.o and libc.so, or NULL if glibc's development files are not installed.
char *locate_libc_folder(const Request *request);

// Where libraries are looked for after the -L folders.
Strings locate_library_folders(const Request *request, const char *libc_folder);

// The first file of this name under a -B prefix, or NULL.
char *locate_under_prefixes(const Request *request, const char *name, int access_mode);
