// Bringing objects, archives and libraries into memory, where they stay until the link ends.
#pragma once

#include "lib/base/file.h"
#include "lib/base/text.h"

// Like file_read. Any thread may call it.
bool read_contents(File *file, const char *path);

// The same for a file whose turn has not come. It leaves a pipe or a device alone, and if it fails
// the caller tries again in the file's turn, and reports the fault then.
bool read_contents_early(File *file, const char *path);

// These unmap pages that will hardly be needed again, though they can still be read. The first
// may be called by any thread. The second takes all the inputs, and the mapped part of the output,
// and shares among the threads what exit would do on one.
void return_pages(Text mapped);
void return_all_pages(Text mapped_output);
