// Describing a place in an input section in the user's terms.
#pragma once

#include "ld/link.h"
#include "lib/diag/diag.h"
#include "lib/types/record.h"

typedef struct Site {
    Place place;       // the source line, or failing that the source file, or the object
    const char *words; // such as "in function 'main' of app.o"
} Site;

Site find_site(const Link *link, const InputSection *section, uint64_t offset);

// The same for a relocation. With no debug information, it is the file's first use of the symbol.
Site find_use(const Link *link, const InputSection *section, const Relocation *relocation);

// Where a file defines one of its symbols.
Place definition_place(const InputFile *file, uint32_t index);

// The name of the source file that an object was made from, or NULL.
const char *source_name(const InputFile *file);

bool is_from_assembly(const InputFile *file);

// The name of what an absolute relocation refers to. The assembler replaces a local label by its
// section and an offset, and this finds the label again.
const char *show_target(const Link *link, const InputFile *file, const Relocation *relocation);

// What to call a file: its source, if it is a temporary one that the user never saw.
const char *show_file(const InputFile *file);

// A place names either an object or its source. This names the other after `lead`, or is empty.
const char *name_other_file(const InputFile *file, const Place *place, const char *lead);

// The source lines that the compiler recorded for a name in an object's .mini.types section.
// Looks for a record of one of the roles in `roles`, which has a ROLE_BIT for each.
#define ROLE_BIT(role) (1U << (role))
bool find_record(const InputFile *file, Text name, unsigned roles, RecordDetails *details);

static inline Place recorded_place(RecordPlace place) {
    return (Place){.file = place.file, .line = place.line};
}

// lines.c. From the DWARF line table; `line` is 0 if that does not tell.
Place find_line(const InputFile *file, uint32_t section_index, uint64_t offset);
