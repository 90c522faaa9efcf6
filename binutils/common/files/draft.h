// An archive held as a list of members, to be changed and written out again. Nothing is edited
// where it lies: ar, ranlib, strip and objcopy all load a draft, change the list, and write a new
// file.
#pragma once

#include "binutils/common/files/input.h"
#include "lib/base/output.h"

typedef struct DraftMember {
    const char *name;        // as users know it
    const char *stored_name; // a thin archive's is a path from the archive's own folder
    Text contents;
    ArchiveStamp stamp;
    uint64_t header_offset; // in the archive that it was loaded from
    uint64_t nested_offset; // as in ArchiveMember
    bool is_missing;        // a thin archive's file cannot be read
    bool is_removed;        // a mark for whoever edits the list
} DraftMember;

typedef VECTOR(DraftMember) DraftMembers;

typedef struct Draft {
    const char *path;
    bool is_thin;
    bool has_index;
    bool keeps_stamps; // record real dates and owners, so that the output differs from run to run
    DraftMembers members;
} Draft;

// What a member is stamped with unless keeps_stamps is set.
#define PLAIN_STAMP ((ArchiveStamp){.mode = 0644})

// Fills in the draft of `path`, whose contents must outlive it. A failure is reported.
bool draft_load(Draft *draft, const char *path, const File *file);

// Reports it if the member is missing.
bool draft_member_is_present(const Draft *draft, const DraftMember *member);

// A failure is reported, and nothing has then been written.
bool draft_write(const Draft *draft, Output *output);

// Replaces the file at draft->path, or leaves it alone after a failure. `old`, if not NULL, is what
// that file holds now. If it is already right, as it usually is for ranlib, only its date changes.
void draft_save(const Draft *draft, const File *old);
