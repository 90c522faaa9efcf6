// What origin.c shares with the two files that write notes, origin_includes.c and origin_macros.c.
#pragma once

#include "lib/c/line_map.h"
#include "lib/c/note_reader.h"
#include "lib/c/origin.h"
#include "lib/c/user_file.h"

struct Origins {
    const char *name;
    Text text;
    LineMap map; // empty until it is needed
    NoteReader notes;
    UserFiles user_files;
    uint32_t reported_entry; // the file whose includers were listed last
    uint32_t repeated_entry; // the latest second reading of a header that was reported
    uint32_t circular_entry; // the latest header that was reported for including itself
};

size_t origin_line_index(Origins *origins, uint32_t offset);
const Segment *origin_segment(Origins *origins, uint32_t offset);
