// A section's contents as a reader wants them: decompressed, and perhaps with the relocations of
// an object file applied, without which its debugging information is full of zeros.
#pragma once

#include "binutils/common/object/symbols.h"

typedef struct Contents {
    Text text;
    char *copy; // what `text` points to, unless that is the file itself
} Contents;

typedef struct Compression {
    uint32_t type;            // an ELFCOMPRESS_ value, or 0 if the section is not compressed
    uint64_t size, alignment; // before compression
    Text stream;
} Compression;

// Knows both the standard header and the older one of the sections named .zdebug_*.
Compression section_compression(const Object *object, const Section *section);

// For a section that is compressed. Ask the first before finding memory for the size that it
// claims. Both report a failure.
bool section_can_expand(const Object *object, const Section *section);
bool section_expand(const Object *object, const Section *section, char *bytes);

// A failure is reported, and leaves the contents empty.
bool contents_load(Contents *contents, const Object *object, const Section *section);
void contents_free(Contents *contents);

// By section index, the table of relocations that patches the section, or NULL. The caller frees
// it.
const Section **relocations_by_target(const Object *object);

// Applies the relocations that store a symbol's value, as if every section were at address 0.
void contents_relocate(Contents *contents, const SymbolTable *symbols, const Section *relocations);
