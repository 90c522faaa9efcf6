// Notes are tagged records that say things about a file: its build ID, the processor features that
// it needs, or, in a core file, the state of the process.
#pragma once

#include "binutils/common/object/object.h"

typedef struct Note {
    uint32_t type;
    Text owner; // with its final NUL
    Text description;
} Note;

// Takes the next note off the front of `rest`. False at the end, and also at damage, which is
// reported. `alignment` is that of the section or segment.
bool note_next(const Object *object, Text *rest, uint64_t alignment, Note *note);

bool note_is_from(const Note *note, const char *owner);
