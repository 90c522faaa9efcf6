// Bringing objects, archives and libraries into memory, where they stay until the link ends.
#pragma once

#include "lib/base/file.h"

// Like file_read. Any thread may call it.
bool read_contents(File *file, const char *path);

// The same for a file whose turn has not come. It leaves a pipe or a device alone, and if it fails
// the caller tries again in the file's turn, and reports the fault then.
bool read_contents_early(File *file, const char *path);

// Maps the pages of a file that is about to be read from end to end, on all threads.
void fetch_pages(const File *file);

// Unmaps the inputs' pages on all threads, which exit would do on one. They can still be read.
void return_pages(void);
