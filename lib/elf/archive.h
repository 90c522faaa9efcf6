// The one reader of `ar` archives, over bytes that are already in memory.
//
// An archive is a magic string followed by members, each a 60-byte header of text and then the
// contents, padded to an even length. Two members at the front are not files: "/" is the index of
// symbols, and "//" holds the names too long for a header. A thin archive has only the headers,
// and each name is the path of a file that lives outside.
//
//     for (uint64_t at = archive.first_member; at < archive.size; at = member.next_offset)
//         if ((problem = archive_member_at(&archive, at, &member))) ...
//
// A function that returns a string returns NULL for success, or else what is wrong with the file.
// Nothing here allocates or keeps state, unless it says so, and threads may share an Archive.
#pragma once

#include "lib/base/text.h"

#include <ar.h>

#define THIN_ARCHIVE_MAGIC "!<thin>\n"

typedef struct Archive {
    const char *bytes;
    size_t size;
    bool is_thin;
    uint64_t first_member; // the offset of the first member that is a file
    Text long_names;
    bool has_index;
    size_t symbol_count;
    size_t offset_size;         // 4, or 8 in the index of a huge archive
    const char *symbol_offsets; // big-endian
    const char *symbol_names;   // `symbol_count` strings in a row, each ended by NUL
} Archive;

typedef struct ArchiveMember {
    const struct ar_hdr *header;
    Text name;
    const char *bytes; // aligned only to 2; NULL in a thin archive
    size_t size;
    uint64_t next_offset;
    // Not 0 if a thin archive's `name` is another archive, and the member is at this offset there.
    uint64_t nested_offset;
} ArchiveMember;

// What the header says of the file that a member was made from.
typedef struct ArchiveStamp {
    uint64_t date;
    uint32_t user, group, mode;
} ArchiveStamp;

typedef struct ArchiveSymbol {
    Text name;              // a NUL follows it
    uint64_t member_offset; // for archive_member_at, which checks it
    size_t next_number;
} ArchiveSymbol;

bool is_archive(const void *bytes, size_t size);
const char *archive_open(Archive *archive, const void *bytes, size_t size);

// The same without reading the index, which then seems empty: quicker, and it may be damaged.
const char *archive_open_members(Archive *archive, const void *bytes, size_t size);

const char *archive_member_at(const Archive *archive, uint64_t offset, ArchiveMember *member);
ArchiveStamp archive_member_stamp(const ArchiveMember *member);

// Where a thin archive's member is to be found, as a new string.
char *archive_member_path(const char *archive_path, const ArchiveMember *member);

// Steps through the index:
//
//     for (ArchiveSymbol symbol = {0}; archive_next_symbol(&archive, &symbol);) ...
bool archive_next_symbol(const Archive *archive, ArchiveSymbol *symbol);

// A Mac's ar keeps the index in a member that looks like any other.
bool is_bsd_index(const ArchiveMember *member);
