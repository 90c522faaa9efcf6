// The parts of a file that mini-size adds up. They are its sections, without those that only
// describe others. A core file has no sections worth the name, so its parts are its segments and
// notes, under the names that gdb gives them.
#pragma once

#include "binutils/common/object.h"
#include "lib/base/arena.h"
#include "lib/base/vector.h"

typedef struct Part {
    const char *name;
    uint64_t size, address;
    bool is_loaded, is_code, is_writable, has_contents;
} Part;

typedef struct Parts {
    VECTOR(Part) list;
    const char *command_line; // of the program that left a core file, or NULL
    Arena names;
} Parts;

// A failure is reported. The parts are to be freed either way.
bool parts_load(Parts *parts, const Object *object);
void parts_free(Parts *parts);
