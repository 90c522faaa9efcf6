// The files on disk. Each is read only once, however often it is named.
#pragma once

#include "ld/input/archive.h"
#include "lib/base/file.h"

// So many files, or so many bytes of objects, repay the start of threads.
enum { MANY_FILES = 100, WORTH_THREADS = 4 << 20 };

typedef struct Source {
    const char *path;
    File file;
    bool is_read, is_used; // it may be read before its turn
    bool is_whole;         // it is first named under --whole-archive
    bool is_listed;        // among the link's archives
    ArchiveFile *archive;
    InputFile *library;
} Source;

void start_threads(const Link *link);

// Returns NULL, with errno set, if the file cannot be read.
Source *try_source(Link *link, Map *sources, const char *path);

// These two let threads do early what the walk along the command line would do one by one. They
// change no result, and report nothing: a file with a fault is read again in its turn.
void read_named_files(const Link *link, Map *sources);
void read_likely_members(Link *link, ArchiveFile *archive);
