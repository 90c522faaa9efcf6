// A symbol table, with the side tables that complete it: section indexes too large for a symbol's
// 16 bits, and the versions of dynamic symbols. A 64-bit table in the host's byte order is used
// where it lies in the mapped file.
#pragma once

#include "binutils/common/object/version_records.h"
#include "lib/elf/extensions.h"

typedef struct Version {
    const char *name; // NULL if no version has this number
    bool is_needed;   // another file defines it
    bool is_base;     // it stands for the file itself
} Version;

typedef struct SymbolTable {
    const Object *object;
    const Section *section;
    const GElf_Sym *symbols; // by index, so the first is the null symbol
    size_t count;
    Text names;
    const Elf32_Word *large_indexes;    // one a symbol, or NULL
    const GElf_Versym *version_numbers; // one a symbol, or NULL
    VECTOR(Version) versions;           // by number
    GElf_Sym *converted;
} SymbolTable;

// `section` is of type SHT_SYMTAB or SHT_DYNSYM; NULL gives an empty table. A failure is reported,
// and also leaves an empty table. After a success, every symbol's name is known to be a string.
bool symbols_load(SymbolTable *table, const Object *object, const Section *section);
void symbols_free(SymbolTable *table);

// A step of symbols_load, for a table that is not found through a section.
void symbols_add_versions(SymbolTable *table, const VersionRecords *records, bool is_needed);

// The full symbol table, or else the dynamic one, or else NULL.
const Section *best_symbol_section(const Object *object);

// NULL for an undefined, absolute or common symbol: st_shndx tells which.
static inline const Section *symbol_section(const SymbolTable *table, size_t index) {
    size_t section = table->symbols[index].st_shndx;
    if (section == SHN_XINDEX && table->large_indexes)
        section = table->large_indexes[index];
    else if (section >= SHN_LORESERVE)
        return NULL;
    return object_section(table->object, section);
}

// The same, but a table such as .strtab, where mold puts some absolute symbols, counts as none.
static inline const Section *symbol_home(const SymbolTable *table, size_t index) {
    const Section *section = symbol_section(table, index);
    return section && !section_is_bookkeeping(table->object, section) ? section : NULL;
}

// The letter by which nm shows its kind: T for global code, d for local data, U for undefined...
char symbol_letter(const SymbolTable *table, size_t index);

// A tentative definition, such as `int x;` under -fcommon, which the linker has yet to place.
static inline bool symbol_is_common(const SymbolTable *table, size_t index) {
    size_t section = table->symbols[index].st_shndx;
    return section == SHN_COMMON ||
           (section == SECTION_LARGE_COMMON && object_machine(table->object)->has_large_sections);
}

// A section's symbol goes by the name of the section.
static inline const char *symbol_name(const SymbolTable *table, size_t index) {
    const GElf_Sym *symbol = &table->symbols[index];
    if (!symbol->st_name && GELF_ST_TYPE(symbol->st_info) == STT_SECTION &&
        symbol_section(table, index))
        return symbol_section(table, index)->name;
    return table->names.bytes + symbol->st_name;
}

// In a relocatable object a symbol's value is only an offset into its section.
static inline uint64_t symbol_address(const SymbolTable *table, size_t index) {
    const Section *section = symbol_section(table, index);
    bool is_offset = section && table->object->header.e_type == ET_REL;
    return table->symbols[index].st_value + (is_offset ? section->header.sh_addr : 0);
}

enum { VERSION_HIDDEN = 0x8000 }; // in a version number: name@VERSION rather than name@@VERSION

// NULL if the symbol is local, or unversioned in a file that defines no versions.
static inline const Version *symbol_version(const SymbolTable *table, size_t index) {
    size_t number = table->version_numbers ? table->version_numbers[index] & ~VERSION_HIDDEN : 0;
    return number && number < table->versions.count && table->versions.items[number].name
               ? &table->versions.items[number]
               : NULL;
}

// The version that a listing puts after the symbol's name, or NULL.
static inline const Version *symbol_shown_version(const SymbolTable *table, size_t index) {
    const Version *version = symbol_version(table, index);
    if (!version || version->is_base)
        return NULL;
    // A library has a symbol for each version that it defines, of the same name.
    bool is_own_name =
        !version->is_needed && string_equal(version->name, symbol_name(table, index));
    return is_own_name ? NULL : version;
}

// What goes between the two: "@@" for the version that a new link would choose, and else "@".
static inline const char *symbol_version_mark(const SymbolTable *table, size_t index) {
    bool is_hidden = table->version_numbers[index] & VERSION_HIDDEN;
    return is_hidden || symbol_version(table, index)->is_needed ? "@" : "@@";
}
