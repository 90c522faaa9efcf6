// The lines of a preprocessed text, and the line markers that say which file each belongs to:
//
//     # 1 "/usr/include/stdio.h" 1 3
//
// The flag 1 enters a file, 2 returns to one, and 3 marks a system header.
#pragma once

#include "lib/base/text.h"
#include "lib/base/vector.h"

// The offset at which each line of a text starts.
typedef VECTOR(uint32_t) LineStarts;

void find_line_starts(Text text, LineStarts *starts);

// The line with this index, counted from 0, without its ending.
Text line_at_index(Text text, const LineStarts *starts, size_t index);

typedef struct LineMarker {
    const char *file;     // the same pointer for the same name
    uint32_t first_index; // of the first line that it governs
    uint32_t line;        // that line's number in `file`
    uint32_t entry;       // the marker that entered this file, or 0 in the main file
    bool in_system_header;
} LineMarker;

typedef struct LineMap {
    LineStarts starts;
    VECTOR(LineMarker) markers; // the first is made up, for the text before any real one
} LineMap;

void line_map_build(LineMap *map, const char *name, Text text);
size_t line_map_index(const LineMap *map, uint32_t offset);
const LineMarker *line_map_marker(const LineMap *map, size_t index);

static inline uint32_t marker_line(const LineMarker *marker, size_t index) {
    return marker->line + (index - marker->first_index);
}

// For markers and macro notes. Each moves `rest` past what it read and one separator after it.
uint32_t take_marker_number(Text *rest);
char *take_marker_string(Text *rest); // from malloc, or NULL if no string is there
