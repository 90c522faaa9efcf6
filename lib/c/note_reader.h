// Reading the macro notes of macro_note.h. A line is cut at its notes into segments, each of which
// is either the user's own text or a macro's.
#pragma once

#include "lib/base/text.h"
#include "lib/base/vector.h"
#include "lib/c/macro_note.h"

typedef struct NotedMacro {
    const char *name, *file;
    uint32_t line;
    bool is_system;
    bool was_explained; // a note has told what is wrong with its definition
} NotedMacro;

typedef struct Segment {
    MacroNote kind;           // NOTE_END for plain text, NOTE_BODY or NOTE_ARGUMENT
    uint32_t note;            // where its note starts in the preprocessed text
    uint32_t start, end;      // and where its own bytes are
    uint32_t column;          // of plain text's first byte, or of the macro's name
    uint32_t end_column;      // after the macro's use, or 0 if unknown
    uint32_t expansion;       // where the first segment of its expansion starts
    uint32_t macro, distance; // as the notes give them
} Segment;

// Set `text`, and leave the rest zero.
typedef struct NoteReader {
    Text text;
    VECTOR(NotedMacro) macros; // by number, from 1; empty until one is needed
    VECTOR(Segment) segments;  // of the line that was asked about last
} NoteReader;

// `line` is the part of the text that holds the offset. The result is good until the next call.
const Segment *segment_at(NoteReader *reader, Text line, uint32_t offset);

// The macro in whose expansion the segment lies, or NULL.
NotedMacro *macro_of(NoteReader *reader, const Segment *segment);
