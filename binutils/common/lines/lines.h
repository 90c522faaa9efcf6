// From an address to the source that made it, for addr2line, nm -l and objdump -S and -l.
// DWARF is used where there is any, and the symbol table where there is not. A compilation unit is
// indexed the first time that an address falls in it.
#pragma once

#include "binutils/common/object/object.h"
#include "lib/base/buffer.h"

typedef struct Lines Lines;

// Either string may be NULL and either number 0. The strings last until lines_close.
typedef struct SourceFrame {
    const char *file;     // with the compiler's working folder in front
    const char *function; // not demangled
    unsigned line, discriminator;
} SourceFrame;

// The first frame is where the code itself was written. If that function was inlined, each further
// frame is the call, in the function that it was inlined into.
typedef struct SourceFrames {
    const SourceFrame *items; // good until the next look-up
    size_t count;             // 0 if nothing is known
} SourceFrames;

Lines *lines_open(const Object *object);
void lines_close(Lines *lines);

// Stops it from naming code after the dynamic symbols, which are all that a stripped file has.
void lines_ignore_dynamic_symbols(Lines *lines);

// `address` is the section's sh_addr plus an offset into it.
SourceFrames lines_find(Lines *lines, const Section *section, uint64_t address);

// Where the function or variable that a symbol names was declared. The name may be NULL, to
// take whatever is at the address. The file is NULL if unknown.
SourceFrame lines_find_declaration(Lines *lines, const Section *section, uint64_t address,
                                   const char *symbol_name);

// What follows the number of a line that has several blocks of code: " (discriminator 2)".
void put_discriminator(Buffer *out, const SourceFrame *frame);
