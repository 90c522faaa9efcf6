// The words for what happened to a hole, which the terminal and the page share.
#pragma once

#include "binutils/explain/model.h"
#include "lib/base/buffer.h"

enum { CHAPTER_COUNT = 4 };

// A short fact with the numbers in it, and a sentence that explains it.
typedef struct Chapter {
    const char *title, *fact, *explanation;
} Chapter;

// The placeholder, the relocation, the definition and the final bytes.
typedef struct Story {
    Chapter chapters[CHAPTER_COUNT];
} Story;

Story tell_story(const Build *build, const Unit *unit, const Piece *piece, const Hole *hole);

// A few words on where the hole leads: "printf@plt", "scale".
const char *name_destination(const Hole *hole);

// As "e8 00 00 00 00".
void put_hex_bytes(Buffer *out, const char *bytes, size_t count);

// For a terminal: the title and the fact, with the explanation wrapped under them.
void put_chapter(Buffer *out, const Chapter *chapter);
