// A file as objdump presents it. readelf shows ELF as it is; objdump shows what any object format
// has: parts with contents, symbols in those parts, and relocations to them. So the symbol table,
// its strings and the relocation sections are not parts, and a core file's segments are.
#pragma once

#include "binutils/common/command/print.h"
#include "binutils/common/files/input.h"
#include "binutils/common/object/contents.h"
#include "binutils/common/object/object.h"
#include "binutils/common/object/parts.h"
#include "binutils/common/object/separate_file.h"
#include "binutils/objdump/settings.h"
#include "lib/base/arena.h"

typedef struct Symbol {
    const char *name;
    const char *version; // NULL if the file has no versions; may be empty
    const Part *part;    // NULL if it is undefined, absolute or common
    uint64_t address;
    GElf_Sym entry;
    bool is_version_hidden;
    bool is_synthetic; // made up for an entry of the PLT
    Text label;        // its name in a listing, once that has been worked out
} Symbol;

// By index, so the first is the null symbol, if there are any.
typedef VECTOR(Symbol) Symbols;

typedef struct Image {
    Settings *settings;
    Buffer *out;
    const Input *input;
    const Object *object; // NULL unless the file is ELF
    const MachO *macho;   // NULL unless it is Mach-O
    const Format *format; // NULL for a bare file
    int address_digits;
    GElf_Phdr *segments;
    size_t segment_count;
    Parts parts;
    const Part **part_of_section; // by section index
    Symbols symbols, dynamic_symbols;
    SeparateFile separate;    // of debugging information, which is sought only for -S and -W
    Symbols separate_symbols; // those of that file
    Arena arena;
} Image;

// `object` is NULL unless the file is ELF. Damage is reported.
bool image_open(Image *image, Settings *settings, const Input *input, const Object *object);
void image_close(Image *image);

// Symbols are loaded only for the reports that show them.
void image_load_symbols(Image *image);

const Part *image_part_named(const Image *image, const char *name);
bool image_is_linked(const Image *image);
bool image_has_relocations(const Image *image);

// Whether -j lets the part through.
bool image_wants(const Image *image, const Part *part);

// The offsets in the part that lie between --start-address and --stop-address; false if none do.
bool image_wanted_range(const Image *image, const Part *part, uint64_t *start, uint64_t *stop);

// A failure is reported.
bool part_load(Contents *contents, const Image *image, const Part *part);

static inline bool is_common(const Symbol *symbol) {
    return symbol->entry.st_shndx == SHN_COMMON || symbol->entry.st_shndx == SECTION_LARGE_COMMON;
}

// "*UND*", "*ABS*" or "*COM*" for a symbol that is in no part.
const char *symbol_part_name(const Symbol *symbol);

// The name as disassembly and relocations show it: demangled if asked, with its version.
Text symbol_label(Image *image, Symbol *symbol);

// With as many digits as the file's addresses have.
static inline void put_address(const Image *image, uint64_t address) {
    put_hex(image->out, image->address_digits == 8 ? (uint32_t)address : address,
            image->address_digits);
}
