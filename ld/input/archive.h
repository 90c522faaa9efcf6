// Searching archives. An archive gives up only the members that define a symbol that is undefined
// while the archive is open: at its place on the command line, or until the end of its group.
#pragma once

#include "ld/link.h"
#include "lib/elf/archive.h"

typedef struct ArchiveFile {
    const char *path;
    Archive contents;
    InputFile *lone_member; // under --start-lib, an object stands in for a whole archive
    Offer *offers;          // one for each entry of the index, and a second for each NAME@@VERSION
    size_t offer_count;
    Map taken;     // members, by their offsets
    Map variables; // for each member that a common symbol has looked into, a Map of names
    Map likely;    // members that were listed as such, by their offsets
    VECTOR(const Offer *) news; // those queued since the last such list
    bool is_open;
    VECTOR(uint64_t) queue; // a heap of the offers that are wanted
    uint64_t position;      // the key last taken from it
} ArchiveFile;

// An entry of an archive's index: its promise that a member defines a symbol.
struct Offer {
    ArchiveFile *archive;
    Symbol *symbol;
    uint64_t member_offset;
    Offer *next;         // for the same symbol
    const Symbol *plain; // NAME, if this offers NAME@@VERSION under the name NAME@VERSION
};

ArchiveFile *read_archive(const char *path, const char *bytes, size_t size);

// The same on any thread. It returns NULL, and says nothing, if the archive is damaged. For one
// that will be taken whole, it also brings in the pages that the walk over its members needs.
ArchiveFile *read_archive_early(const char *path, const char *bytes, size_t size, bool is_whole);

// The object's tables must have been read.
ArchiveFile *pose_as_archive(Link *link, InputFile *object);

// Opens the archive, and queues the offers for symbols that are wanted already.
void open_archive(Link *link, ArchiveFile *archive);

// Queues the symbol's offers in the archives that are open.
void accept_offers(const Symbol *symbol);

// The next member that the link needs, or NULL if there is none for now.
InputFile *take_wanted_member(ArchiveFile *archive);

// Members that are wanted now, and were on no earlier list. Each has only its `member_offset`. If
// the caller reads one and sets `is_read`, it is the file that will be taken.
InputFiles list_likely_members(ArchiveFile *archive);

// Adds every member that has not been taken to `files`.
void take_all_members(ArchiveFile *archive, InputFiles *files);

bool is_member_taken(const ArchiveFile *archive, uint64_t offset);

// A member as a file, not yet read. On failure, returns what is wrong.
const char *describe_member(const ArchiveFile *archive, uint64_t offset, InputFile *file);
