// Reading a whole file into memory. Every file that is read is remembered, so that no output can
// replace it by mistake.
#pragma once

#include "lib/base/common.h"

#include <sys/stat.h>

// This many zero bytes follow a file's contents: a scanner needs no other test for the end, and
// may look at a whole block of bytes at a time.
enum { FILE_PADDING = 64 };

typedef struct File {
    const char *bytes; // read-only
    size_t size;
    struct stat status;
    bool is_mapped;
} File;

// The path "-" means standard input. On failure these return false and leave the cause in errno,
// which is EFBIG for a device or a pipe that shows no sign of ending.
bool file_read(File *file, const char *path);
bool file_read_descriptor(File *file, int descriptor);

// For a name that came from another file, where waiting for a pipe or a device would be wrong.
// False for anything but a regular file that can be read.
bool file_read_regular(File *file, const char *path);

// Like file_read, but a failure ends the program with a message.
File file_read_or_exit(const char *path);

void file_release(File *file);

// For inputs that are opened some other way. Safe on any thread.
void file_note_input(const struct stat *status);
bool file_is_input(const struct stat *status);

// False once a pipe or standard input has been read, whose bytes are then gone.
bool file_inputs_can_be_reread(void);

// The part of a path after its last slash.
const char *path_base_name(const char *path);

// The part up to and including that slash, which may be empty, as a new string.
char *path_folder(const char *path);
